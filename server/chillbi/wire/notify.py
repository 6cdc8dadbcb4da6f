"""Telling the hub of a change with one loopback datagram, which needs no connection."""

import socket
from collections.abc import Sequence
from pathlib import Path

from chillbi import jsontext
from chillbi.wire import messages
from chillbi.wire.address import LOOPBACK, read_address
from chillbi.wire.messages import Message

ANSWER_SECONDS = 0.2
HEARD, UNHEARD = b"1", b"0"


class Notifier:
    """A sender that does nothing if the hub is absent or stuck. macOS limits a datagram to 9 KB."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def publish(self, news: Sequence[Message] = ()) -> None:
        """Have the hub broadcast the messages, and then the state."""
        self._send(news, ask=False)

    def deliver(self, message: Message) -> bool:
        """Broadcast one message, and wait briefly to learn whether a window got it."""
        return self._send([message], ask=True)

    def _send(self, news: Sequence[Message], *, ask: bool) -> bool:
        if (address := read_address(self._home)) is None:
            return False
        datagram = {"token": address.token, "events": [*map(messages.to_json, news)], "ask": ask}
        try:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as channel:
                channel.settimeout(ANSWER_SECONDS if ask else 0)
                # Connected, so that a dead hub's closed port fails at once.
                channel.connect((LOOPBACK, address.datagram_port))
                channel.send(jsontext.encode(datagram))
                return ask and channel.recv(1) == HEARD
        except (OSError, OverflowError):
            return False
