"""MCP as messages in and messages out. No I/O happens here: the transports do that."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from chillbi import __version__, jsontext
from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.mcp import jsonrpc
from chillbi.mcp.jsonrpc import (
    INVALID_PARAMS,
    INVALID_REQUEST,
    METHOD_NOT_FOUND,
    PARSE_ERROR,
    RequestId,
    RpcError,
)
from chillbi.mcp.prompts import Prompt, get_prompt, list_prompts
from chillbi.mcp.registry import Call, Later, Result, Tool

HANDSHAKE_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")
STATELESS_VERSIONS = ("2026-07-28",)
VERSIONS = (*STATELESS_VERSIONS, *HANDSHAKE_VERSIONS)
BATCH_VERSION = "2025-03-26"
OPTIONAL_ID_VERSIONS = ("2026-07-28", "2025-11-25")
UNSUPPORTED_VERSION = -32022

META_VERSION = "io.modelcontextprotocol/protocolVersion"
META_CAPABILITIES = "io.modelcontextprotocol/clientCapabilities"
META_SERVER = "io.modelcontextprotocol/serverInfo"

MAX_MESSAGE_BYTES = 4 * 1024 * 1024
MAX_BATCH = 100
CACHE_MILLISECONDS = 300_000
CACHING = {"ttlMs": CACHE_MILLISECONDS, "cacheScope": "public"}

_CAPABILITIES = {"tools": {"listChanged": False}}

Reply = Json | list[Json]
Notify = Callable[[Json], None]


class Extras(NamedTuple):
    """A service's methods other than tools. Both functions are told if the caller is stateless."""

    capabilities: Callable[[bool], Json] = lambda stateless: {}
    answer: Callable[[str, Json, bool], Json | None] = lambda method, params, stateless: None


class Service(NamedTuple):
    """What a server offers, over any transport."""

    name: str
    tools: Mapping[str, Tool]
    context: object  # handed to each tool that asks for `ctx`
    instructions: str = ""
    extras: Extras = Extras()
    prompts: Mapping[str, Prompt] = MappingProxyType({})
    # Asked when a tool fails unexpectedly. It returns the cause, if it knows one.
    diagnose: Callable[[], str | None] = lambda: None

    def definitions(self) -> list[Json]:
        return [tool.definition() for tool in self.tools.values() if tool.listed]

    def find(self, name: object) -> Tool:
        if not isinstance(name, str) or name not in self.tools:
            raise RpcError(INVALID_PARAMS, f"Unknown tool {quoted(name)}: see tools/list.")
        return self.tools[name]


class Pending(NamedTuple):
    """A reply that takes time. `wait` blocks, and gives None if the request was cancelled."""

    wait: Callable[[Notify], Reply | None]
    cancel: Callable[[], None]
    has_progress: bool


class Connection:
    """The state of one client's exchange: a whole process on stdio, or one request over HTTP."""

    def __init__(
        self,
        service: Service,
        version: str | None = None,
        waiting: dict[RequestId, Call] | None = None,
    ) -> None:
        self._service = service
        self._version = version
        self._stateless_version: str | None = None  # of the latest request that named one
        self._waiting = {} if waiting is None else waiting
        self._info = {"name": service.name, "version": __version__}

    def receive(self, data: bytes) -> Reply | Pending | None:
        try:
            message = parse(data)
        except RpcError as error:
            return self.refuse(error)
        return self.handle(message)

    def refuse(self, error: RpcError, request_id: RequestId | None = None) -> Json:
        return error_reply(error, request_id, self._version or self._stateless_version)

    def is_urgent(self, message: object) -> bool:
        """Return whether it calls a tool that may start ahead of the requests before it."""
        if not isinstance(message, dict):
            return False
        name, params = message.get("method"), message.get("params")
        if name == "tools/call" and isinstance(params, dict):
            name = params.get("name")
        tool = self._service.tools.get(name) if isinstance(name, str) else None
        return tool is not None and tool.urgent

    def handle(self, message: Any) -> Reply | Pending | None:
        return self._batch(message) if isinstance(message, list) else self._single(message)

    def _batch(self, messages: list[Any]) -> Reply | Pending | None:
        if self._version != BATCH_VERSION:
            return self.refuse(RpcError(INVALID_REQUEST, f"Only {BATCH_VERSION} has batches."))
        if not 0 < len(messages) <= MAX_BATCH:
            return RpcError(INVALID_REQUEST, f"A batch holds 1 to {MAX_BATCH} messages.").reply()
        outcomes = [self._single(message) for message in messages]
        ready = [outcome for outcome in outcomes if isinstance(outcome, dict)]
        pending = [outcome for outcome in outcomes if isinstance(outcome, Pending)]
        if not pending:
            return ready or None

        def wait(notify: Notify) -> Reply | None:
            late = [each.wait(notify) for each in pending]
            return ready + [reply for reply in late if isinstance(reply, dict)] or None

        def cancel() -> None:
            for each in pending:
                each.cancel()

        return Pending(wait, cancel, any(each.has_progress for each in pending))

    def _single(self, message: Any) -> Json | Pending | None:
        try:
            request = jsonrpc.read_request(message)
            if request is None:
                return None
            if request.id is None:
                self._notified(request.method, request.params)
                return None
            return self._answer(request.id, request.method, _object(request.params, "params"))
        except RpcError as error:
            return self.refuse(error, jsonrpc.id_of(message))

    def _notified(self, method: str, params: Any) -> None:
        if method == "notifications/cancelled" and isinstance(params, dict):
            request_id = jsonrpc.as_id(params.get("requestId"))
            if request_id is not None and (call := self._waiting.get(request_id)):
                call.cancelled.set()

    def _answer(self, request_id: RequestId, method: str, params: Json) -> Json | Pending:
        meta = _object(params.get("_meta"), "_meta")
        stateless = META_VERSION in meta or method == "server/discover"
        if stateless:
            check_stateless(meta)
            self._stateless_version = meta[META_VERSION]
        stamp = {"resultType": "complete", "_meta": {META_SERVER: self._info}} if stateless else {}
        outcome = self._dispatch(method, params, stateless)
        if isinstance(outcome, Later):
            return self._defer(request_id, outcome, stamp, jsonrpc.as_id(meta.get("progressToken")))
        result = self._to_mcp(outcome) if isinstance(outcome, Result) else outcome
        return jsonrpc.success(request_id, result | stamp)

    def _dispatch(self, method: str, params: Json, stateless: bool) -> Json | Result | Later:
        service = self._service
        caching = CACHING if stateless else {}
        if method == "tools/call":
            tool = service.find(params.get("name"))
            return tool.start(service.context, _object(params.get("arguments"), "arguments"))
        if method == "tools/list":
            return {"tools": service.definitions(), **caching}
        if method == "server/discover":
            return {"supportedVersions": list(VERSIONS), **self._introduce(stateless), **caching}
        if method == "initialize" and not stateless:
            asked = params.get("protocolVersion")
            self._version = asked if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[0]
            agreed = {"protocolVersion": self._version, "serverInfo": self._info}
            return agreed | self._introduce(stateless)
        if method == "ping" and not stateless:
            return {}
        if method in service.tools:  # a tool's name as the method, for a person who types
            arguments = {name: value for name, value in params.items() if name != "_meta"}
            return service.tools[method].start(service.context, arguments)
        if service.prompts and method in ("prompts/list", "prompts/get"):
            if method == "prompts/list":
                return list_prompts(service.prompts) | caching
            arguments = _object(params.get("arguments"), "arguments")
            return get_prompt(service.prompts, service.context, params.get("name"), arguments)
        if (result := service.extras.answer(method, params, stateless)) is not None:
            return result
        raise RpcError(METHOD_NOT_FOUND, f"Unknown method {quoted(method)}.")

    def _to_mcp(self, result: Result) -> Json:
        if result.is_unexpected and (cause := self._service.diagnose()):
            result = result._replace(data={"ok": False, "reason": cause})
        return result.to_mcp()

    def _introduce(self, stateless: bool) -> Json:
        service = self._service
        capabilities = _CAPABILITIES | service.extras.capabilities(stateless)
        if service.prompts:
            capabilities["prompts"] = {"listChanged": False}
        instructions = {"instructions": service.instructions} if service.instructions else {}
        return {"capabilities": capabilities, **instructions}

    def _defer(
        self, request_id: RequestId, later: Later, stamp: Json, token: RequestId | None
    ) -> Pending:
        call = self._waiting[request_id] = Call()

        def wait(notify: Notify) -> Json | None:
            def progress(done: float, total: float, message: str) -> None:
                params = {"progressToken": token, "progress": done, "total": total}
                notify(
                    jsonrpc.notification("notifications/progress", params | {"message": message})
                )

            if token is not None:
                call.progress = progress
            result = later.wait(call)
            if self._waiting.get(request_id) is call:
                del self._waiting[request_id]
            if call.cancelled.is_set():
                return None
            return jsonrpc.success(request_id, self._to_mcp(result) | stamp)

        return Pending(wait, call.cancelled.set, token is not None)


def parse(data: bytes) -> Any:
    try:
        return jsontext.decode(data)
    except ValueError as error:
        raise RpcError(PARSE_ERROR, f"This is not valid JSON: {error}.") from None


def error_reply(error: RpcError, request_id: RequestId | None, version: str | None) -> Json:
    """Build an error's reply. No MCP schema allows a null id, so newer versions omit it."""
    reply = error.reply(request_id)
    if request_id is None and version in OPTIONAL_ID_VERSIONS:
        del reply["id"]
    return reply


def unsupported_version(version: str) -> RpcError:
    data = {"supported": list(VERSIONS), "requested": version}
    return RpcError(UNSUPPORTED_VERSION, "Unsupported protocol version.", data)


def _object(value: Any, name: str) -> Json:
    if value is None or value == []:
        return {}
    if not isinstance(value, dict):
        raise RpcError(INVALID_PARAMS, f'"{name}" must be a JSON object.')
    return value


def check_stateless(meta: Json) -> None:
    version = meta.get(META_VERSION)
    if not isinstance(version, str):
        raise RpcError(INVALID_PARAMS, f'"_meta" needs "{META_VERSION}", as a string.')
    if version not in VERSIONS:
        raise unsupported_version(version)
    if not isinstance(meta.get(META_CAPABILITIES), dict):
        raise RpcError(INVALID_PARAMS, f'"_meta" needs "{META_CAPABILITIES}", as an object.')
