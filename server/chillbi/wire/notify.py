"""Telling the hub of a change with one loopback datagram: no connection, and no waiting."""

import socket
from collections.abc import Sequence
from pathlib import Path

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.wire.address import LOOPBACK, read_address

ANSWER_SECONDS = 0.2
HEARD, UNHEARD = b"1", b"0"


class Notifier:
    """With no hub, or a stuck one, nothing happens. Keep events under 9 KB, macOS's limit."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def publish(self, events: Sequence[Json] = ()) -> None:
        """Have the hub broadcast the events, and then the state."""
        self._send(events, ask=False)

    def deliver(self, event: Json) -> bool:
        """Broadcast one event, and wait briefly to learn whether a window got it."""
        return self._send([event], ask=True)

    def _send(self, events: Sequence[Json], *, ask: bool) -> bool:
        if (address := read_address(self._home)) is None:
            return False

        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as channel:
                channel.settimeout(ANSWER_SECONDS if ask else 0)
                # Connected, so that a dead hub's closed port fails at once.
                channel.connect((LOOPBACK, address.datagram_port))
                channel.send(
                    jsontext.encode({"token": address.token, "events": events, "ask": ask})
                )
                return ask and channel.recv(1) == HEARD
        except (OSError, OverflowError):
            return False
