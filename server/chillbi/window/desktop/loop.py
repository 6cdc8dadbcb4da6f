"""Implements `Loop` on Tcl's event loop, without polling.

No Tcl call is made off the loop's thread. Some Pythons take Tcl 9 to be unthreaded, and then run
such a call in the wrong thread, where its effect is lost.
"""

import logging
import os
import sys
import time
import tkinter as tk
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from math import ceil
from typing import Any

from chillbi.window.desktop.protocol import Action, Cancel

log = logging.getLogger(__name__)

CLOCK_SLACK_SECONDS = 0.25  # a larger drift means that the wall clock was set


class TkLoop:
    density = 1  # picture pixels per Tk unit

    def __init__(self, root: tk.Tk) -> None:
        self.root = root
        self._running = False
        self._quitting = False
        self._timers: dict[int, tuple[float, Action]] = {}
        self._numbers = count()
        self._armed: tuple[float, Any] | None = None  # the due time and token of the Tcl timer
        self._clock_offset = time.time() - time.monotonic()
        self._posted: deque[Action] = deque()
        self._dropped: deque[Action] = deque()
        self._wake = self._make_waker(self._deliver)
        root.report_callback_exception = lambda *_: log.exception("A callback failed.")
        # Tk's own handler would open a dialog, and take the focus.
        root.tk.createcommand("bgerror", lambda text: log.error("Tk: %s", text))

    def now(self) -> float:
        return time.monotonic()

    def call_later(self, seconds: float, action: Action) -> Cancel:
        number = next(self._numbers)
        self._timers[number] = (self.now() + seconds, action)
        self._arm()

        def cancel() -> None:
            if self._timers.pop(number, None):
                self._arm()

        return cancel

    def post(self, action: Action) -> None:
        self._posted.append(action)
        self._wake()

    def check_clock(self) -> None:
        if self._clock_was_set():
            self._wake()

    def run(self) -> None:
        # `mainloop` would poll 50 times a second where Python takes Tcl to be unthreaded.
        self._running = True
        while not self._quitting:
            self.root.tk.dooneevent()
        self._running = self._quitting = False

    def quit(self) -> None:
        self._quitting = True
        self._wake()  # macOS runs some callbacks inside the wait for an event

    def run_guarded(self, action: Action) -> None:
        """Run a callback from Tcl, and log an exception instead of letting it reach Tcl."""
        try:
            action()
        except Exception:
            log.exception("A callback failed.")
        except (KeyboardInterrupt, SystemExit):
            self.quit()

    def call_inside(self, action: Action) -> None:
        """Run `action` now, but inside Tcl's loop, as a Win32 call on Tk's windows needs.

        Outside the loop, such a call's message makes Tk run waiting callbacks, which crashes
        tkinter.
        """
        if self._running:
            action()
        else:
            self.root.after_idle(action)
            self.root.update_idletasks()

    def free_later(self, free: Action) -> None:
        """Queue a texture to be freed. The garbage collector may call this on any thread."""
        self._dropped.append(free)

    def free_dropped(self) -> None:
        while self._dropped:
            self._dropped.popleft()()

    def on_readable(self, descriptor: int, action: Action) -> None:
        if sys.platform == "win32":
            raise NotImplementedError("Tcl cannot watch a descriptor on Windows.")
        self.root.tk.createfilehandler(descriptor, tk.READABLE, lambda *_: self.run_guarded(action))

    def stop_reading(self, descriptor: int) -> None:
        if sys.platform != "win32":
            self.root.tk.deletefilehandler(descriptor)

    def _make_waker(self, on_wake: Action) -> Callable[[], object]:
        """Return a function that any thread may call to have `on_wake` run on the loop."""
        if sys.platform == "win32":
            raise NotImplementedError("Tcl cannot watch a pipe on Windows.")
        reader, writer = os.pipe()
        os.set_blocking(reader, False)
        os.set_blocking(writer, False)

        def woken() -> None:
            with suppress(BlockingIOError):
                os.read(reader, 65536)
            on_wake()

        def wake() -> None:
            with suppress(BlockingIOError):  # a full pipe will wake the loop anyway
                os.write(writer, b".")

        self.on_readable(reader, woken)
        return wake

    def _deliver(self) -> None:
        if self._clock_was_set():  # Tcl's timers follow the wall clock
            self._clock_offset = time.time() - time.monotonic()
            self._disarm()
            self._arm()
        for _ in range(len(self._posted)):
            if self._posted:  # an action may have run the loop, which delivered the rest
                self.run_guarded(self._posted.popleft())

    def _clock_was_set(self) -> bool:
        return abs(time.time() - time.monotonic() - self._clock_offset) > CLOCK_SLACK_SECONDS

    def _arm(self) -> None:
        due = min((due for due, _ in self._timers.values()), default=None)
        if self._armed and self._armed[0] == due:
            return
        self._disarm()
        if due is not None:
            ms = ceil(min(max(0, due - self.now()), 86_400) * 1000)
            self._armed = due, self.root.tk.createtimerhandler(ms, self._fire)

    def _disarm(self) -> None:
        if self._armed:
            self._armed[1].deletetimerhandler()
            self._armed = None

    def _fire(self) -> None:
        self._armed, now = None, self.now()
        for _, number in sorted((due, n) for n, (due, _) in self._timers.items() if due <= now):
            if timer := self._timers.pop(number, None):  # an earlier one may have cancelled it
                self.run_guarded(timer[1])
        self._arm()
