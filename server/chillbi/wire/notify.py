"""Telling the hub of a change with one loopback datagram: no connection, and no waiting."""

import os
from collections.abc import Sequence
from contextlib import closing

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.system.home import StrPath
from chillbi.wire.address import HUB_FILE, LOOPBACK, read_address

ANSWER_SECONDS = 0.2
HEARD, UNHEARD = b"1", b"0"


class Notifier:
    """With no hub, or a stuck one, nothing happens. Keep events under 9 KB, macOS's limit."""

    def __init__(self, home: StrPath) -> None:
        self._home = home
        self._file = os.path.join(home, HUB_FILE)

    def publish(self, events: Sequence[Json] = ()) -> None:
        """Have the hub broadcast the events, and then the state."""
        self._send(events, ask=False)

    def deliver(self, event: Json) -> bool:
        """Broadcast one event, and wait briefly to learn whether a window got it."""
        return self._send([event], ask=True)

    def _send(self, events: Sequence[Json], *, ask: bool) -> bool:
        # With no hub, `access` is the cheapest way to find out: it raises nothing.
        if not os.access(self._file, os.F_OK) or (address := read_address(self._home)) is None:
            return False
        import _socket  # importing `socket` itself would be a sixth of a hook's process

        try:
            with closing(_socket.socket(_socket.AF_INET, _socket.SOCK_DGRAM)) as channel:
                channel.settimeout(ANSWER_SECONDS if ask else 0)
                # Connected, so that a dead hub's closed port fails at once.
                channel.connect((LOOPBACK, address.datagram_port))
                channel.send(
                    jsontext.encode({"token": address.token, "events": events, "ask": ask})
                )
                return ask and channel.recv(1) == HEARD
        except (OSError, OverflowError):
            return False
