"""Chooses the window manager for the desktop that this process runs on."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from chillbi.system.xlib import XConnection
from chillbi.terminals.hyprland import Hyprland
from chillbi.terminals.kwin import KWin
from chillbi.terminals.macos import MacOS
from chillbi.terminals.sway import Sway
from chillbi.terminals.window_list import WindowManager
from chillbi.terminals.x11 import X11


@contextmanager
def current() -> Iterator[WindowManager | None]:
    """Yield this desktop's window manager, or None if there is no desktop."""
    if sys.platform == "win32":
        from chillbi.terminals.win32 import Windows

        yield Windows()
    elif sys.platform == "darwin":
        yield MacOS()
    elif _is_wayland() and (compositor := _compositor()):
        yield compositor
    else:
        try:
            connection = XConnection()
        except OSError:
            yield None
        else:
            with closing(connection):
                yield X11(connection)


def hides_windows(manager: WindowManager | None) -> bool:
    """Return whether some windows cannot be listed: on Wayland, X11 sees only XWayland's."""
    return _is_wayland() and (manager is None or isinstance(manager, X11))


def _is_wayland() -> bool:
    return sys.platform not in ("win32", "darwin") and bool(os.environ.get("WAYLAND_DISPLAY"))


def _compositor() -> WindowManager | None:
    if os.environ.get("HYPRLAND_INSTANCE_SIGNATURE"):
        return Hyprland()
    if socket_path := os.environ.get("SWAYSOCK"):
        return Sway(socket_path)
    is_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "").upper().split(":")
    return KWin() if is_kde and shutil.which("dbus-send") and shutil.which("dbus-monitor") else None
