"""Idle time from a Wayland compositor such as KWin, Sway or Hyprland, over its own socket.

The protocols only announce that input has stopped or resumed. So the idle time is never longer
than the connection's age, and is as exact as the calls of `seconds` are frequent.
"""

import os
import socket
import struct
import time
from collections.abc import Iterator
from contextlib import suppress

_QUIET_SECONDS = 1  # the compositor announces a pause in the input once it is this long
_STANDARD, _KDE = "ext_idle_notifier_v1", "org_kde_kwin_idle"
# Our objects' ids, which the protocol requires to be taken in order.
_DISPLAY, _REGISTRY, _ROUND_TRIP, _SEAT, _NOTIFIER, _NOTIFICATION = range(1, 7)
_HEADER = struct.Struct("=II")  # the object; the size in the upper half and the opcode in the lower


class WaylandIdle:
    def __init__(self, display: str) -> None:
        """Connect, or raise OSError, also if the compositor has neither protocol."""
        self._socket = socket.socket(getattr(socket, "AF_UNIX"))  # noqa: B009 (not on Windows)
        self._unread = b""
        try:
            self._socket.settimeout(2)
            self._socket.connect(os.path.join(os.environ.get("XDG_RUNTIME_DIR", ""), display))
            self._subscribe(self._list_globals())
            self._socket.setblocking(False)
        except OSError:
            self._socket.close()
            raise
        self._connected_at = self._input_at = time.monotonic()
        self._is_idle = False

    def close(self) -> None:
        self._socket.close()

    def seconds(self) -> float:
        """Return the time since the last input. Raise OSError if the compositor has gone."""
        now = time.monotonic()
        with suppress(BlockingIOError):
            for sender, opcode, _ in self._events():
                if sender == _NOTIFICATION:
                    self._is_idle = opcode == 0
                    self._input_at = self._input_at if self._is_idle else now
        if not self._is_idle and now - self._connected_at > 2 * _QUIET_SECONDS:
            self._input_at = now
        return now - self._input_at

    def _list_globals(self) -> dict[str, tuple[int, int]]:
        """Return the number and the version of each interface that the compositor offers."""
        self._request(_DISPLAY, 1, _words(_REGISTRY))  # get_registry
        self._request(_DISPLAY, 0, _words(_ROUND_TRIP))  # sync
        found: dict[str, tuple[int, int]] = {}
        for sender, opcode, body in self._events():
            if sender == _ROUND_TRIP:
                break
            if (sender, opcode) == (_REGISTRY, 0):
                number, length = struct.unpack_from("=II", body)
                name = body[8 : 8 + length - 1].decode(errors="replace")
                found.setdefault(name, (number, struct.unpack("=I", body[-4:])[0]))
        return found

    def _subscribe(self, offered: dict[str, tuple[int, int]]) -> None:
        protocol = _STANDARD if _STANDARD in offered else _KDE
        if protocol not in offered or "wl_seat" not in offered:
            raise OSError("The compositor does not tell of idle time.")
        version, milliseconds = min(offered[protocol][1], 2), _QUIET_SECONDS * 1000
        self._bind(offered["wl_seat"][0], "wl_seat", 1, _SEAT)
        self._bind(offered[protocol][0], protocol, version, _NOTIFIER)
        if protocol == _KDE:
            self._request(_NOTIFIER, 0, _words(_NOTIFICATION, _SEAT, milliseconds))
        else:  # request 2 came with version 2, and does not take a playing video for input
            self._request(_NOTIFIER, version, _words(_NOTIFICATION, milliseconds, _SEAT))

    def _bind(self, number: int, interface: str, version: int, new_id: int) -> None:
        name = interface.encode() + b"\0"
        padded = name + b"\0" * (-len(name) % 4)
        self._request(_REGISTRY, 0, _words(number, len(name)) + padded + _words(version, new_id))

    def _request(self, receiver: int, opcode: int, body: bytes) -> None:
        self._socket.sendall(_words(receiver, (_HEADER.size + len(body)) << 16 | opcode) + body)

    def _events(self) -> Iterator[tuple[int, int, bytes]]:
        """Yield each event's sender, opcode and body, until the socket raises."""
        while True:
            if len(self._unread) >= _HEADER.size:
                sender, word = _HEADER.unpack_from(self._unread)
                if len(self._unread) >= (size := max(word >> 16, _HEADER.size)):
                    body, self._unread = self._unread[_HEADER.size : size], self._unread[size:]
                    yield sender, word & 0xFFFF, body
                    continue
            if not (more := self._socket.recv(4096)):
                raise OSError("The compositor closed the connection.")
            self._unread += more


def _words(*numbers: int) -> bytes:
    return struct.pack(f"={len(numbers)}I", *numbers)
