"""An MCP server whose tools ask the user: `form` for a value, and `link` to sign in."""

import json
import sys

QUESTIONS = {
    "form": {
        "message": "Which size?",
        "requestedSchema": {"type": "object", "properties": {"size": {"type": "string"}}},
    },
    "link": {
        "mode": "url",
        "message": "Sign in to the shop.",
        "url": "http://127.0.0.1/sign-in",
        "elicitationId": "sign-in",
    },
}


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def serve():
    for message in map(json.loads, sys.stdin):
        method, key, params = message.get("method"), message.get("id"), message.get("params")
        if method == "initialize":
            about = {"serverInfo": {"name": "shop", "version": "1"}, "capabilities": {"tools": {}}}
            send(id=key, result={"protocolVersion": params["protocolVersion"], **about})
        elif method == "tools/list":
            about = {"inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": True}}
            send(id=key, result={"tools": [{"name": name, **about} for name in QUESTIONS]})
        elif method == "tools/call":  # the question has the call's id, and so has its answer
            send(id=key, method="elicitation/create", params=QUESTIONS[params["name"]])
        elif method is None:
            send(id=key, result={"content": [{"type": "text", "text": json.dumps(message)}]})
        elif key is not None:
            send(id=key, error={"code": -32601, "message": "No such method."})


if __name__ == "__main__":
    serve()
