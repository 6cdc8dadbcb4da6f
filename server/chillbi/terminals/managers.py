"""Chooses the window manager for the desktop that this process runs on."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from chillbi.system.xlib import XConnection
from chillbi.terminals.hyprland import HyprlandManager
from chillbi.terminals.kwin import KWinManager
from chillbi.terminals.macos import MacManager
from chillbi.terminals.sway import SwayManager
from chillbi.terminals.window_list import WindowManager
from chillbi.terminals.x11 import X11Manager


@contextmanager
def current() -> Iterator[WindowManager | None]:
    """Yield this desktop's window manager, or None if there is no desktop."""
    if sys.platform == "win32":
        from chillbi.terminals.win32 import Win32Manager

        yield Win32Manager()
    elif sys.platform == "darwin":
        yield MacManager()
    elif _is_wayland() and (manager := compositor()):
        yield manager
    else:
        try:
            connection = XConnection()
        except OSError:
            yield None
        else:
            with closing(connection):
                yield X11Manager(connection)


def hides_windows(manager: WindowManager | None) -> bool:
    """Return whether some windows cannot be listed: on Wayland, X11 sees only XWayland's."""
    return _is_wayland() and (manager is None or isinstance(manager, X11Manager))


def _is_wayland() -> bool:
    return sys.platform not in ("win32", "darwin") and bool(os.environ.get("WAYLAND_DISPLAY"))


def compositor() -> WindowManager | None:
    """Return the manager for Hyprland, Sway or KWin, if the environment names one."""
    if os.environ.get("HYPRLAND_INSTANCE_SIGNATURE"):
        return HyprlandManager()
    if socket_path := os.environ.get("SWAYSOCK"):
        return SwayManager(socket_path)
    is_kde = "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "").upper().split(":")
    return (
        KWinManager()
        if is_kde and shutil.which("dbus-send") and shutil.which("dbus-monitor")
        else None
    )
