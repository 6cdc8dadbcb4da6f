"""X11's window manager, by EWMH.

It uses XCB, whose connections share nothing. Xlib has one error handler for the whole process,
and Tk owns that.
"""

import ctypes
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_int, c_uint32, c_void_p
from functools import cache

from chillbi.terminals.types import Layout, Window

_CLIENT_MESSAGE = 33
_TO_WINDOW_MANAGER = 1 << 19 | 1 << 20  # SubstructureNotify and SubstructureRedirect
_FROM_PAGER = 2  # a request on the user's behalf, which focus-stealing prevention lets through
_ALL_DESKTOPS = 0xFFFFFFFF
_REPLY_BYTES = 32  # of every reply; its length field counts the words that follow


class _Screens(ctypes.Structure):
    _fields_ = (("data", ctypes.POINTER(c_uint32)), ("left", c_int), ("index", c_int))


@cache
def _xcb() -> ctypes.CDLL:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = xcb.xcb_get_setup.restype = c_void_p
    xcb.xcb_setup_roots_iterator.restype = _Screens
    for request in ("intern_atom", "get_property", "query_tree"):
        getattr(xcb, f"xcb_{request}_reply").restype = c_void_p
    return xcb


@contextmanager
def connect() -> Iterator["X11 | None"]:
    try:
        xcb = _xcb()
    except OSError:
        yield None
        return
    number = c_int()
    connection = c_void_p(xcb.xcb_connect(None, byref(number)))
    try:
        if xcb.xcb_connection_has_error(connection):
            yield None
        else:
            screens = xcb.xcb_setup_roots_iterator(c_void_p(xcb.xcb_get_setup(connection)))
            for _ in range(number.value):
                xcb.xcb_screen_next(byref(screens))
            yield X11(connection, screens.data[0])
    finally:
        xcb.xcb_disconnect(connection)


class X11:
    def __init__(self, connection: c_void_p, root: int) -> None:
        self._connection = connection
        self._root = root
        self._atoms: dict[str, int] = {}

    def layout(self) -> Layout:
        windows = [
            Window(str(w), self._pid(w), self._text(w, "_NET_WM_NAME") or self._text(w, "WM_NAME"))
            for w in self._numbers(self._root, "_NET_CLIENT_LIST")
        ]
        active = self._numbers(self._root, "_NET_ACTIVE_WINDOW")
        return Layout(windows, str(active[0]) if any(active) else None)

    def handle_of(self, window_id: int) -> str | None:
        clients = self._numbers(self._root, "_NET_CLIENT_LIST")
        while 0 < window_id < 2**32 and window_id not in clients:  # some name an inner window
            (window_id,) = struct.unpack_from("=12xI", self._ask("query_tree", window_id))
        return str(window_id) if window_id in clients else None

    def activate(self, handle: str) -> bool:
        desktop = self._numbers(int(handle), "_NET_WM_DESKTOP")
        if desktop and desktop[0] != _ALL_DESKTOPS:
            self._request(self._root, "_NET_CURRENT_DESKTOP", desktop[0])
        self._request(int(handle), "_NET_ACTIVE_WINDOW", _FROM_PAGER)
        return False

    def _pid(self, window: int) -> int | None:
        return next(iter(self._numbers(window, "_NET_WM_PID")), None)

    def _request(self, window: int, name: str, value: int) -> None:
        event = struct.pack("=BB2xIII16x", _CLIENT_MESSAGE, 32, window, self._atom(name), value)
        _xcb().xcb_send_event(self._connection, 0, self._root, _TO_WINDOW_MANAGER, event)
        _xcb().xcb_flush(self._connection)

    def _numbers(self, window: int, name: str) -> list[int]:
        return list(memoryview(self._property(window, name, 32)).cast("I"))

    def _text(self, window: int, name: str) -> str:
        return self._property(window, name, 8).decode(errors="replace")

    def _property(self, window: int, name: str, bits: int) -> bytes:
        reply = self._ask("get_property", 0, window, self._atom(name), 0, 0, 4096)
        found_bits, count = struct.unpack_from("=xB14xI", reply)
        return reply[_REPLY_BYTES:][: count * bits // 8] if found_bits == bits else b""

    def _atom(self, name: str) -> int:
        if name not in self._atoms:
            reply = self._ask("intern_atom", 0, len(name), name.encode())
            (self._atoms[name],) = struct.unpack_from("=8xI", reply)
        return self._atoms[name]

    def _ask(self, request: str, *arguments: int | bytes) -> bytes:
        """The reply as it is on the wire. All zeros for a window that has just gone."""
        cookie = getattr(_xcb(), f"xcb_{request}")(self._connection, *arguments)
        if not (reply := getattr(_xcb(), f"xcb_{request}_reply")(self._connection, cookie, None)):
            return bytes(_REPLY_BYTES)
        (words,) = struct.unpack("=4xI", ctypes.string_at(reply, 8))
        data = ctypes.string_at(reply, _REPLY_BYTES + 4 * words)
        _xcb().free(c_void_p(reply))
        return data
