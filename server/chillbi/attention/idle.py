"""How long the user has left the keyboard and the mouse alone, on each desktop."""

import ctypes
import os
import re
import sys
from contextlib import closing, suppress

from chillbi.attention import bus
from chillbi.attention.wayland import WaylandIdle
from chillbi.system.xlib import XConnection

_MUTTER = "org.gnome.Mutter.IdleMonitor"


class IdleTime:
    """A reader of idle time, which may keep a connection to the compositor until `close`."""

    def __init__(self) -> None:
        self._wayland: WaylandIdle | None = None

    def seconds(self) -> float | None:
        """Return the time since the user's last input, or None if it cannot be known."""
        with suppress(OSError):
            if sys.platform == "win32":
                return _on_windows()
            elif sys.platform == "darwin":
                return _on_macos()
            else:
                return self._on_linux()
        self.close()
        return None

    def close(self) -> None:
        if self._wayland:
            self._wayland.close()
        self._wayland = None

    def _on_linux(self) -> float | None:
        if wayland := os.environ.get("WAYLAND_DISPLAY"):
            try:
                self._wayland = self._wayland or WaylandIdle(wayland)
            except OSError:
                return _on_gnome()
            return self._wayland.seconds()
        if not os.environ.get("DISPLAY"):  # as over SSH, where the desktop's user is not this one
            return None
        with closing(XConnection()) as x:
            # XWayland does not see what is typed in native windows.
            is_xwayland = os.environ.get("XDG_SESSION_TYPE") == "wayland" or x.has("XWAYLAND")
            return _on_gnome() if is_xwayland else x.idle_seconds()


def _on_gnome() -> float | None:
    answer = bus.call(_MUTTER, "/org/gnome/Mutter/IdleMonitor/Core", f"{_MUTTER}.GetIdletime")
    found = re.search(r"uint64 (\d+)", answer)
    return int(found[1]) / 1000 if found else None


if sys.platform == "win32":

    def _on_windows() -> float | None:
        session = ctypes.c_uint32()
        ctypes.WinDLL("kernel32").ProcessIdToSessionId(os.getpid(), ctypes.byref(session))
        last_input = (ctypes.c_uint32 * 2)(8, 0)  # LASTINPUTINFO: its size, and a tick count
        # Session 0, where SSH logins run, has no keyboard.
        if not session.value or not ctypes.WinDLL("user32").GetLastInputInfo(last_input):
            return None
        ticks = (ctypes.WinDLL("kernel32").GetTickCount() - last_input[1]) % 2**32
        return float(ticks / 1000) if ticks < 2**31 else 0  # an input may be dated a little ahead

elif sys.platform == "darwin":

    def _on_macos() -> float | None:
        graphics = ctypes.CDLL("/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics")
        graphics.CGSessionCopyCurrentDictionary.restype = ctypes.c_void_p
        if not (session := graphics.CGSessionCopyCurrentDictionary()):  # nobody is logged in
            return None
        graphics.CFRelease(ctypes.c_void_p(session))
        since_last_event = graphics.CGEventSourceSecondsSinceLastEventType
        since_last_event.restype = ctypes.c_double
        whole_session, any_input = 0, ctypes.c_uint32(0xFFFFFFFF)
        return float(since_last_event(whole_session, any_input))
