"""`/mcp`: takes one POST, and answers with JSON or an event stream."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from chillbi import jsontext
from chillbi.mcp import jsonrpc
from chillbi.mcp.jsonrpc import RequestId, RpcError
from chillbi.mcp.protocol import (
    STATELESS_VERSIONS,
    Connection,
    Pending,
    Reply,
    Service,
    error_reply,
    parse,
)
from chillbi.mcp.registry import Call
from chillbi.web.bodies import JsonReply, read_body, refuse
from chillbi.web.empty_features import EMPTY_FEATURES
from chillbi.web.slow_calls import SlowCalls, run_blocking
from chillbi.web.versions import declared_version, read_version, status_of

_EVENT_STREAM = "text/event-stream"
_UNBUFFERED = {"Cache-Control": "no-cache", "X-Accel-Buffering": "no"}
SESSION_HEADER = "Mcp-Session-Id"

_ALLOW = {"Allow": "POST, OPTIONS"}


class LateReply(Response):
    """The response to a slow call: JSON when it ends, or its progress as an event stream."""

    def __init__(self, pending: Pending, slow_calls: SlowCalls, *, hangup_cancels: bool) -> None:
        super().__init__()
        self._slow_calls = slow_calls
        self._wait = slow_calls.start(pending.wait, pending.cancel)
        self._has_progress = pending.has_progress
        self._hangup_cancels = hangup_cancels

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        accepted = Headers(scope=scope).get("accept", "*/*").lower()
        watcher = asyncio.create_task(self._watch(receive))
        try:
            if self._has_progress and (_EVENT_STREAM in accepted or "*/*" in accepted):
                stream = StreamingResponse(self._events(), 200, _UNBUFFERED, _EVENT_STREAM)
                with suppress(OSError):  # the caller has gone
                    await stream.stream_response(send)
            else:
                await (await self._whole())(scope, receive, send)
        finally:
            watcher.cancel()
            self._hung_up()

    async def _watch(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._hung_up()

    def _hung_up(self) -> None:
        if self._hangup_cancels:
            self._wait.cancel()

    async def _events(self) -> AsyncIterator[bytes]:
        async for notification in self._wait:
            yield _event(notification)
        if self._wait.answer is not None:
            yield _event(self._wait.answer)

    async def _whole(self) -> Response:
        async for _ in self._wait:
            pass
        if self._wait.answer is not None:
            return JsonReply(self._wait.answer)
        if self._slow_calls.stopped:
            return refuse(503, "The server is stopping, and the call did not happen.")
        return Response(media_type=_EVENT_STREAM)  # a cancelled request gets no message


def _event(message: Reply) -> bytes:
    return b"event: message\ndata: " + jsontext.encode(message) + b"\n\n"


class _WaitingCalls(dict[RequestId, Call]):
    """One client's waiting calls. A session keeps nothing else, so it outlives a restart."""


class McpEndpoint:
    def __init__(self, service: Service, blocking: Collection[str], slow_calls: SlowCalls) -> None:
        """`blocking` names the tools that may wait for a lock or the disk."""
        self._service = service._replace(extras=EMPTY_FEATURES)
        self._blocking = blocking
        self._slow_calls = slow_calls
        self._sessions: WeakValueDictionary[str, _WaitingCalls] = WeakValueDictionary()

    async def handle(self, request: Request) -> Response:
        if request.method == "OPTIONS":
            return Response(status_code=204, headers=_ALLOW)
        if request.method != "POST":
            return refuse(405, "Send JSON-RPC by POST. There is no stream to GET.", _ALLOW)
        message = None
        try:
            message = parse(await read_body(request))
            version = read_version(message, request.headers)
        except RpcError as error:
            version = declared_version(request.headers)
            return JsonReply(error_reply(error, jsonrpc.id_of(message), version), 400)
        stateless = version in STATELESS_VERSIONS
        session = _WaitingCalls()
        if not stateless:
            session = self._sessions.setdefault(request.headers.get(SESSION_HEADER, ""), session)
        connection = Connection(self._service, version, session)
        if self._may_block(message):
            urgent = connection.is_urgent(message)
            outcome = await run_blocking(partial(connection.handle, message), urgent=urgent)
        else:
            outcome = connection.handle(message)
        if outcome is None:
            return Response(status_code=202)
        if isinstance(outcome, Pending):
            # From 2026-07-28, hanging up cancels. Before it, only `notifications/cancelled` does.
            return LateReply(outcome, self._slow_calls, hangup_cancels=stateless)
        response = JsonReply(outcome, status_of(outcome, version))
        if self._blocking and not stateless and _method(message) == "initialize":
            # Clients number their requests alike: this tells whose call a cancellation means.
            response.headers[SESSION_HEADER] = secrets.token_urlsafe(18)
        return response

    def _may_block(self, message: Any) -> bool:
        if isinstance(message, list):
            return any(self._may_block(each) for each in message if isinstance(each, dict))
        name = _method(message)
        if name == "prompts/get":  # a prompt may read a project's files
            return bool(self._service.prompts)
        if name == "tools/call" and isinstance(message.get("params"), dict):
            name = message["params"].get("name")
        return isinstance(name, str) and name in self._blocking


def _method(message: Any) -> Any:
    return message.get("method") if isinstance(message, dict) else None
