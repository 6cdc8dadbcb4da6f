"""ASGI middleware that checks `Host`, `Origin` and the token, and answers interrupted requests."""

import asyncio
from contextlib import suppress
from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chillbi.web.bodies import CHALLENGE, refuse
from chillbi.web.sites import AllowedSites
from chillbi.web.tokens import TOKEN_FILE, TOKEN_VARIABLE

LINGER_SECONDS = 10


class SiteGuard:
    def __init__(self, app: ASGIApp, sites: AllowedSites) -> None:
        self._app = app
        self._sites = sites

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        # A load balancer asks for /healthz under any name it likes.
        if scope["type"] == "http" and scope["path"] != "/healthz":
            headers = Headers(scope=scope)
            host, origin = headers.get("host", ""), headers.get("origin")
            if reason := self._sites.objection(host, origin, scope["server"][0]):
                app = refuse(403, reason)
        await app(scope, receive, send)


class TokenGuard:
    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http" and not _is_public(scope) and not self._is_trusted(scope):
            reason = (
                "This server needs `Authorization: Bearer <token>`, with the token in its "
                f"{TOKEN_VARIABLE}, or else in the file {TOKEN_FILE} of its Chillbi home."
            )
            app = refuse(401, reason, CHALLENGE)
        await app(scope, receive, send)

    def _is_trusted(self, scope: Scope) -> bool:
        scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and compare_digest(token.strip().encode(), self._token)


def _is_public(scope: Scope) -> bool:
    return scope["method"] in ("GET", "HEAD") and not scope["path"].startswith("/mcp")


def answer_when_stopped(app: ASGIApp) -> ASGIApp:
    """Answer 503 to a request that uvicorn cancels as it stops, in place of a 500."""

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
    """Return whether the connection closes after this request. If not, uvicorn drains the body."""
    if scope["type"] != "http":
        return False
    asked = Headers(scope=scope).get("connection", "").lower()
    return "close" in asked or scope["http_version"] == "1.0"
