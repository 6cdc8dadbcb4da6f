"""ASGI middleware that checks `Host` and `Origin`, and the bearer token."""

from hmac import compare_digest

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from chillbi.web.bodies import CHALLENGE, refuse
from chillbi.web.sites import Sites
from chillbi.web.tokens import TOKEN_FILE, TOKEN_VARIABLE


class SiteGuard:
    def __init__(self, app: ASGIApp, sites: Sites) -> None:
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
