"""Giving the keyboard back to the program that the user was in."""

from functools import partial

from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.windows import win32
from chillbi.window.desktop.windows.win32 import user32


class Foreground:
    def __init__(self, loop: TkLoop) -> None:
        self._loop = loop
        self._last = win32.other_program_in_front()

    def users_window(self) -> int | None:
        """The last window of another program to be in front. Ask whenever that may change."""
        self._last = win32.other_program_in_front() or self._last
        return self._last

    def pass_back(self, holder: int, previous: int | None = None) -> None:
        if user32.GetForegroundWindow() == holder:
            for window in (previous, self._last):
                if window and window != holder and user32.IsWindowVisible(window):
                    self._loop.call_inside(partial(user32.SetForegroundWindow, window))
                    return
