"""What the hub does with a client's message."""

import asyncio
import threading

from chillbi import jsontext
from chillbi.errors import Refusal, quoted
from chillbi.hub.audience import Client
from chillbi.hub.questions import Questions
from chillbi.jsontext import Json
from chillbi.mcp.protocol import Service
from chillbi.mcp.registry import Call, Later, Result

GUEST_MESSAGES = ("say", "tool_call")


async def handle(service: Service, questions: Questions, client: Client, data: str | bytes) -> None:
    message: Json = {}
    try:
        message = _parse(data)
        kind = message.get("type")
        if not client.trusted and kind not in GUEST_MESSAGES:
            raise Refusal("A guest may send only `say` and `tool_call`. The token is in hub.json.")
        if kind == "hello":
            client.is_window = message.get("role") == "window"
            client.send({"type": "welcome"})
        elif kind in GUEST_MESSAGES:
            arguments = {"text": message.get("text"), "counted": kind == "tool_call"}
            await _run(service, client, message, "report_activity", arguments)
        elif kind == "action":
            arguments = {k: v for k, v in message.items() if k not in ("type", "id", "action")}
            await _run(service, client, message, message.get("action"), arguments)
        elif kind == "ask":
            questions.ask(client, message)
        elif kind == "decision":
            questions.decide(client, message)
        else:
            raise Refusal(f"Unknown message type {quoted(kind)}.")
    except Refusal as refusal:
        _answer(client, message, Result({"ok": False, "reason": refusal.reason}, is_error=True))


def _parse(data: str | bytes) -> Json:
    try:
        message = jsontext.decode(data)
    except ValueError as error:
        raise Refusal(f"This is not valid JSON: {error}.") from None
    if not isinstance(message, dict):
        raise Refusal("A message must be a JSON object.")
    return message


async def _run(
    service: Service, client: Client, message: Json, name: object, arguments: Json
) -> None:
    if not isinstance(name, str) or name not in service.tools:
        raise Refusal(f"Unknown action {quoted(name)}. An action is a tool's name.")
    # Awaited, so that one client's actions start in the order that it sent them.
    outcome = await asyncio.to_thread(service.tools[name].start, service.context, arguments)
    if not isinstance(outcome, Later):
        _answer(client, message, outcome)
        return
    loop = asyncio.get_running_loop()

    def wait() -> None:
        loop.call_soon_threadsafe(_answer, client, message, outcome.wait(Call()))

    threading.Thread(target=wait, daemon=True).start()


def _answer(client: Client, message: Json, result: Result) -> None:
    if "id" in message:
        answer = {"id": message["id"], "ok": not result.is_error, "result": result.data}
        client.send({"type": "result", "action": message.get("action"), **answer})
    elif result.is_error:
        client.send({"type": "error", "reason": result.data["reason"]})
