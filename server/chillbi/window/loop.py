"""Timers and threads around Tk's loop. Nothing here polls."""

import queue
import threading
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from chillbi.window.faults import log_fault

Action = Callable[[], object]
T = TypeVar("T")


class Timer:
    """Runs its action once for each `start`. Starting again moves the moment."""

    def __init__(self, root: tk.Tk, action: Action) -> None:
        self._tcl = root.tk
        self._action = action
        self._command = root.register(self._fire)
        self._pending: str | None = None

    @property
    def running(self) -> bool:
        return self._pending is not None

    def start(self, ms: float) -> None:
        self.cancel()
        self._pending = self._tcl.call("after", round(ms), self._command)

    def cancel(self) -> None:
        if self._pending is not None:
            self._tcl.call("after", "cancel", self._pending)
            self._pending = None

    def _fire(self) -> None:
        self._pending = None
        self._action()


class Mailbox:
    """Lets any thread have something done on the Tk thread, in order."""

    def __init__(self, root: tk.Tk) -> None:
        self._tcl = root.tk
        self._letters: queue.SimpleQueue[Action] = queue.SimpleQueue()
        self._command = root.register(lambda: self._letters.get_nowait()())

    def post(self, action: Action) -> None:
        self._letters.put(action)
        with suppress(RuntimeError, tk.TclError):  # the window is closing
            self._tcl.call("after", 0, self._command)  # tkinter carries this to the Tk thread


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
