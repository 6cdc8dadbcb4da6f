"""`/mcp`: one POST in, and JSON or an event stream out."""

import secrets
from collections.abc import Collection
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response

from chillbi.mcp import jsonrpc
from chillbi.mcp.jsonrpc import RequestId, RpcError
from chillbi.mcp.protocol import (
    STATELESS_VERSIONS,
    Connection,
    Pending,
    Service,
    error_reply,
    parse,
)
from chillbi.mcp.registry import Call
from chillbi.web.bodies import JsonReply, read_body, refuse
from chillbi.web.late import LateReply
from chillbi.web.threads import run_blocking
from chillbi.web.vacant import VACANT
from chillbi.web.versions import declared_version, read_version, status_of
from chillbi.web.waits import Waits

SESSION_HEADER = "Mcp-Session-Id"

_ALLOW = {"Allow": "POST, OPTIONS"}


class _Session(dict[RequestId, Call]):
    """One client's waiting calls. Nothing else is kept, so a session outlives a restart."""


class Endpoint:
    def __init__(self, service: Service, blocking: Collection[str], waits: Waits) -> None:
        """`blocking` names the tools that may wait for a lock or the disk."""
        self._service = service._replace(extras=VACANT)
        self._blocking = blocking
        self._waits = waits
        self._sessions: WeakValueDictionary[str, _Session] = WeakValueDictionary()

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
        session = _Session()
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
            return LateReply(outcome, self._waits, hangup_cancels=stateless)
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
