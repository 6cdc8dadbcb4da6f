"""Uses tty devices to tell apart the tabs and windows of one terminal program."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple, TypeVar

from chillbi.system.processes import Process
from chillbi.terminals.programs import output_of, poll

TITLE_SECONDS = 1.0

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"

T = TypeVar("T")


class TtyRow(NamedTuple):
    parent: int
    tty: str | None  # the device's path
    is_foreground: bool
    path: str  # of its program. Linux gives only the name

    @property
    def program(self) -> str:
        return os.path.basename(self.path)


def read_table() -> dict[int, TtyRow]:
    """Return a row for each process, by pid. psutil would miss ttys opened lately."""
    if sys.platform == "win32":
        return {}
    columns = ("-o", "pid=", "-o", "ppid=", "-o", "tty=", "-o", "stat=", "-o", "comm=")
    rows = (line.split(None, 4) for line in output_of("ps", "-A", "-ww", *columns).splitlines())
    return {
        int(pid): TtyRow(
            int(parent), f"/dev/{tty}" if tty.strip("?-") else None, "+" in state, path
        )
        for pid, parent, tty, state, path in (row for row in rows if len(row) == 5)
    }


def tty_of(table: Mapping[int, TtyRow], process: Process) -> str | None:
    return table[process.pid].tty if process.pid in table else None


def without_launcher(table: Mapping[int, TtyRow], family: Sequence[Process]) -> Sequence[Process]:
    """Cut a process's ancestry short of any other terminal from which its own was started."""
    inner, launcher = None, None
    for depth, process in enumerate(family):
        tty = tty_of(table, process)
        if launcher and tty != launcher:
            return family[:depth]
        if tty and tty != inner and not launcher:
            if inner is None or _relays(table[process.pid]):
                inner = tty
            else:
                launcher = tty
    return family


def count_tabs(table: Mapping[int, TtyRow], family: Sequence[Process]) -> int:
    """Return how many tabs these processes' terminal has in all its windows, or 0 if unknown."""
    own = next(filter(None, (tty_of(table, process) for process in family)), None)
    for process in family:
        if tty_of(table, process) != own:
            return count_opened(table, process.pid)
    return 0


def count_opened(table: Mapping[int, TtyRow], pid: int) -> int:
    """Return how many ttys a process has opened for its children."""
    own = table[pid].tty if pid in table else None
    return len({row.tty for row in table.values() if row.parent == pid} - {own, None})


def probe(tty: str | None, title: str, find: Callable[[], T | None]) -> T | None:
    """Give a tty's tab a title until `find` has found what shows it, and return that."""

    def set_and_find() -> T | None:
        set_title(tty, title)  # each time, since an agent at work keeps setting its own
        return find()

    if not _write(tty, _SAVE_TITLE):
        return None
    try:
        return poll(set_and_find, TITLE_SECONDS)
    finally:
        _write(tty, _RESTORE_TITLE)


def set_title(tty: str | None, title: str) -> None:
    _write(tty, f"\x1b]2;{''.join(filter(str.isprintable, title))}\a")


def _relays(row: TtyRow) -> bool:
    """Return whether a process shows another tty inside its own, as sudo and Vim do."""
    if sys.platform != "win32" and row.tty and row.is_foreground:
        import termios

        with suppress(OSError, termios.error), _opened(row.tty) as descriptor:
            return not termios.tcgetattr(descriptor)[3] & termios.ICANON
    return False


def _write(tty: str | None, text: str) -> bool:
    """Write a whole escape sequence, since half of one would swallow the program's output."""
    if not tty:
        return False
    rest = text.encode()

    def write_more() -> bool:
        nonlocal rest
        with suppress(BlockingIOError):  # the tty is full, or its program is writing
            rest = rest[os.write(descriptor, rest) :]
        return not rest

    with suppress(OSError), _opened(tty) as descriptor:
        return poll(write_more, TITLE_SECONDS)
    return False


@contextmanager
def _opened(tty: str) -> Iterator[int]:
    flags = os.O_WRONLY
    if sys.platform != "win32":
        flags |= os.O_NOCTTY | os.O_NONBLOCK
    descriptor = os.open(tty, flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
