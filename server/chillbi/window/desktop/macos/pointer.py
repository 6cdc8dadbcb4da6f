"""Gives each pointer event to the surface that is under the pointer.

Tk on macOS sends an event to the top-level that was last clicked or focused, reports hovering only
to the one that has the keyboard, and drops some drags and releases. So an event counts whichever
top-level it reaches, and the rest is polled: AppKit's pointer monitor would wake the process for
every move anywhere.
"""

from collections.abc import Callable
from typing import Protocol

from chillbi.window.desktop.protocol import Action, InputKind, ScreenPoint
from chillbi.window.desktop.timers import Timer
from chillbi.window.desktop.tk_desktop import TkDesktop
from chillbi.window.geometry import Rect

NEAR_SECONDS, AWAY_SECONDS = 0.04, 0.25  # between polls
REACH = 200  # pixels from a surface that count as near
RESTING_POLLS = 50  # a pointer that is still for this many polls counts as away


class PointerTarget(Protocol):
    rect: Rect

    @property
    def level(self) -> int: ...

    def is_solid_at(self, point: ScreenPoint) -> bool: ...

    def is_covered_at(self, point: ScreenPoint) -> bool: ...

    def let_clicks_through(self, through: bool) -> None: ...

    def report(self, kind: InputKind, point: ScreenPoint, steps: int = 0) -> None: ...


class PointerRouter:
    def __init__(
        self, desktop: TkDesktop, is_button_down: Callable[[], bool | None], after_click: Action
    ) -> None:
        """`is_button_down` asks about the main button, and gives None if it cannot tell."""
        self._desktop, self._is_button_down = desktop, is_button_down
        self._after_click = after_click
        self._surfaces: list[PointerTarget] = []  # the topmost first
        self._under: PointerTarget | None = None
        self._pressed: PointerTarget | None = None
        self._at = (0, 0)
        self._resting = 0
        self._timer = Timer(desktop, self.poll)

    def put_on_top(self, surface: PointerTarget) -> None:
        others = (other for other in self._surfaces if other is not surface)
        self._surfaces = sorted([surface, *others], key=lambda each: -each.level)
        self._timer.start(NEAR_SECONDS)

    def forget(self, surface: PointerTarget) -> None:
        self._surfaces = [other for other in self._surfaces if other is not surface]
        if self._pressed is surface:
            self._pressed = None

    def handle(self, kind: InputKind, at: ScreenPoint, steps: int) -> None:
        """Take an event from Tk, whose position is in points."""
        at = at[0] * self._desktop.density, at[1] * self._desktop.density
        if kind in ("enter", "leave", "motion"):
            if not self._pressed:
                self.poll()
        elif kind == "drag":
            self._drag(at)
        elif kind == "release":
            self._release()  # not at `at`: Tk makes up for a dropped release with a misplaced one
        elif surface := self._surface_at(at):
            if kind == "press":
                self._release()
                self._pressed, self._at = surface, at
                self._timer.start(NEAR_SECONDS)
            surface.report(kind, at, steps)
        if kind in ("release", "context"):
            self._after_click()

    def poll(self) -> None:
        at = self._desktop.pointer()
        if not self._pressed:
            return self._hover(at)
        self._timer.start(NEAR_SECONDS)
        if (is_down := self._is_button_down()) is not None:
            self._drag(at)
            if not is_down:
                self._release()
                self._after_click()

    def _drag(self, at: ScreenPoint) -> None:
        if self._pressed and at != self._at:
            self._at = at
            self._pressed.report("drag", at)

    def _release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed:
            pressed.report("release", self._at)

    def _hover(self, at: ScreenPoint) -> None:
        before = self._at
        self._at, self._resting = at, self._resting + 1 if at == before else 0
        is_near = any(surface.rect.distance_to(*at) < REACH for surface in self._surfaces)
        is_moving = self._resting < RESTING_POLLS
        if self._surfaces:
            self._timer.start(NEAR_SECONDS if is_near and is_moving else AWAY_SECONDS)
        for surface in self._surfaces:
            # Clicks pass only while the pointer is on a clear pixel, so a quick one is never lost.
            is_over = not surface.rect.distance_to(*at)
            surface.let_clicks_through(is_over and not surface.is_solid_at(at))
        left, under = self._under, self._surface_at(at)
        self._under = under = None if under and under.is_covered_at(at) else under
        if left and left is not under:
            left.report("leave", at)
        if under and (left is not under or at != before):
            under.report("motion" if left is under else "enter", at)

    def _surface_at(self, at: ScreenPoint) -> PointerTarget | None:
        return next((surface for surface in self._surfaces if surface.is_solid_at(at)), None)
