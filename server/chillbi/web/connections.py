"""Accepting connections within a limit, and closing those whose client is silent.

uvicorn does neither: it keeps a connection that never sends a request for ever, and asyncio
accepts until the process has no file descriptor left. uvicorn has no public way to tell a silent
client from one that awaits its answer, so this subclasses its protocol, and pyproject.toml has an
upper bound on its version.
"""

import asyncio
import logging
import socket
import sys
from typing import Any

from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from chillbi.system.clock import Clock

log = logging.getLogger(__name__)

IDLE_SECONDS = 75  # longer than a load balancer's, so that it hangs up first
GRACE_SECONDS = 0.25  # a client that has just connected has this long, even on a full server
MAX_CONNECTIONS = 4096
_RETRY_SECONDS = 0.02


def connection_limit() -> int:
    """Return half of the process's limit on file descriptors. The tools need the rest."""
    if sys.platform != "win32":
        import resource

        descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if descriptors != resource.RLIM_INFINITY:
            return min(descriptors // 2, MAX_CONNECTIONS)
    return MAX_CONNECTIONS


class _Connection(H11Protocol):
    def __init__(
        self, config: Config, state: ServerState, app_state: dict[str, Any], clock: Clock
    ) -> None:
        super().__init__(config, state, app_state)
        self._clock = clock
        self._active_at = clock.monotonic()

    @property
    def _has_request(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def silent_seconds(self, now: float) -> float:
        """Return how long the client has been silent, or 0 while it awaits an answer."""
        answering = self._has_request and not (self.cycle.more_body or self.flow.write_paused)
        return 0 if answering else now - self._active_at

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._has_request:  # so headers sent a byte at a time do not keep it open
            self._active_at = self._clock.monotonic()

    def pause_writing(self) -> None:
        self._active_at = self._clock.monotonic()
        super().pause_writing()

    def on_response_complete(self) -> None:
        self._active_at = self._clock.monotonic()
        super().on_response_complete()


class Connections:
    def __init__(
        self, config: Config, state: ServerState, app_state: dict[str, Any], clock: Clock
    ) -> None:
        self._connect = lambda: _Connection(config, state, app_state, clock)
        self._open = state.connections
        self._clock = clock
        self._limit = connection_limit()

    async def accept(self, listener: socket.socket) -> None:
        """Accept connections until this task is cancelled."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                client, _ = await loop.sock_accept(listener)
                try:
                    await self._make_room()
                    await loop.connect_accepted_socket(self._connect, client)
                except BaseException:
                    client.close()
                    raise
            except ConnectionError:
                await asyncio.sleep(0)  # the client left first
            except OSError as error:
                log.warning("A connection could not be accepted: %s", error)
                self._close_most_silent()
                await asyncio.sleep(_RETRY_SECONDS)

    def close_idle(self) -> None:
        for connection, seconds in self._silences().items():
            if seconds > IDLE_SECONDS:
                connection.transport.abort()

    async def _make_room(self) -> None:
        while len(self._open) >= self._limit:
            log.warning(
                "%d connections are open, which is the limit. "
                "Each new one replaces the one that has been silent longest.",
                self._limit,
            )
            await asyncio.sleep(0 if self._close_most_silent() else _RETRY_SECONDS)

    def _close_most_silent(self) -> bool:
        silences = self._silences()
        connection = max(silences, key=silences.__getitem__, default=None)
        if connection is None or silences[connection] < GRACE_SECONDS:
            return False
        connection.transport.abort()  # `close` would wait for the client to read
        return True

    def _silences(self) -> dict[_Connection, float]:
        now = self._clock.monotonic()
        return {c: c.silent_seconds(now) for c in self._open if isinstance(c, _Connection)}
