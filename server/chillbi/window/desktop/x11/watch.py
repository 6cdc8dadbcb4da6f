"""Follows the monitors, the scale, the compositor and the windows in front on X11."""

import os
import re
from collections.abc import Callable

from chillbi.system.xlib import ALL_DESKTOPS
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import Action, Alpha, FullScreen, ScreenPoint
from chillbi.window.desktop.timers import Timer
from chillbi.window.desktop.tk_desktop import Conditions, Monitor
from chillbi.window.desktop.x11.display import (
    MOTION,
    MOTION_NOTIFY,
    PROPERTY_CHANGES,
    PROPERTY_NOTIFY,
    STRUCTURE_CHANGES,
    XDisplay,
)
from chillbi.window.geometry import Rect

SETTLE_SECONDS = 0.1  # one change arrives as many events
POLL_SECONDS = 1.5  # only where the server cannot announce a compositor
_PROPERTIES = (
    "_NET_WORKAREA",
    "RESOURCE_MANAGER",
    "_NET_ACTIVE_WINDOW",
    "_NET_CLIENT_LIST_STACKING",
    "_NET_CURRENT_DESKTOP",
    "_NET_WM_STATE",
)


class X11Watcher:
    """It has its own connection, since a call on a shared one could read its events unnoticed."""

    def __init__(
        self,
        loop: TkLoop,
        can_blend: bool,
        on_conditions: Callable[[Conditions], object],
        on_root_motion: Action | None,
    ) -> None:
        display = self._display = XDisplay()
        self._can_blend, self._on_conditions = can_blend, on_conditions
        self._on_root_motion = on_root_motion
        self._compositor = f"_NET_WM_CM_S{display.screen}"
        self._is_xwayland = display.has_extension("XWAYLAND")
        self._atoms = {display.atom(name) for name in _PROPERTIES}
        self._active = 0
        self._followed: set[int] = set()
        self._timer = Timer(loop, self._refresh)
        # RandR announces each change of monitors as a change of the root's structure.
        motion = MOTION if on_root_motion else 0
        display.listen(display.root, PROPERTY_CHANGES | STRUCTURE_CHANGES | motion)
        self._polls = not display.listen_to_owner(self._compositor)
        self._wayland = None
        if os.environ.get("WAYLAND_DISPLAY"):
            from chillbi.window.desktop.x11 import compositors

            self._wayland = compositors.follow(loop, self._refresh_soon)
        loop.on_readable(display.descriptor, self._read_events)
        self._refresh()

    def _read_events(self) -> None:
        arrived = list(self._display.events())
        events = [event for event in arrived if event.type != MOTION_NOTIFY]
        if self._on_root_motion and len(events) < len(arrived):
            self._on_root_motion()
        matters = any(e.type != PROPERTY_NOTIFY or e.atom in self._atoms for e in events)
        if matters:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        if not self._timer.running:
            self._timer.start(SETTLE_SECONDS)

    def _refresh(self) -> None:
        monitors = self._monitors()
        now = Conditions(monitors, self._alpha(), *self._front(monitors))
        self._read_events()
        if self._polls and not self._timer.running:
            self._timer.start(POLL_SECONDS)
        self._on_conditions(now)

    def _alpha(self) -> Alpha:
        blends = self._is_xwayland or self._display.is_owned(self._compositor)
        return "full" if blends and self._can_blend else "mask"

    def _monitors(self) -> list[Monitor]:
        display, scale = self._display, self._scale()
        area = display.numbers(display.root, "_NET_WORKAREA")[:4]
        return [
            Monitor(whole, (len(area) == 4 and whole.overlap(Rect(*area))) or whole, scale)
            for whole in display.monitors()
        ]

    def _scale(self) -> float:
        resources = self._display.text(self._display.root, "RESOURCE_MANAGER")
        if dpi := re.search(r"^Xft\.dpi:\s*(\d{1,4})", resources, re.MULTILINE):
            return int(dpi[1]) / 96
        return {"2": 2.0, "3": 3.0}.get(os.environ.get("GDK_SCALE", ""), 1.0)

    def _front(self, monitors: list[Monitor]) -> tuple[str | None, tuple[FullScreen, ...]]:
        """Return the active window, and the full-screen windows that are in sight."""
        wholes, display = [monitor.whole for monitor in monitors], self._display
        front = self._wayland.front(display.rect(display.root)) if self._wayland else None
        active, filling = front or self._front_on_x11(wholes)
        return active, tuple(
            FullScreen(_nearest(wholes, centre), handle, handle == active)
            for handle, centre in filling
        )

    def _front_on_x11(self, monitors: list[Rect]) -> tuple[str, list[tuple[str, ScreenPoint]]]:
        display = self._display
        active = next(iter(display.numbers(display.root, "_NET_ACTIVE_WINDOW")), 0)
        # Our own menu over a full-screen window must not count as leaving it.
        if active != display.root and not self._is_ours(active):
            self._active = active
        # XWayland's front window may be behind a native one, unless that is on another monitor.
        others = [] if self._is_xwayland and len(monitors) == 1 else self._front_windows(monitors)
        windows = sorted({self._active, *others} - {0})
        for window in self._followed.difference(windows):
            display.listen(window, 0)
        self._followed = set(windows)
        filling = []
        for window in windows:
            display.listen(window, PROPERTY_CHANGES)
            if self._has(window, "_NET_WM_STATE", "FULLSCREEN"):
                display.listen(window, PROPERTY_CHANGES | STRUCTURE_CHANGES)  # it may be moved
                filling.append((str(window), display.rect(window).centre))
        return str(self._active), filling

    def _front_windows(self, monitors: list[Rect]) -> list[int]:
        """Return the topmost ordinary window of each monitor."""
        display = self._display
        fronts: dict[Rect, int] = {}
        for window in reversed(display.numbers(display.root, "_NET_CLIENT_LIST_STACKING")):
            if len(fronts) < len(monitors) and self._is_ordinary(window):
                fronts.setdefault(_nearest(monitors, display.rect(window).centre), window)
        return list(fronts.values())

    def _is_ordinary(self, window: int) -> bool:
        """Return whether it is another program's window in sight, and does not float over all."""
        display = self._display
        here = {ALL_DESKTOPS, *display.numbers(display.root, "_NET_CURRENT_DESKTOP")}
        if not here.issuperset(display.numbers(window, "_NET_WM_DESKTOP")) or self._is_ours(window):
            return False
        if self._has(window, "_NET_WM_WINDOW_TYPE", "DESKTOP", "DOCK", "NOTIFICATION"):
            return False
        is_full_screen = self._has(window, "_NET_WM_STATE", "FULLSCREEN")
        floats = self._has(window, "_NET_WM_STATE", "ABOVE") and not is_full_screen
        return not (floats or self._has(window, "_NET_WM_STATE", "HIDDEN"))

    def _is_ours(self, window: int) -> bool:
        return bool(window) and "Chillbi" in self._display.text(window, "WM_CLASS").split("\0")

    def _has(self, window: int, name: str, *values: str) -> bool:
        """Return whether a property lists any of these atoms, whose names begin with its own."""
        listed = self._display.numbers(window, name)
        return any(self._display.atom(f"{name}_{value}") in listed for value in values)


def _nearest(monitors: list[Rect], point: ScreenPoint) -> Rect:
    return min(monitors, key=lambda monitor: monitor.distance_to(*point))
