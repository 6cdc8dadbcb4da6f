"""Running the app in the foreground, on uvicorn."""

import asyncio
import logging
import signal
import socket
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from chillbi import __version__
from chillbi.core.context import Context
from chillbi.mcp.protocol import Service
from chillbi.rules.game.shift import Flags
from chillbi.system.clock import Clock
from chillbi.system.logs import log_to_stderr
from chillbi.toolsets import DEFAULT_TOOLSETS, build_service
from chillbi.units import tools as units
from chillbi.web.app import build_app
from chillbi.web.connections import IDLE_SECONDS, Connections
from chillbi.web.settings import LISTENING, HttpSettings, listen, startup_advice
from chillbi.web.slow_calls import SlowCalls
from chillbi.web.tokens import given_token, stored_token

log = logging.getLogger(__name__)

_TICKS_PER_SECOND = 10  # uvicorn's


class _FirstWarnings(logging.Filter):
    """Passes each warning once, since every bad request or extra connection would repeat it."""

    def __init__(self) -> None:
        super().__init__()
        self._seen: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno != logging.WARNING:
            return True
        is_new = record.msg not in self._seen
        self._seen.add(record.msg)
        return is_new


class Server(uvicorn.Server):
    def __init__(self, app: ASGIApp, slow_calls: SlowCalls, clock: Clock | None = None) -> None:
        config = uvicorn.Config(
            app,
            ws="none",
            log_level="warning",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._slow_calls = slow_calls
        self._clock = clock or Clock()
        self._accepting: list[asyncio.Task[None]] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(None if sockets is None else [])  # ours are accepted below
        app_state = self.lifespan.state
        self._connections = Connections(self.config, self.server_state, app_state, self._clock)
        self._accepting = [asyncio.create_task(self._connections.accept(s)) for s in sockets or ()]

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_PER_SECOND == 0:
            self._connections.close_idle()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._slow_calls.stop()
        for task in self._accepting:
            task.cancel()
        await asyncio.gather(*self._accepting, return_exceptions=True)
        await super().shutdown(sockets)


def serve(settings: HttpSettings, home: Path, *, fresh_shift: bool) -> None:
    log_to_stderr()
    for name in ("uvicorn.error", "chillbi.web.connections"):
        logging.getLogger(name).addFilter(_FirstWarnings())
    with listen(settings) as listener, suppress(KeyboardInterrupt):
        # uvicorn raises the signal again once it has stopped, and then it ends us quietly.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        settings = settings._replace(port=listener.getsockname()[1])
        token = given_token() or (None if settings.units_only else stored_token(home))
        service, slow_calls = _build_service(settings, home, fresh_shift), SlowCalls()
        server = Server(build_app(service, settings, token, slow_calls), slow_calls)
        toolsets = ", ".join(settings.toolsets)
        log.info("%s %s/mcp (Chillbi %s: %s)", LISTENING, settings.url, __version__, toolsets)
        for line in startup_advice(settings, home, own_token=bool(given_token())):
            log.info(line)
        # uvicorn closes its socket before it has stopped, and a tunnel may still lead to the port.
        server.run([listener.dup()])


def _build_service(settings: HttpSettings, home: Path, fresh_shift: bool) -> Service:
    if settings.units_only:
        return build_service(settings.toolsets, None, units.SERVICE_NAME)
    flags = Flags(settings.boss_alertness, settings.boss_alertness_cooldown)
    ctx = Context(home, remote=True, flags=flags)
    if set(settings.toolsets) & set(DEFAULT_TOOLSETS):
        ctx.start_shift_soon(fresh=fresh_shift)
    return build_service(settings.toolsets, ctx)
