"""Works out from the pointer where the pet looks, and whether it is being stroked."""

from collections import deque
from math import atan2, cos, hypot, sin, tau

from chillbi.poses import GAZES
from chillbi.window.desktop.protocol import ScreenPoint
from chillbi.window.geometry import Rect

NEAR, ON_THE_FACE = 2.5, 0.12  # in pet heights
INTEREST_SECONDS = 2.5  # the pet looks away once the pointer has been still this long
WATCH_SECONDS, GLANCE_SECONDS = 0.1, 1.2  # between checks of a near and a far pointer

STROKE_LENGTH = 0.1  # in pet heights
STROKE_TURNS, STROKE_SECONDS = 3, 1.6


class Gaze:
    def __init__(self) -> None:
        self.direction: tuple[float, float] | None = None
        self._pointer: ScreenPoint | None = None
        self._moved_at = float("-inf")

    def follow(self, pointer: ScreenPoint, body: Rect, now: float) -> float:
        """Set `direction`, and return how many seconds may pass before the next call."""
        if self._pointer not in (None, pointer):
            self._moved_at = now
        self._pointer = pointer
        x = (pointer[0] - body.centre[0]) / body.height
        y = (pointer[1] - body.y) / body.height - 0.62
        watching = now - self._moved_at < INTEREST_SECONDS and hypot(x, y) < NEAR
        self.direction = None
        if watching and hypot(x, y) > ON_THE_FACE:
            angle = round(atan2(y, x) / tau * GAZES) * tau / GAZES
            self.direction = cos(angle), sin(angle)
        return WATCH_SECONDS if watching else GLANCE_SECONDS


class Strokes:
    """A stroke is the pointer going to and fro over the pet, with no button down."""

    def __init__(self) -> None:
        self._turns: deque[float] = deque(maxlen=STROKE_TURNS)
        self._furthest: float | None = None
        self._way = 0

    def reset(self) -> None:
        self._turns.clear()
        self._furthest, self._way = None, 0

    def note(self, x: float, now: float) -> bool:
        """Record the pointer's x, in pet heights, and return whether it completes a stroke."""
        if self._furthest is None or (x - self._furthest) * self._way > 0:
            self._furthest = x
        elif abs(x - self._furthest) >= STROKE_LENGTH:
            if self._way:
                self._turns.append(now)
            self._way, self._furthest = 1 if x > self._furthest else -1, x
            return len(self._turns) == STROKE_TURNS and now - self._turns[0] <= STROKE_SECONDS
        return False
