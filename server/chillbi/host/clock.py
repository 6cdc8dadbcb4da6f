"""Time, behind one object that tests replace."""

import threading
import time


class Clock:
    def now(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def wait(self, event: threading.Event, seconds: float) -> bool:
        """Sleep, but wake when the event is set, and say whether it was."""
        return event.wait(seconds)
