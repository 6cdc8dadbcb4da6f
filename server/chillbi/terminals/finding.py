"""Follows a session's process up to the program that shows it."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from chillbi.system.processes import Process, environment, look_up
from chillbi.terminals import managers, ttys
from chillbi.terminals.window_list import WindowList, WindowManager

_MAX_DEPTH = 64
# These own windows and start terminals, but are not terminals.
_DESKTOP_SHELLS = ("explorer.exe", "gnome-shell", "plasmashell", "xfce4-panel", "xfdesktop")

T = TypeVar("T")


class Locatable(Protocol):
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
    @property
    def pid_started(self) -> float | None: ...
    @property
    def has_terminal(self) -> bool: ...


class SessionLocation(NamedTuple):
    """These fields are all that is needed to find a session's terminal."""

    id: str
    project: str
    pid: int | None
    window_id: int | None = None
    host: str | None = None
    pid_started: float | None = None
    has_terminal: bool = True


class Survey:
    """Holds the desktop's windows and the machine's ttys. Each is read once, when first used."""

    def __init__(self, manager: WindowManager | None) -> None:
        self.manager = manager
        self.hides_windows = managers.hides_windows(manager)
        self.focused_tabs: dict[str, str | None] = {}  # by terminal, for those that are slow to ask

    @cached_property
    def listed(self) -> WindowList:
        return self.list_again()

    @cached_property
    def ttys(self) -> dict[int, ttys.TtyRow]:
        return ttys.read_table()

    def list_again(self) -> WindowList:
        return self.manager.list_windows() if self.manager else WindowList((), None)


class Lineage(NamedTuple):
    """A process with its ancestors, and the one among them that is its terminal or multiplexer."""

    survey: Survey
    project: str
    window_id: int | None
    family: Sequence[Process]  # nearest first
    depth: int  # the terminal's index in `family`, or the length if it is not a known kind

    @property
    def terminal(self) -> Process:
        return self.family[self.depth]

    @property
    def inside(self) -> Sequence[Process]:
        """Return the processes that run inside the terminal, nearest to the agent first."""
        return self.family[: self.depth]

    @property
    def tty(self) -> str | None:
        """Return the terminal's own tty, or the agent's if the terminal is not a known kind."""
        ordered = self.inside[::-1] if self.depth < len(self.family) else self.family
        return next(filter(None, (ttys.tty_of(self.survey.ttys, p) for p in ordered)), None)

    @property
    def probe_mark(self) -> str:
        """Return the text that tells the title which `probe` sets from every other."""
        return f"({self.family[0].pid})"

    def probe(self, find: Callable[[], T | None]) -> T | None:
        """Mark the tab's title until `find` has found what shows it, and return that."""
        # With the project's name, it does no harm where a terminal cannot restore the old one.
        return ttys.probe(self.tty, f"{self.project} {self.probe_mark}", find)

    def variable(self, name: str) -> str:
        """Return a variable as the terminal set it, from the outermost process that shows it."""
        values = (environment(process.pid).get(name) for process in reversed(self.inside))
        return next(filter(None, values), "")

    def executable(self) -> str | None:
        """Return the terminal's program, unless it is unreadable or an upgrade has removed it."""
        import psutil  # the plugin may not have installed it yet

        with suppress(psutil.Error, OSError):
            return shutil.which(psutil.Process(self.terminal.pid).exe())
        return None


def family_of(session: Locatable) -> list[Process]:
    """Return the session's process and ancestors, or nothing if it has exited or lost its pid."""
    family = ancestry(session.pid)
    return family if family and session.pid_started in (None, family[0].started) else []


def ancestry(pid: int | None) -> list[Process]:
    """Return the process and then its ancestors, nearest first, or nothing if it has exited."""
    found: list[Process] = []
    process = look_up(pid) if pid else None
    while process and process.name.lower() not in _DESKTOP_SHELLS and len(found) < _MAX_DEPTH:
        found.append(process)
        parent = look_up(process.parent) if process.parent > 1 else None
        # Windows keeps a dead parent's pid, which a younger process may have taken.
        process = parent if parent and parent.started <= process.started else None
    return found
