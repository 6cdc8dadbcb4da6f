"""Tracking whether the pointer is over the pet, which shows the toolbar and the status card."""

from chillbi.window.desktop.protocol import Action, Loop
from chillbi.window.desktop.timers import Timer

LINGER_SECONDS = 0.65  # long enough to cross the gap from the pet to a panel
DWELL_SECONDS = 0.6  # a pointer that only passes by brings up no card


class Hover:
    def __init__(self, loop: Loop, on_change: Action) -> None:
        self._on_change = on_change
        self._inside: set[object] = set()
        self._linger = Timer(loop, on_change)
        self._dwell = Timer(loop, on_change)

    @property
    def active(self) -> bool:
        return bool(self._inside) or self._linger.running

    @property
    def dwelling(self) -> bool:
        return self.active and not self._dwell.running

    def enter(self, part: object) -> None:
        if part in self._inside:
            return
        if not self.active or self._dwell.running:
            self._dwell.start(DWELL_SECONDS)
        self._inside.add(part)
        self._on_change()

    def moved(self) -> None:
        """Restart the delay before the card, which shows only once the pointer rests."""
        if self._dwell.running:
            self._dwell.start(DWELL_SECONDS)

    def reset(self) -> None:
        """Forget the pointer, since a surface that is hidden sends no leave event."""
        self._inside.clear()
        self._linger.cancel()
        self._dwell.cancel()

    def leave(self, part: object) -> None:
        if part in self._inside:
            self._inside.remove(part)
            self._linger.start(LINGER_SECONDS)
            # Or the card would show briefly after the pointer left.
            if self._dwell.running and not self._inside:
                self._dwell.start(2 * LINGER_SECONDS)
