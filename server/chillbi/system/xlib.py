"""Connects to the X server through Xlib, for window properties and EWMH requests.

These connections are separate from Tk's, and need no Tk. Xlib has one error handler for the whole
process, which by default ends it. Ours ignores errors on these connections and passes on the rest.
"""

import ctypes
from contextlib import suppress
from ctypes import POINTER, byref, c_int, c_long, c_uint, c_ulong, c_void_p
from functools import cache
from typing import Any

ALL_DESKTOPS = 0xFFFFFFFF
FROM_PAGER = 2  # marks a request as the user's, which focus-stealing prevention lets through

_LIBRARY = "libX11.so.6"
_CLIENT_MESSAGE = 33
_TO_WINDOW_MANAGER = 1 << 19 | 1 << 20  # SubstructureNotify and SubstructureRedirect
_PROPERTY_CHANGE = 1 << 22
_ErrorHandler = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p)


class XEvent(ctypes.Structure):
    """An event, laid out as a client message. A property event has the same fields up to `atom`."""

    _fields_ = (
        ("type", c_int),
        ("serial", c_ulong),
        ("send_event", c_int),
        ("display", c_void_p),
        ("window", c_ulong),
        ("atom", c_ulong),
        ("format", c_int),
        ("data", c_long * 24),  # five are used; the rest pads it to the size of any event
    )


class _ScreenSaverInfo(ctypes.Structure):
    _fields_ = (
        ("window", c_ulong),
        ("state", c_int),
        ("kind", c_int),
        ("til_or_since", c_ulong),
        ("idle", c_ulong),
        ("event_mask", c_ulong),
    )


@cache
def _screen_saver() -> ctypes.CDLL:
    return ctypes.CDLL("libXss.so.1")


class _Xlib:
    def __init__(self) -> None:
        x = self.x = ctypes.CDLL(_LIBRARY)
        x.XOpenDisplay.restype = x.XSetErrorHandler.restype = c_void_p
        x.XDefaultRootWindow.restype = x.XInternAtom.restype = c_ulong
        # Errors on these are ignored: any request may name a window that has just closed.
        self.own_displays: set[int | None] = set()
        self._handler = _ErrorHandler(self._on_error)
        self._previous_handler = x.XSetErrorHandler(self._handler)

    def _on_error(self, display: int, error: int) -> int:
        if display not in self.own_displays and self._previous_handler:
            _ErrorHandler(self._previous_handler)(display, error)
        return 0


_xlib = cache(_Xlib)


def allow_threads() -> None:
    """Make Xlib thread-safe, as it is by default from 1.8 on. Call this before Tk starts."""
    with suppress(OSError):
        ctypes.CDLL(_LIBRARY).XInitThreads()


class XConnection:
    def __init__(self) -> None:
        """Connect to `$DISPLAY`, or raise OSError. In a process with Tk, start Tk first."""
        self._x = _xlib().x
        self._display = c_void_p(self._x.XOpenDisplay(None))
        if not self._display:
            raise OSError("The X display could not be opened.")
        _xlib().own_displays.add(self._display.value)
        self.root: int = self._x.XDefaultRootWindow(self._display)

    def close(self) -> None:
        self.sync()  # so that the last errors arrive while they are still ignored
        _xlib().own_displays.discard(self._display.value)
        self._x.XCloseDisplay(self._display)

    def flush(self) -> None:
        self._x.XFlush(self._display)

    def sync(self) -> None:
        """Wait until the server has handled every request, and discard the queued events."""
        self._x.XSync(self._display, 1)

    def atom(self, name: str) -> int:
        atom: int = self._x.XInternAtom(self._display, name.encode(), 0)
        return atom

    def has(self, extension: str) -> bool:
        answers = (byref(c_int()) for _ in range(3))
        return bool(self._x.XQueryExtension(self._display, extension.encode(), *answers))

    def idle_seconds(self) -> float | None:
        """Return the time since the last input, if it is known. Raise OSError with no libXss."""
        info = _ScreenSaverInfo()
        is_known = self.has("MIT-SCREEN-SAVER") and _screen_saver().XScreenSaverQueryInfo(
            self._display, c_ulong(self.root), byref(info)
        )
        return info.idle / 1000 if is_known else None

    def ask_window_manager(self, window: int, message: str, value: int) -> None:
        event = XEvent(_CLIENT_MESSAGE, 0, 1, None, window, self.atom(message), 32)
        event.data[0] = value
        mask = c_long(_TO_WINDOW_MANAGER)
        self._x.XSendEvent(self._display, c_ulong(self.root), 0, mask, byref(event))
        self.flush()

    def broadcast_text(self, first: str, following: str, text: str) -> None:
        """Send text to the root window in 20-byte messages, of which the first has its own type."""
        data, mask = text.encode() + b"\0", c_long(_PROPERTY_CHANGE)
        for start in range(0, len(data), 20):
            kind, part = self.atom(following if start else first), data[start : start + 20]
            event = XEvent(_CLIENT_MESSAGE, 0, 1, None, self.root, kind, 8)
            ctypes.memmove(event.data, part, len(part))
            self._x.XSendEvent(self._display, c_ulong(self.root), 0, mask, byref(event))
        self.sync()

    def parent(self, window: int) -> int:
        """Return the parent window, or 0 for the root and for a window that has closed."""
        root, parent, children, count = c_ulong(), c_ulong(), c_void_p(), c_uint()
        answers = (byref(answer) for answer in (root, parent, children, count))
        self._x.XQueryTree(self._display, c_ulong(window), *answers)
        self._x.XFree(children)
        return parent.value

    def numbers(self, window: int, name: str) -> list[int]:
        """Return a property of 32-bit values, which is empty if it or the window is missing."""
        # Xlib widens each value to a long, and extends its sign.
        return [number & 0xFFFFFFFF for number in self._property(window, name, 32)]

    def text(self, window: int, name: str) -> str:
        return bytes(self._property(window, name, 8)).decode(errors="replace")

    def _property(self, window: int, name: str, bits: int) -> list[int]:
        kind, found_bits, count, left, data = c_ulong(), c_int(), c_ulong(), c_ulong(), c_void_p()
        which = (c_ulong(window), c_ulong(self.atom(name)))
        request = (*which, c_long(0), c_long(65536), 0, c_ulong(0))
        answers = (byref(answer) for answer in (kind, found_bits, count, left, data))
        if self._x.XGetWindowProperty(self._display, *request, *answers) or not data:
            return []
        item: Any = c_ulong if bits == 32 else ctypes.c_ubyte
        values = ctypes.cast(data, POINTER(item))[: count.value if found_bits.value == bits else 0]
        self._x.XFree(data)
        return list(values)
