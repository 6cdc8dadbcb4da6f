"""The few Xlib calls that Tk does not offer, on a connection of our own."""

import ctypes
from contextlib import suppress
from ctypes import POINTER, byref, c_char_p, c_int, c_long, c_short, c_uint, c_ulong, c_void_p
from typing import Any

from chillbi.window.geometry import Rect

_CLIENT_MESSAGE = 33
_TO_WINDOW_MANAGER = 1 << 19 | 1 << 20  # SubstructureNotify and SubstructureRedirect
_FROM_PAGER = 2  # a request on the user's behalf, which focus-stealing prevention lets through
_ErrorHandler = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)


class _Monitor(ctypes.Structure):
    _fields_ = (("number", c_int), *((name, c_short) for name in ("x", "y", "width", "height")))


class _ClientMessage(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("message_type", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),  # five count; the rest pads it to the size of any event
    )


class Display:
    """Use it from the Tk thread only. Raises OSError if Xlib or shapes are not to be had."""

    def __init__(self) -> None:
        self._x, self._ext = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXext.so.6")
        x = self._x
        x.XOpenDisplay.restype = x.XSetErrorHandler.restype = c_void_p
        x.XDefaultRootWindow.restype = x.XInternAtom.restype = c_ulong
        x.XCreateBitmapFromData.restype = c_ulong
        x.XResourceManagerString.restype = c_char_p
        self._display = c_void_p(x.XOpenDisplay(None))
        unused = byref(c_int())
        if not self._display or not self._ext.XShapeQueryExtension(self._display, unused, unused):
            raise OSError("The display has no SHAPE extension.")
        self.root: int = x.XDefaultRootWindow(self._display)
        self._xinerama: ctypes.CDLL | None = None
        with suppress(OSError):
            self._xinerama = ctypes.CDLL("libXinerama.so.1")
            self._xinerama.XineramaQueryScreens.restype = POINTER(_Monitor)
        # Xlib ends the process over a request about a window that has just gone.
        self._handler = _ErrorHandler(self._on_error)
        self._tk_handler = x.XSetErrorHandler(self._handler)

    def _on_error(self, display: int, error: int) -> int:
        if display != self._display.value and self._tk_handler:
            _ErrorHandler(self._tk_handler)(display, error)
        return 0

    def resources(self) -> str:
        return (self._x.XResourceManagerString(self._display) or b"").decode("latin-1")

    def monitors(self) -> list[Rect]:
        if self._xinerama is None:
            return []
        count = c_int()
        found = self._xinerama.XineramaQueryScreens(self._display, byref(count))
        monitors = [Rect(m.x, m.y, m.width, m.height) for m in found[: count.value]]
        self._x.XFree(found)
        return monitors

    def parent(self, window: int) -> int:
        root, parent, children, count = c_ulong(), c_ulong(), c_void_p(), c_uint()
        answers = (byref(answer) for answer in (root, parent, children, count))
        self._x.XQueryTree(self._display, c_ulong(window), *answers)
        self._x.XFree(children)
        return parent.value

    def shape(self, window: int, bits: bytes, size: tuple[int, int]) -> None:
        target = c_ulong(window)
        bitmap = c_ulong(self._x.XCreateBitmapFromData(self._display, target, bits, *size))
        self._ext.XShapeCombineMask(self._display, target, 0, 0, 0, bitmap, 0)
        self._x.XFreePixmap(self._display, bitmap)
        self._x.XFlush(self._display)

    def stop_clearing(self, window: int) -> None:
        """Have the server leave an exposed window's pixels as they are, until Tk draws them."""
        self._x.XSetWindowBackgroundPixmap(self._display, c_ulong(window), c_ulong(0))

    def numbers(self, window: int, name: str) -> list[int]:
        return self._property(window, name, 32)

    def text(self, window: int, name: str) -> str:
        return bytes(self._property(window, name, 8)).decode(errors="replace")

    def set_number(self, window: int, name: str, value: int) -> None:
        atoms, data = (self._atom(name), self._atom("CARDINAL")), byref(c_long(value))
        self._x.XChangeProperty(self._display, c_ulong(window), *atoms, 32, 0, data, 1)
        self._x.XSync(self._display, 0)

    def activate(self, window: int) -> None:
        if desktop := self.numbers(window, "_NET_WM_DESKTOP"):
            self._request(self.root, "_NET_CURRENT_DESKTOP", desktop[0])
        self._request(window, "_NET_ACTIVE_WINDOW", _FROM_PAGER)

    def _request(self, window: int, name: str, value: int) -> None:
        event = _ClientMessage(_CLIENT_MESSAGE, 0, 1, None, window, self._atom(name), 32)
        event.data[0] = value
        mask = c_long(_TO_WINDOW_MANAGER)
        self._x.XSendEvent(self._display, c_ulong(self.root), 0, mask, byref(event))
        self._x.XFlush(self._display)

    def _atom(self, name: str) -> c_ulong:
        return c_ulong(self._x.XInternAtom(self._display, name.encode(), 0))

    def _property(self, window: int, name: str, bits: int) -> list[int]:
        kind, found_bits, count, left, data = c_ulong(), c_int(), c_ulong(), c_ulong(), c_void_p()
        request = (c_ulong(window), self._atom(name), c_long(0), c_long(4096), 0, c_ulong(0))
        answers = (byref(answer) for answer in (kind, found_bits, count, left, data))
        if self._x.XGetWindowProperty(self._display, *request, *answers) or not data:
            return []
        item: Any = c_ulong if bits == 32 else ctypes.c_ubyte  # Xlib widens 32 bits to a long
        values = ctypes.cast(data, POINTER(item))[: count.value if found_bits.value == bits else 0]
        self._x.XFree(data)
        return list(values)
