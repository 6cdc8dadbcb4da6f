"""The lab's routes, and the wrapper that applies a scenario to `/mcp`."""

import asyncio
import secrets
from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from chillbi import jsontext
from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.mcp.jsonrpc import RpcError
from chillbi.web.bodies import CHALLENGE, Handler, JsonReply, read_body, refuse
from chillbi.web.lab.page import lab_page
from chillbi.web.lab.scenarios import SCENARIOS, Rewrite

SCENARIO_HEADER = "X-MCP-Test-Scenario"

_AREA = {"name": "convert_area", "arguments": {"value": 84, "from_unit": "m2", "to_unit": "pyeong"}}


class Lab:
    def __init__(
        self,
        service_name: str,
        *,
        needs_token: bool,
        tools: Sequence[Json],
        own_problems: Sequence[str],
    ) -> None:
        """`tools` are the real definitions, and `own_problems` the rules that those break."""
        self._service_name = service_name
        self._needs_token = needs_token
        self._chosen = "ok"
        self._facts = {
            "service": service_name,
            "run": secrets.token_hex(8),  # tells a page that the server has restarted
            "needs_token": needs_token,
            "sample_call": _sample_call(tools),
            "own_problems": list(own_problems),
        }

    def state(self) -> Response:
        state = {"ok": True, "scenario": self._chosen, **self._facts}
        return JsonReply(state, headers={"Cache-Control": "no-store"})

    def page(self) -> Response:
        return lab_page(self._service_name, self._chosen, needs_token=self._needs_token)

    async def choose(self, request: Request) -> Response:
        name = await _asked_for(request)
        if not isinstance(name, str) or name not in SCENARIOS:
            reason = 'Send {"scenario": name}, or a form.' if name is None else _unknown(name)
            return JsonReply({"ok": False, "reason": reason, "scenarios": list(SCENARIOS)}, 400)
        self._chosen = name
        if "text/html" in request.headers.get("accept", ""):  # a browser with no JavaScript
            return RedirectResponse("scenario", 303)
        return JsonReply({"ok": True, "scenario": name})

    def wrap(self, endpoint: Handler) -> Handler:
        async def misbehave(request: Request) -> Response:
            if request.method == "OPTIONS":
                return await endpoint(request)
            name = request.headers.get(SCENARIO_HEADER, "").strip().lower() or self._chosen
            if name not in SCENARIOS:
                return refuse(400, f"{_unknown(name)} Choose from: {', '.join(SCENARIOS)}.")
            response = await _play(name, endpoint, request)
            response.headers[SCENARIO_HEADER] = name
            return response

        return misbehave


def _sample_call(tools: Sequence[Json]) -> Json | None:
    """Return a read-only call for the page to preview, if there is one."""
    if any(tool["name"] == _AREA["name"] for tool in tools):
        return _AREA
    for tool in tools:
        if tool["annotations"]["readOnlyHint"] and not tool["inputSchema"].get("required"):
            return {"name": tool["name"], "arguments": {}}
    return None


async def _play(name: str, endpoint: Handler, request: Request) -> Response:
    scenario = SCENARIOS[name]
    if scenario.status:
        challenge = CHALLENGE if scenario.status == 401 else None
        return refuse(scenario.status, f"The lab's {name} scenario is on.", challenge)
    if scenario.delay:
        await asyncio.sleep(scenario.delay)
    response = await endpoint(request)
    if scenario.rewrite is None or not isinstance(response, JsonReply):
        return response
    del response.headers["content-length"]
    rewritten = _rewrite(response.message, scenario.rewrite)
    return JsonReply(rewritten, response.status_code, response.headers)


def _rewrite(reply: Any, rewrite: Rewrite) -> Any:
    if isinstance(reply, list):
        return [_rewrite(each, rewrite) for each in reply]
    try:
        return reply | {"result": rewrite(reply["result"])} if "result" in reply else reply
    except RpcError as error:
        return error.reply(reply["id"])


async def _asked_for(request: Request) -> object:
    body = await read_body(request)
    try:
        fields = jsontext.decode(body)  # whatever its label: `curl -d` calls JSON a form
    except ValueError:
        fields = _form(body.decode(errors="replace"), request.headers.get("content-type", ""))
    name = fields.get("scenario") if isinstance(fields, dict) else None
    return name.strip().lower() if isinstance(name, str) else name


def _form(text: str, content_type: str) -> dict[str, str]:
    if not content_type.lower().startswith("multipart/"):
        return dict(parse_qsl(text[:4096]))
    part = text.partition('; name="scenario"')[2]  # `curl -F`, or a page's FormData
    return {"scenario": part.partition("\r\n\r\n")[2].partition("\r\n")[0]} if part else {}


def _unknown(name: object) -> str:
    return f"Unknown scenario {quoted(name)}."
