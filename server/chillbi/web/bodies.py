"""HTTP bodies and replies, for both the transport and the lab. It needs the `http` extra."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from chillbi import jsontext
from chillbi.mcp.jsonrpc import INVALID_REQUEST
from chillbi.mcp.protocol import MAX_MESSAGE_BYTES

BODY_SECONDS = 60
CHALLENGE = {"WWW-Authenticate": 'Bearer realm="chillbi"'}

Handler = Callable[[Request], Awaitable[Response]]


class JsonReply(Response):
    """A JSON response that keeps its message, for whoever wraps the handler."""

    media_type = "application/json"

    def __init__(
        self, message: Any, status: int = 200, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(jsontext.encode(message), status, headers)
        self.message = message


def refuse(status: int, reason: str, headers: Mapping[str, str] | None = None) -> JsonReply:
    """Return an error response that answers no particular message, and so has no JSON-RPC id."""
    error = {"code": INVALID_REQUEST, "message": reason}
    return JsonReply({"jsonrpc": "2.0", "error": error}, status, headers)


async def read_body(request: Request) -> bytes:
    body = bytearray()
    declared = request.headers.get("content-length", "")
    _check_size(int(declared) if declared.isdecimal() else 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body))
    except (TimeoutError, ClientDisconnect):
        reason = f"The body did not arrive within {BODY_SECONDS} s."
        raise HTTPException(408, reason, {"Connection": "close"}) from None
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MAX_MESSAGE_BYTES:
        raise HTTPException(413, "A body may be 4 MiB long at most.")
