"""Defines what each desktop provides: a list of its windows, and a way to raise one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple


class ListedWindow(NamedTuple):
    handle: str  # the desktop's own name for the window
    pid: int | None
    title: str


class WindowList(NamedTuple):
    windows: Sequence[ListedWindow]  # on Windows, each tab repeats its window's handle
    focus: str | None  # the active window's handle


class WindowManager(ABC):
    @abstractmethod
    def list_windows(self) -> WindowList: ...

    @abstractmethod
    def activate(self, handle: str) -> bool:
        """Ask for the window to get the focus, and return True only if it is known to have it."""

    def handle_of(self, window_id: int) -> str | None:
        """Return the handle for a terminal's `$WINDOWID`, which only X11 programs set."""
        return None
