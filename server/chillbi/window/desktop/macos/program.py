"""Tracks whether this process uses AppKit, and decides when it is the active application."""

import logging
import tkinter as tk
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chillbi.window.desktop.keyboard import KeyWindow
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.macos import appkit, verdict
from chillbi.window.desktop.macos.toplevels import Toplevels
from chillbi.window.desktop.protocol import Action
from chillbi.window.desktop.timers import Timer

log = logging.getLogger(__name__)

HAND_OVER_SECONDS = 0.05  # lets a closing menu open a dialog before the keyboard goes back


class MacProgram:
    def __init__(self, loop: TkLoop, home: Path | None, on_failure: Action) -> None:
        self._home, self._on_failure = home, on_failure
        self.application: appkit.Application | None = None  # None while AppKit is not used
        self.toplevels = Toplevels(loop.root)
        self.fault: str | None = None
        self.key_windows: list[KeyWindow] = []
        self._last_other_pid: int | None = None
        self._is_regular = False
        self._hand_over = Timer(loop, self._deactivate)

    def use_appkit(self) -> None:
        if self._home:
            verdict.record_crashes(self._home)
        with suppress(OSError), self.appkit_errors():
            self.application = appkit.Application()

    def set_regular(self, regular: bool) -> None:
        """Choose whether the program has a Dock icon and stays active after a click."""
        self._is_regular = regular
        if self.application:
            self.application.show_in_dock(regular)

    def last_other_pid(self) -> int | None:
        """Return the pid of the last other application that was active."""
        if self.application:
            self._last_other_pid = self.application.other_in_front() or self._last_other_pid
        return self._last_other_pid

    @contextmanager
    def appkit_errors(self) -> Iterator[None]:
        """If the block raises OSError, stop using AppKit, now and at later starts."""
        try:
            yield
        except OSError as error:
            log.exception("A call to AppKit failed.")
            self.application, self.fault = None, str(error)
            if self._home:
                verdict.remember(self._home, verdict.TrialResult(False, f"it failed: {error}"))
            self._on_failure()
            raise

    def window_of(self, top: tk.Toplevel) -> appkit.AppKitWindow | None:
        """Find a top-level's NSWindow by title: a statically linked Tk exports no other way."""
        if self.application is None:
            return None
        title = top.title()
        top.title(mark := f"Chillbi {top}")
        window = self.application.window_titled(mark)
        top.title(title)
        return window

    def show_on_every_space(self, top: tk.Toplevel) -> None:
        """Keep a top-level on the user's Space, or its getting the keyboard would switch Spaces.

        Call this after each mapping, since Tk then resets it.
        """
        if window := self.window_of(top):
            window.float_at(appkit.UTILITY_LEVEL)
            window.let_clicks_through(True)
            window.bring_to_front()
            window.release()

    def is_main_button_down(self) -> bool | None:
        """Return None without AppKit, since Tk only knows of the releases that it delivered."""
        return self.application.is_main_button_down() if self.application else None

    def activate(self) -> None:
        if self.application:
            self.last_other_pid()
            self.application.activate()

    def pass_keyboard_back(self) -> None:
        """Soon reactivate the user's application, unless a menu or a dialog is open."""
        self._hand_over.start(HAND_OVER_SECONDS)

    def _deactivate(self) -> None:
        if (application := self.application) is None or not application.is_active():
            return
        if self.key_windows:
            self.key_windows[-1].take()
        elif self._last_other_pid and not self._is_regular:
            application.activate_other(self._last_other_pid)
