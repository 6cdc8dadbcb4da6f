"""Reports hovering on macOS, where Tk reports it only to the window that has the keyboard.

It polls, because AppKit's pointer monitor would wake the process for every move anywhere.
"""

from typing import Protocol

from chillbi.window.desktop.protocol import InputKind, ScreenPoint
from chillbi.window.desktop.timers import Timer
from chillbi.window.desktop.tk_desktop import TkDesktop
from chillbi.window.geometry import Rect

NEAR_SECONDS, AWAY_SECONDS = 0.04, 0.25  # between polls
REACH = 200  # pixels from a surface that count as near
RESTING_POLLS = 50  # a pointer that is still for this many polls counts as away


class Hoverable(Protocol):
    rect: Rect
    is_pressed: bool

    def is_solid_at(self, point: ScreenPoint) -> bool: ...

    def let_clicks_through(self, through: bool) -> None: ...

    def report(self, kind: InputKind, point: ScreenPoint) -> None: ...


class HoverPoller:
    def __init__(self, desktop: TkDesktop) -> None:
        self._desktop = desktop
        self._surfaces: list[Hoverable] = []  # the topmost first
        self._under: Hoverable | None = None
        self._at = (0, 0)
        self._resting = 0
        self._timer = Timer(desktop, self.poll)

    def put_on_top(self, surface: Hoverable) -> None:
        self._surfaces = [surface, *(other for other in self._surfaces if other is not surface)]
        self._timer.start(NEAR_SECONDS)

    def forget(self, surface: Hoverable) -> None:
        self._surfaces = [other for other in self._surfaces if other is not surface]

    def poll(self) -> None:
        before, at = self._at, self._desktop.pointer()
        self._at, self._resting = at, self._resting + 1 if at == before else 0
        is_near = any(surface.rect.distance_to(*at) < REACH for surface in self._surfaces)
        is_moving = self._resting < RESTING_POLLS
        if self._surfaces:
            self._timer.start(NEAR_SECONDS if is_near and is_moving else AWAY_SECONDS)
        if any(surface.is_pressed for surface in self._surfaces):
            return
        for surface in self._surfaces:
            # Clicks pass only while the pointer is on a clear pixel, so a quick one is never lost.
            is_over = not surface.rect.distance_to(*at)
            surface.let_clicks_through(is_over and not surface.is_solid_at(at))
        left = self._under
        self._under = next((s for s in self._surfaces if s.is_solid_at(at)), None)
        if left and left is not self._under:
            left.report("leave", at)
        if self._under and (left is not self._under or at != before):
            self._under.report("motion" if left is self._under else "enter", at)
