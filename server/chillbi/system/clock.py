"""Time, behind one object that tests replace."""

import sys
import time
from collections.abc import Callable
from threading import Event


class Clock:
    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        """Return the seconds on a clock that all processes share, and that stops during sleep."""
        if sys.platform == "win32":  # whose usual monotonic clock goes on
            import ctypes

            ticks = ctypes.c_ulonglong()
            ctypes.windll.kernel32.QueryUnbiasedInterruptTime(ctypes.byref(ticks))
            return ticks.value / 1e7
        return time.monotonic()

    def wait(self, event: Event, seconds: float) -> bool:
        """Sleep until the event is set or the time is up, and return whether it was set."""
        return event.wait(seconds)


def wait_until(condition: Callable[[], bool], seconds: float) -> bool:
    """Poll until the condition is true or the time is up, and return whether it became true."""
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return met
