"""The window's connection to the hub. It reconnects by itself, and starts a hub if none runs."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from chillbi import jsontext
from chillbi.system.lock import is_held
from chillbi.wire import messages
from chillbi.wire.address import HUB_LOCK, Address, read_address
from chillbi.wire.messages import Hello, Message, Welcome

SILENCE_SECONDS = 7  # the hub sends a state every 2 to 4 s, so this long means that it is stuck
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


def send(connection: ClientConnection, message: Message) -> None:
    connection.send(jsontext.encode(messages.to_json(message)), text=True)


def receive(connection: ClientConnection, timeout: float) -> Message:
    return messages.from_json(jsontext.decode(connection.recv(timeout)))


class Connected(NamedTuple):
    """The hub now knows that this client is a window."""


class Disconnected(NamedTuple):
    """The hub was lost, or never answered."""


class HubLink:
    """A connection whose thread calls `on_message`, also with `Connected` and `Disconnected`."""

    def __init__(
        self, home: Path, start_hub: Callable[[], None], on_message: Callable[[Message], None]
    ) -> None:
        self._home = home
        self._start_hub = start_hub
        self._on_message = on_message
        self._connection: ClientConnection | None = None
        self._outbox: queue.SimpleQueue[tuple[ClientConnection, Message]] = queue.SimpleQueue()

    def start(self) -> None:
        for loop in (self._keep_connected, self._write):
            threading.Thread(target=loop, daemon=True).start()

    def send(self, message: Message) -> bool:
        """Queue a message without blocking. Return False if no hub is connected."""
        if (connection := self._connection) is None:
            return False
        self._outbox.put((connection, message))
        return True

    def _write(self) -> None:
        while True:
            connection, message = self._outbox.get()
            with suppress(OSError, WebSocketException):
                send(connection, message)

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
                self._on_message(Disconnected())
            time.sleep(0.02 if failures < 100 else 0.5)

    def _listen(self, address: Address) -> None:
        with connect_trusted(address) as connection:
            send(connection, Hello("window"))
            while True:
                message = receive(connection, SILENCE_SECONDS)
                if isinstance(message, Welcome):
                    self._connection, message = connection, Connected()
                self._on_message(message)
