"""Uses tty devices to tell apart the tabs and windows of one terminal program."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from chillbi.system.processes import Process
from chillbi.terminals.programs import output_of

_SAVE_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


def count_tabs(family: Sequence[Process]) -> int:
    """Return how many tabs these processes' terminal has in all its windows, or 0 if unknown."""
    table = _table()
    own = next((table[p.pid][1] for p in family if p.pid in table), None)
    for process in family:
        if (tty := table.get(process.pid, (0, None))[1]) != own:
            return len({each for parent, each in table.values() if parent == process.pid} - {tty})
    return 0


@contextmanager
def titled(family: Sequence[Process], title: str) -> Iterator[bool]:
    """Set the title of these processes' terminal for a while, and yield whether that was sent."""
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
    """Return each process's parent and tty, by pid. psutil would miss ttys opened lately."""
    if sys.platform == "win32":
        return {}
    lines = output_of("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "tty=").splitlines()
    rows = (row for row in map(str.split, lines) if len(row) == 3)
    return {int(pid): (int(parent), tty) for pid, parent, tty in rows if tty.strip("?-")}
