"""Hovering on macOS, where Tk reports it only to the window that has the keyboard.

It polls: AppKit's own monitor of the pointer would wake the process for every move anywhere.
"""

from typing import Protocol

from chillbi.window.desktop.protocol import InputKind, ScreenPoint
from chillbi.window.desktop.timers import Timer
from chillbi.window.desktop.tk_desktop import TkDesktop
from chillbi.window.geometry import Rect

NEAR, AWAY = 0.04, 0.25  # seconds between looks
REACH = 200  # pixels from a surface that count as near
RESTING_POLLS = 50  # after which a pointer that lies near is looked at as rarely as any


class Hovered(Protocol):
    rect: Rect
    is_pressed: bool

    def is_solid_at(self, point: ScreenPoint) -> bool: ...

    def let_clicks_through(self, through: bool) -> None: ...

    def report(self, kind: InputKind, point: ScreenPoint) -> None: ...


class HoverPoller:
    def __init__(self, desktop: TkDesktop) -> None:
        self._desktop = desktop
        self._surfaces: list[Hovered] = []  # the topmost first
        self._under: Hovered | None = None
        self._at = (0, 0)
        self._resting = 0
        self._timer = Timer(desktop, self.poll)

    def put_on_top(self, surface: Hovered) -> None:
        self._surfaces = [surface, *(other for other in self._surfaces if other is not surface)]
        self._timer.start(NEAR)

    def forget(self, surface: Hovered) -> None:
        self._surfaces = [other for other in self._surfaces if other is not surface]

    def poll(self) -> None:
        before, at = self._at, self._desktop.pointer()
        self._at, self._resting = at, self._resting + 1 if at == before else 0
        is_near = any(surface.rect.distance_to(*at) < REACH for surface in self._surfaces)
        if self._surfaces:
            self._timer.start(NEAR if is_near and self._resting < RESTING_POLLS else AWAY)
        if any(surface.is_pressed for surface in self._surfaces):
            return
        for surface in self._surfaces:
            # Only while the pointer is on a clear pixel, so that a quick click is never lost.
            is_over = not surface.rect.distance_to(*at)
            surface.let_clicks_through(is_over and not surface.is_solid_at(at))
        left, self._under = (
            self._under,
            next((s for s in self._surfaces if s.is_solid_at(at)), None),
        )
        if left and left is not self._under:
            left.report("leave", at)
        if self._under and (left is not self._under or at != before):
            self._under.report("motion" if left is self._under else "enter", at)
