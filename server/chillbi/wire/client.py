"""The window's connection to the hub. It comes back by itself, starting a hub if need be."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.system.lock import is_held
from chillbi.wire.address import HUB_LOCK, Address, read_address

SILENCE_SECONDS = 7  # the hub speaks every 2 s, so this long means that it is stuck
START_SECONDS = 2  # how long a starting hub gets before another is tried


def connect_trusted(address: Address, timeout: float = 3) -> ClientConnection:
    return connect(
        address.url,
        additional_headers={"Authorization": f"Bearer {address.token}"},
        proxy=None,
        compression=None,
        open_timeout=timeout,
        close_timeout=0.5,
        ping_interval=None,
        max_size=None,  # an inventory of thousands of packs
    )


class HubLink:
    """Calls `on_message` from its own thread, with the hub's messages and two of its own.

    `{"type": "connected"}` comes once the hub knows that this is a window, and
    `{"type": "disconnected"}` when the hub is lost.
    """

    def __init__(
        self, home: Path, start_hub: Callable[[], None], on_message: Callable[[Json], None]
    ) -> None:
        self._home = home
        self._start_hub = start_hub
        self._on_message = on_message
        self._connection: ClientConnection | None = None
        self._outbox: queue.SimpleQueue[tuple[ClientConnection, Json]] = queue.SimpleQueue()

    def start(self) -> None:
        for loop in (self._keep_connected, self._write):
            threading.Thread(target=loop, daemon=True).start()

    def send(self, message: Json) -> bool:
        """Queue a message without blocking. False if there is no hub to take it."""
        if (connection := self._connection) is None:
            return False
        self._outbox.put((connection, message))
        return True

    def _write(self) -> None:
        while True:
            connection, message = self._outbox.get()
            with suppress(OSError, WebSocketException):
                connection.send(jsontext.encode(message), text=True)

    def _keep_connected(self) -> None:
        start_at = time.monotonic() + START_SECONDS  # the window's opener started one too
        failures = 0
        while True:
            with suppress(OSError, ValueError, WebSocketException):
                if is_held(self._home / HUB_LOCK):
                    if address := read_address(self._home):
                        self._listen(address)
                elif time.monotonic() >= start_at:
                    start_at = time.monotonic() + START_SECONDS + min(30, failures / 20)
                    self._start_hub()
            failures += 1
            if self._connection is not None:
                self._connection, failures = None, 0
                self._on_message({"type": "disconnected"})
            time.sleep(0.02 if failures < 100 else 0.5)

    def _listen(self, address: Address) -> None:
        with connect_trusted(address) as connection:
            connection.send('{"type": "hello", "role": "window"}')
            while True:
                message = jsontext.decode(connection.recv(SILENCE_SECONDS))
                if message["type"] == "welcome":
                    self._connection, message = connection, {"type": "connected"}
                self._on_message(message)
