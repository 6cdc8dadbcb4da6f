"""A scripted model behind three APIs: OpenAI's chat completions and responses, and Gemini's.

A script maps a trigger word to a list of replies. The newest user text with a trigger picks the
list, and the number of tool results since then picks the reply, so a retry needs no state here.
A reply is {"text": ...}, {"shell": command}, {"tool": name, "input": {...}} or
{"status": 400}. With "hold": True it waits until the test releases it. All else gets "ok".
For Codex, an MCP server's tool also has a "namespace".
"""

import json
import threading
import time
import uuid
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SHELL_TOOLS = (
    "run_shell_command",
    "bash",
    "Bash",
    "exec_command",
    "Execute",
    "terminal",
    "run_commands",
)


class Model(ThreadingHTTPServer):
    def __init__(self, script, command_prefix=""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.command_prefix = script, command_prefix
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.holding = threading.Event()
        self.released = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def reply_to(self, request):
        tools, step = offered_tools(request), 0
        history = request.get("messages") or request.get("contents") or request.get("input") or []
        # Side requests, such as the one for a session's title, offer no tools.
        for message in reversed(history if tools else []):
            parts = message.get("parts") or message.get("content") or []
            step += message.get("role") == "tool" or message.get("type") == "function_call_output"
            for part in reversed([{"text": parts}] if isinstance(parts, str) else parts):
                step += "functionResponse" in part
                text = part.get("text", "") if message.get("role") == "user" else ""
                # Hermes joins a prompt to the one before it, if that got no answer.
                if (trigger := max(self.script, key=text.rfind)) in text:
                    reply = [*self.script[trigger][step:], {"text": "ok"}][0]
                    return _call(reply, tools, self.command_prefix)
        return {"text": "ok"}


def offered_tools(request):
    """The parameters of each tool, by its name."""
    found = {}
    for tool in request.get("tools") or []:
        group = tool.get("functionDeclarations") or tool.get("tools")
        for one in group or [tool.get("function", tool)]:
            schema = one.get("parameters") or one.get("parametersJsonSchema") or {}
            found[one.get("name", "")] = schema.get("properties", {})
    return found


def _call(reply, tools, prefix):
    """The reply, with the name and the fields that this client gives to its tool."""
    if "shell" in reply:
        name = next(name for name in SHELL_TOOLS if name in tools)
        line = prefix + reply["shell"]
        values = {"command": line, "cmd": line, "commands": [line], "description": "A command"}
        values["yield_time_ms"] = 30_000  # or Codex goes on without the result
        values |= {"summary": "A command", "riskLevel": "medium", "riskLevelReason": "It writes."}
        return {"tool": name, "input": {k: v for k, v in values.items() if k in tools[name]}}
    return reply


def _chat(reply, model):
    """A chat completion, whole and as a stream."""
    key = uuid.uuid4().hex[:24]
    message, finish = {"role": "assistant", "content": reply.get("text")}, "stop"
    if "tool" in reply:
        call = {"name": reply["tool"], "arguments": json.dumps(reply["input"])}
        message["tool_calls"] = [
            {"index": 0, "id": f"call_{key}", "type": "function", "function": call}
        ]
        finish = "tool_calls"
    head = {"id": f"chat-{key}", "object": "chat.completion.chunk", "created": 1, "model": model}
    usage = {"prompt_tokens": 20_000, "completion_tokens": 5, "total_tokens": 20_005}
    choice = {"index": 0, "finish_reason": finish}
    whole = {"object": "chat.completion", "choices": [choice | {"message": message}]}
    return head | whole | {"usage": usage}, [
        head | {"choices": [choice | {"delta": message, "finish_reason": None}]},
        head | {"choices": [choice | {"delta": {}}], "usage": usage},
    ]


def _responses(reply, model):
    key = uuid.uuid4().hex[:24]
    if "tool" in reply:
        item = {"type": "function_call", "id": f"fc_{key}", "call_id": f"call_{key}"}
        item |= {"name": reply["tool"], "arguments": json.dumps(reply["input"])}
        item |= {"namespace": reply["namespace"]} if "namespace" in reply else {}
    else:
        item = {"type": "message", "id": f"msg_{key}", "role": "assistant"}
        item["content"] = [{"type": "output_text", "text": reply["text"], "annotations": []}]
    item["status"] = "completed"
    whole = {"id": f"resp_{key}", "object": "response", "created_at": 1, "model": model}
    whole["usage"] = {"input_tokens": 20_000, "output_tokens": 5, "total_tokens": 20_005}
    whole |= {"status": "completed", "output": [item]}
    return whole, [
        {"type": "response.created", "response": whole | {"status": "in_progress", "output": []}},
        {"type": "response.output_item.added", "output_index": 0, "item": item},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": whole},
    ]


def _gemini(reply, model):
    if "tool" in reply:
        part = {"functionCall": {"name": reply["tool"], "args": reply["input"]}}
    else:
        part = {"text": reply["text"]}
    content = {"role": "model", "parts": [part]}
    whole = {
        "candidates": [{"index": 0, "content": content, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15},
    }
    return whole, [whole]


_ROUTES = {
    "/chat/completions": _chat,
    "/responses": _responses,
    ":generateContent": _gemini,
    ":streamGenerateContent": _gemini,
}
# How OpenAI reports the use of a plan, which Codex copies to its transcript.
_QUOTA = {
    "x-codex-primary-used-percent": "42",
    "x-codex-primary-window-minutes": "300",
    "x-codex-primary-reset-at": "4102444800",
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._answer(404, "{}")

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = self.path.partition("?")[0]
        build = next((build for end, build in _ROUTES.items() if path.endswith(end)), None)
        if build is None:
            return self._answer(200 if path.endswith(":countTokens") else 404, '{"totalTokens": 9}')
        request = json.loads(body)
        self.server.requests.append(request)
        reply = self.server.reply_to(request)
        if reply.get("hold"):
            self.server.holding.set()
            self.server.released.wait()
        time.sleep(0.5)  # no model answers before the hook of the last tool has started
        if "status" in reply:
            kind = "usage_limit_reached" if reply["status"] == 429 else "invalid_request_error"
            error = {"code": reply["status"], "type": kind, "message": "scripted failure"}
            error |= reply.get("error", {})
            return self._answer(reply["status"], json.dumps({"error": error}))
        whole, events = build(reply, request.get("model", ""))
        if not (request.get("stream") or path.endswith(":streamGenerateContent")):
            return self._answer(200, json.dumps(whole))
        names = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
        text = "".join(f"{n}data: {json.dumps(e)}\n\n" for n, e in zip(names, events, strict=True))
        return self._answer(200, text + "data: [DONE]\n\n" * (build is _chat), "text/event-stream")

    def _answer(self, status, body, content_type="application/json"):
        headers = {"Content-Type": content_type, "Content-Length": len(body.encode()), **_QUOTA}
        with suppress(ConnectionError):  # the user interrupted the turn
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass
