"""Running the app in the foreground, on uvicorn."""

import signal
import socket
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from chillbi import __version__
from chillbi.errors import log
from chillbi.mcp.protocol import Service
from chillbi.rules.shift import Flags
from chillbi.tools import DEFAULT_TOOLSETS, build_service, units
from chillbi.tools.context import Context
from chillbi.web.app import build_app
from chillbi.web.settings import LISTENING, Settings, advice, listen
from chillbi.web.tokens import given_token, kept_token
from chillbi.web.waits import Waits


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, waits: Waits) -> None:
        config = uvicorn.Config(
            app,
            ws="none",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than a load balancer's, so that it hangs up first
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._waits = waits

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._waits.stop()
        await super().shutdown(sockets)


def serve(settings: Settings, home: Path, *, fresh_shift: bool) -> None:
    with listen(settings) as listener, suppress(KeyboardInterrupt):
        # uvicorn raises the signal again once it has stopped, and then it ends us quietly.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        settings = settings._replace(port=listener.getsockname()[1])
        token = None if settings.units_only else given_token() or kept_token(home)
        service, waits = _build_service(settings, home, fresh_shift), Waits()
        server = Server(build_app(service, settings, token, waits), waits)
        toolsets = ", ".join(settings.toolsets)
        log(f"{LISTENING} {settings.url}/mcp (Chillbi {__version__}: {toolsets})")
        for line in advice(settings, home, own_token=bool(given_token())):
            log(line)
        server.run([listener])


def _build_service(settings: Settings, home: Path, fresh_shift: bool) -> Service:
    if settings.units_only:
        return build_service(settings.toolsets, None, units.SERVICE_NAME)
    flags = Flags(settings.boss_alertness, settings.boss_alertness_cooldown)
    ctx = Context(home, remote=True, flags=flags)
    if set(settings.toolsets) & set(DEFAULT_TOOLSETS):
        ctx.start_shift(fresh=fresh_shift)
    return build_service(settings.toolsets, ctx)
