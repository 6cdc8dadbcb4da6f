"""Which desktop is asked about windows."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from chillbi.terminals import x11
from chillbi.terminals.types import WindowManager


@contextmanager
def current() -> Iterator[WindowManager | None]:
    """This desktop's. None without a desktop."""
    if sys.platform == "win32":
        from chillbi.terminals.windows import Windows

        yield Windows()
    elif sys.platform == "darwin":
        from chillbi.terminals.macos import MacOS

        yield MacOS()
    elif _is_wayland() and (compositor := _compositor()):
        yield compositor
    else:
        with x11.connect() as manager:
            yield manager


def hides_windows(manager: WindowManager | None) -> bool:
    """Whether it has windows that cannot be listed: on Wayland, X11 sees only XWayland's."""
    return _is_wayland() and (manager is None or isinstance(manager, x11.X11))


def _is_wayland() -> bool:
    return sys.platform not in ("win32", "darwin") and bool(os.environ.get("WAYLAND_DISPLAY"))


def _compositor() -> WindowManager | None:
    if os.environ.get("HYPRLAND_INSTANCE_SIGNATURE"):
        from chillbi.terminals.hyprland import Hyprland

        return Hyprland()
    if os.environ.get("SWAYSOCK"):
        from chillbi.terminals.sway import Sway

        return Sway()
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "").upper().split(":"):
        from chillbi.terminals.kwin import open_kwin

        return open_kwin()
    return None
