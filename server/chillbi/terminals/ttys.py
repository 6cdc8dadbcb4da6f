"""A terminal's device, which tells apart the tabs and windows of one terminal program."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from chillbi.system.processes import Process
from chillbi.terminals.programs import ask

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


def count_tabs(family: Sequence[Process]) -> int:
    """How many tabs, in all of its windows, the family's terminal has. 0 if that is unknown."""
    table = _table()
    own = next((table[p.pid][1] for p in family if p.pid in table), None)
    for process in family:
        if (tty := table.get(process.pid, (0, None))[1]) != own:
            return len({each for parent, each in table.values() if parent == process.pid} - {tty})
    return 0


@contextmanager
def titled(family: Sequence[Process], title: str) -> Iterator[bool]:
    """Give the family's terminal this title for a moment. Yields whether it could be asked to."""
    table = _table()
    tty = next((table[p.pid][1] for p in family if p.pid in table), None)
    printable = "".join(filter(str.isprintable, title))
    asked = _write(tty, f"{_SAVE_TITLE}\x1b]2;{printable}\a")
    try:
        yield asked
    finally:
        if asked:
            _write(tty, _RESTORE_TITLE)


def _write(tty: str | None, text: str) -> bool:
    if sys.platform != "win32" and tty:
        with suppress(OSError):
            fd = os.open(f"/dev/{tty}", os.O_WRONLY | os.O_NOCTTY | os.O_NONBLOCK)
            try:
                return os.write(fd, text.encode()) > 0
            finally:
                os.close(fd)
    return False


def _table() -> dict[int, tuple[int, str]]:
    """The parent and device of each process that has one. psutil misses devices opened lately."""
    if sys.platform == "win32":
        return {}
    lines = ask("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "tty=").splitlines()
    rows = (row for row in map(str.split, lines) if len(row) == 3)
    return {int(pid): (int(parent), tty) for pid, parent, tty in rows if tty.strip("?-")}
