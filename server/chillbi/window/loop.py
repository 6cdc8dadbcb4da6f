"""Timers and threads around Tk's loop. Nothing here polls."""

import queue
import threading
import time
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, TypeVar

from chillbi.window.faults import log_fault

Action = Callable[[], object]
T = TypeVar("T")

CLOCK_SLACK = 0.25  # seconds


class Timer:
    """Runs its action once for each `start`. Starting again moves the moment.

    Tcl's `after` follows the wall clock, so each timer also keeps its moment by the monotonic one.
    """

    _running: ClassVar[set["Timer"]] = set()
    _clock_offset = time.time() - time.monotonic()

    def __init__(self, root: tk.Tk, action: Action) -> None:
        self._tcl = root.tk
        self._action = action
        self._command = root.register(self._fire)
        self._after_id = ""
        self._due = 0.0

    @classmethod
    def clock_was_set(cls) -> bool:
        """Any thread may ask."""
        return abs(time.time() - time.monotonic() - cls._clock_offset) > CLOCK_SLACK

    @classmethod
    def follow_clock(cls) -> None:
        """A clock that was set back would hold every timer up by as much."""
        if cls.clock_was_set():
            cls._clock_offset = time.time() - time.monotonic()
            for timer in list(cls._running):
                timer.start(timer._seconds_left * 1000)

    @property
    def running(self) -> bool:
        return self in self._running

    def start(self, ms: float) -> None:
        self.cancel()
        self._due = time.monotonic() + ms / 1000
        self._after_id = self._tcl.call("after", round(ms), self._command)
        self._running.add(self)

    def cancel(self) -> None:
        if self.running:
            self._running.remove(self)
            self._tcl.call("after", "cancel", self._after_id)

    @property
    def _seconds_left(self) -> float:
        return max(0, self._due - time.monotonic())

    def _fire(self) -> None:
        self._running.remove(self)
        if (left := self._seconds_left) > CLOCK_SLACK:  # the clock was set forward
            self.start(left * 1000)
        else:
            self._action()


class Mailbox:
    """Lets any thread have something done on the Tk thread, in order."""

    def __init__(self, root: tk.Tk) -> None:
        self._tcl = root.tk
        self._letters: queue.SimpleQueue[Action] = queue.SimpleQueue()
        self._command = root.register(self._deliver)

    def post(self, action: Action) -> None:
        self._letters.put(action)
        with suppress(RuntimeError, tk.TclError):  # the window is closing
            self._tcl.call("after", 0, self._command)  # tkinter carries this to the Tk thread

    def _deliver(self) -> None:
        """All that wait, so that a wake-up lost to the clock leaves no letter behind for good."""
        for _ in range(self._letters.qsize()):
            try:
                self._letters.get_nowait()()
            except queue.Empty:  # a letter ran Tk's loop, which delivered the rest
                return
            except Exception:
                log_fault()


class Worker:
    """One thread for slow jobs. Of those that wait under one name, only the newest is done."""

    def __init__(self, mailbox: Mailbox) -> None:
        self._mailbox = mailbox
        self._jobs: dict[str, Action] = {}
        self._waiting = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, name: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run `job` here, and `then` with its result on the Tk thread."""
        with self._waiting:
            self._jobs[name] = lambda: self._mailbox.post(partial(then, job()))
            self._waiting.notify()

    def _work(self) -> None:
        while True:
            try:
                self._next_job()()
            except Exception:
                log_fault()

    def _next_job(self) -> Action:
        with self._waiting:
            self._waiting.wait_for(lambda: self._jobs)
            return self._jobs.pop(next(iter(self._jobs)))
