"""ASGI middleware for exchanges that end early, so that the caller still gets an answer."""

import asyncio
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chillbi.web.bodies import refuse

LINGER_SECONDS = 10


def answer_when_stopped(app: ASGIApp) -> ASGIApp:
    """uvicorn cancels what outlasts its stop, and would make a 500 and a traceback of that."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        begun = False

        async def tracked_send(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        try:
            await app(scope, receive, tracked_send)
        except asyncio.CancelledError:
            if scope["type"] != "http":
                raise
            if not begun:
                await refuse(503, "The server is stopping.")(scope, receive, send)

    return serve


def linger(app: ASGIApp) -> ASGIApp:
    """Read a refused body to its end before closing: unread data would reset the connection."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if not _closes(scope):
            return await app(scope, receive, send)
        unread = True

        async def tracked_receive() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def tracked_send(message: Message) -> None:
            if unread and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(LINGER_SECONDS):
                        while unread:
                            await tracked_receive()
                message = {"type": "http.response.body"}
            await send(message)

        await app(scope, tracked_receive, tracked_send)

    return serve


def _closes(scope: Scope) -> bool:
    """On a connection that stays open, uvicorn itself reads past a body."""
    if scope["type"] != "http":
        return False
    asked = Headers(scope=scope).get("connection", "").lower()
    return "close" in asked or scope["http_version"] == "1.0"
