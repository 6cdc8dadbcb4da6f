"""What a visit takes and gives, and what it asks of a desktop."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class ListedWindow(NamedTuple):
    handle: str
    pid: int | None
    title: str


class WindowList(NamedTuple):
    """Other programs' windows at one moment. On Windows each tab repeats its window's handle."""

    windows: Sequence[ListedWindow] = ()
    focus: str | None = None  # a handle


class WindowManager(Protocol):
    def list_windows(self) -> WindowList: ...

    def handle_of(self, window_id: int) -> str | None:
        """The window that a terminal's `$WINDOWID` stands for."""

    def activate(self, handle: str) -> bool:
        """True if that is known to have worked. Otherwise the listed will tell."""
