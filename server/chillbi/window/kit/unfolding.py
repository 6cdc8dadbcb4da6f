"""Showing more in a bubble once the pointer has moved onto it and stayed."""

from chillbi.window.desktop.timers import Timer
from chillbi.window.model.context import WindowContext

DWELL_SECONDS = 0.35
LINGER_SECONDS = 0.3
STILL_SECONDS = 30  # a pointer that rests this long has been left there


class Unfolding:
    """A part stays unfolded until the pointer leaves the bubble, or others would shift."""

    def __init__(self, context: WindowContext) -> None:
        self._context = context
        self.parts: frozenset[str] = frozenset()  # the keys of the spots that are unfolded
        self._under: str | None = None
        self._dwell = Timer(context.loop, self._unfold)
        self._fold = Timer(context.loop, self.fold)

    def note_motion(self, part: str | None) -> None:
        if part != self._under:
            self._under = part
            self._dwell.start(DWELL_SECONDS)

    def note_pointer(self, *, inside: bool) -> None:
        # A bubble that grows may move before it is resized, so that the pointer leaves and enters.
        self._fold.start(STILL_SECONDS if inside else LINGER_SECONDS)
        if not inside:
            self._under = None

    def fold(self) -> None:
        if self.parts:
            self._context.changed()
        self.parts, self._under = frozenset(), None
        self._fold.cancel()

    def _unfold(self) -> None:
        if self._under:
            self.parts |= {self._under}
            self._context.changed()
