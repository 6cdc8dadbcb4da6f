"""What the hub does with a client's message."""

import asyncio
import threading

from chillbi import jsontext
from chillbi.errors import Refusal, quoted
from chillbi.hub.audience import Client
from chillbi.hub.relay import PermissionRelay
from chillbi.jsontext import Json
from chillbi.mcp.protocol import Service
from chillbi.mcp.registry import Call, Later, Result
from chillbi.wire import messages
from chillbi.wire.messages import (
    ActionResult,
    Answering,
    Ask,
    CountCall,
    Decision,
    Hello,
    Refused,
    RunAction,
    Say,
    Welcome,
)


async def handle(
    service: Service, relay: PermissionRelay, client: Client, data: str | bytes
) -> None:
    request: Json = {}
    try:
        request = _parse(data)
        if not client.trusted and request.get("type") not in ("say", "tool_call"):
            raise Refusal("A guest may send only `say` and `tool_call`. The token is in hub.json.")
        match message := messages.from_json(request):
            case Hello():
                client.is_window = message.role == "window"
                client.send(Welcome())
            case Say() | CountCall():
                arguments = {"text": message.text, "counted": isinstance(message, CountCall)}
                await _run(service, client, request, "report_activity", arguments)
            case RunAction():
                await _run(service, client, request, message.action, message.arguments)
            case Ask():
                relay.ask(client, message)
            case Answering():
                relay.prolong(client, message)
            case Decision():
                relay.decide(client, message)
            case _:
                raise Refusal(f"Only the hub sends {quoted(request['type'])}.")
    except (Refusal, ValueError) as error:
        _answer(client, request, Result({"ok": False, "reason": str(error)}, is_error=True))


def _parse(data: str | bytes) -> Json:
    try:
        message = jsontext.decode(data.encode() if isinstance(data, str) else data)  # for a BOM
    except ValueError as error:
        raise Refusal(f"This is not valid JSON: {error}.") from None
    if not isinstance(message, dict):
        raise Refusal("A message must be a JSON object.")
    return message


async def _run(service: Service, client: Client, request: Json, name: str, arguments: Json) -> None:
    if name not in service.tools:
        raise Refusal(f"Unknown action {quoted(name)}. An action is a tool's name.")
    # Awaited, so that one client's actions start in the order that it sent them.
    outcome = await asyncio.to_thread(service.tools[name].start, service.context, arguments)
    if not isinstance(outcome, Later):
        _answer(client, request, outcome)
        return
    loop = asyncio.get_running_loop()

    def wait() -> None:
        loop.call_soon_threadsafe(_answer, client, request, outcome.wait(Call()))

    threading.Thread(target=wait, daemon=True).start()


def _answer(client: Client, request: Json, result: Result) -> None:
    if "id" in request:
        client.send(
            ActionResult(not result.is_error, result.data, request["id"], request.get("action"))
        )
    elif result.is_error:
        client.send(Refused(result.data["reason"]))
