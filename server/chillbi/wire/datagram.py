"""The loopback datagram that tells the hub of a change. It needs no connection."""

import socket
from collections.abc import Sequence

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.wire.address import LOOPBACK, Address

ANSWER_SECONDS = 0.2
HEARD, UNHEARD = b"1", b"0"


def send_datagram(address: Address, news: Sequence[Json] = (), *, ask: bool = False) -> bool:
    """Have the hub broadcast the messages and then the state. Keep them under 9 KB, macOS's limit.

    With `ask`, wait briefly and return whether a window heard. With no hub, nothing happens.
    """
    return _send(address, {"events": news, "ask": ask}, ask=ask)


def send_said(address: Address, event: Json) -> None:
    """Give the hub an event with its texts. The hub keeps them, and broadcasts nothing."""
    _send(address, {"said": event}, ask=False)


def _send(address: Address, content: Json, *, ask: bool) -> bool:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as channel:
            channel.settimeout(ANSWER_SECONDS if ask else 0)
            # Connected, so that a dead hub's closed port fails at once.
            channel.connect((LOOPBACK, address.datagram_port))
            channel.send(jsontext.encode({"token": address.token, **content}))
            return ask and channel.recv(1) == HEARD
    except (OSError, OverflowError):
        return False
