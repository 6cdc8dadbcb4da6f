"""Provides a restartable timer and a background worker, on any `Loop`."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from chillbi.window.desktop.protocol import Action, Cancel, Loop

log = logging.getLogger(__name__)

T = TypeVar("T")


class Timer:
    """Runs its action once after `start`. Starting it again replaces the earlier delay."""

    def __init__(self, loop: Loop, action: Action) -> None:
        self._loop = loop
        self._action = action
        self._cancel: Cancel | None = None

    @property
    def running(self) -> bool:
        return self._cancel is not None

    def start(self, seconds: float, instead: Action | None = None) -> None:
        """Start the delay, after which `instead` runs if it is given, and else the usual action."""
        self.cancel()
        self._cancel = self._loop.call_later(seconds, partial(self._fire, instead or self._action))

    def cancel(self) -> None:
        if self._cancel is not None:
            self._cancel()
            self._cancel = None

    def _fire(self, action: Action) -> None:
        self._cancel = None
        action()


class Worker:
    """Runs slow jobs on one thread. A new job replaces a waiting one of the same name."""

    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._jobs: dict[str, Action] = {}
        self._waiting = threading.Condition()
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, name: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run `job` on the worker's thread, and pass its result to `then` on the loop's."""
        with self._waiting:
            self._jobs[name] = lambda: self._loop.post(partial(then, job()))
            self._waiting.notify()

    def _work(self) -> None:
        while True:
            try:
                self._next_job()()
            except Exception:
                log.exception("A background job failed.")

    def _next_job(self) -> Action:
        with self._waiting:
            self._waiting.wait_for(lambda: self._jobs)
            return self._jobs.pop(next(iter(self._jobs)))
