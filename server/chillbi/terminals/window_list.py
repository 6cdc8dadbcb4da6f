"""What a visit takes and gives, and what it asks of a desktop."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

Failure = Literal["remote", "gone", "detached", "not_found", "ambiguous", "unsupported", "refused"]

_REASONS: dict[Failure, str] = {
    "remote": "It runs on another machine.",
    "gone": "Its process has ended.",
    "detached": "No terminal is attached to its tmux. Run `tmux attach`.",
    "not_found": "Its terminal's window was not found.",
    "ambiguous": "Several windows could be its terminal, so none was raised.",
    "unsupported": "This desktop lets no program raise another program's window.",
    "refused": "The desktop did not bring its terminal forward.",
}


class Session(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def project(self) -> str: ...
    @property
    def pid(self) -> int | None: ...
    @property
    def window_id(self) -> int | None: ...
    @property
    def host(self) -> str | None: ...


class Target(NamedTuple):
    """The least that is a `Session`."""

    id: str
    project: str
    pid: int | None
    window_id: int | None = None
    host: str | None = None


class Visit(NamedTuple):
    failure: Failure | None = None

    @property
    def ok(self) -> bool:
        return self.failure is None

    @property
    def reason(self) -> str:
        return _REASONS[self.failure] if self.failure else ""


class Window(NamedTuple):
    handle: str
    pid: int | None
    title: str


class Layout(NamedTuple):
    """Other programs' windows at one moment. On Windows each tab repeats its window's handle."""

    windows: Sequence[Window] = ()
    focus: str | None = None  # a handle


class WindowManager(Protocol):
    def layout(self) -> Layout: ...

    def handle_of(self, window_id: int) -> str | None:
        """The window that a terminal's `$WINDOWID` stands for."""

    def activate(self, handle: str) -> bool:
        """True if that is known to have worked. Otherwise the layout will tell."""
