"""Time, behind one object that tests replace."""

import time
from collections.abc import Callable
from threading import Event


class Clock:
    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def wait(self, event: Event, seconds: float) -> bool:
        """Sleep, but wake when the event is set, and say whether it was."""
        return event.wait(seconds)


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Poll for what another process does, and say whether it happened in time."""
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return met
