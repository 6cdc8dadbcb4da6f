"""Follows the monitors, the scale, the compositor and the active window on X11."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

from chillbi.system import sway
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import Action, Alpha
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
SWAY_TIMEOUT = 0.5  # seconds; short, because the window waits for the answer
_PROPERTIES = ("_NET_WORKAREA", "RESOURCE_MANAGER", "_NET_ACTIVE_WINDOW", "_NET_WM_STATE")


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
        self._timer = Timer(loop, self._refresh)
        # RandR announces each change of monitors as a change of the root's structure.
        motion = MOTION if on_root_motion else 0
        display.listen(display.root, PROPERTY_CHANGES | STRUCTURE_CHANGES | motion)
        self._polls = not display.listen_to_owner(self._compositor)
        self._sway = None
        if path := os.environ.get("SWAYSOCK"):
            with suppress(OSError):
                self._sway = _SwayWatcher(loop, path, self._refresh_soon)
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
        self._follow_active_window()
        monitors = self._monitors()
        front = self._sway.focused() if self._sway else (self._active, self._full_screen(monitors))
        now = Conditions(monitors, self._alpha(), *front)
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

    def _follow_active_window(self) -> None:
        display = self._display
        active = next(iter(display.numbers(display.root, "_NET_ACTIVE_WINDOW")), 0)
        if active in (self._active, display.root):
            return
        if active and "Chillbi" in display.text(active, "WM_CLASS").split("\0"):
            return  # our own menu over a full-screen window must not count as leaving it
        if self._active:
            display.listen(self._active, 0)
        if active:
            display.listen(active, PROPERTY_CHANGES)
        self._active = active

    def _full_screen(self, monitors: list[Monitor]) -> Rect | None:
        display = self._display
        states = display.numbers(self._active, "_NET_WM_STATE") if self._active else []
        if display.atom("_NET_WM_STATE_FULLSCREEN") not in states:
            return None
        centre = display.rect(self._active).centre
        return min((m.whole for m in monitors), key=lambda whole: whole.distance_to(*centre))


class _SwayWatcher:
    """Follows Sway's focus, because XWayland cannot see a native window that is full screen."""

    def __init__(self, loop: TkLoop, path: str, on_change: Action) -> None:
        self._loop, self._on_change = loop, on_change
        self._client = sway.SwayClient(path, SWAY_TIMEOUT)
        self._events = self._client.subscribe("window", "workspace")
        loop.on_readable(self._events.fileno(), self._read_event)

    def focused(self) -> tuple[int, Rect | None]:
        """Return the focused window's id, and its monitor if it is full screen."""
        for node in self._client.nodes():
            if node.get("focused"):
                # An empty workspace has the focus itself, and always claims to be full screen.
                fills = node.get("fullscreen_mode") and node.get("type") != "workspace"
                return node["id"], Rect(*map(node["rect"].get, Rect._fields)) if fills else None
        return 0, None

    def _read_event(self) -> None:
        try:
            if sway.read_message(self._events).get("change") != "title":
                self._on_change()
        except (OSError, ValueError):  # a closed socket would be readable for ever
            self._loop.stop_reading(self._events.fileno())
            self._events.close()
