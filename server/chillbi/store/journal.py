"""The journal's files: one for each local day, which is only ever appended to.

A line is complete in itself, so writers need no lock and a damaged line costs only itself. It has
six fields, separated by tabs: when its time began, its seconds, the agent, the project, the
activity that the time went to, and what came next.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress

from chillbi.rules.days import day_of, is_day, seconds_until_after
from chillbi.rules.sessions.session import BUSY
from chillbi.rules.sessions.transitions import Transition
from chillbi.store.preferences import read_preferences
from chillbi.system import files
from chillbi.system.home import StrPath, make_private_folder

FOLDER = "journal"
KEPT_DAYS = 90
GREEN, BREAK = "green", "break"  # in the place of a next activity
_TRUSTED_GAP_DAYS = 30
_SUFFIX = ".tsv"
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)


def is_enabled(home: StrPath) -> bool:
    return read_preferences(home).get("journal") is not False


def mark(what: str, project: str, now: float) -> Transition:
    """A green test or a break, in the form of a line."""
    return Transition("", "", project, "", what, now)


def record(home: StrPath, transitions: Iterable[Transition]) -> None:
    """A journal that cannot be written holds up nothing."""
    if not is_enabled(home):
        return
    with suppress(OSError, OverflowError, ValueError):
        for transition in transitions:
            for day, line in lines_of(transition):
                _append(home, day, line)


def lines_of(transition: Transition) -> Iterator[tuple[str, str]]:
    """Its lines, each with its day: time that crosses midnight is divided."""
    _, agent, project, before, after, at, _, start, seconds, is_return = transition
    after = "idle" if is_return and after == "done" else after  # `done` counts as a turn
    # A line begins with its line break, so one that was cut short does not spoil the next.
    line = "\n{:.1f}\t{:.1f}\t{}\t{}\t{}\t{}".format
    if before not in BUSY:
        start, seconds = at, 0
    while True:
        day = day_of(start)
        part = min(seconds, max(1, seconds_until_after(day, start)))
        if part == seconds and day == day_of(at):
            yield day, line(start, part, agent, project, before, after)
            return
        yield day, line(start, part, agent, project, before, before)
        start, seconds = (start + part, seconds - part) if part < seconds else (at, 0)


def read_day(home: StrPath, day: str) -> str:
    return (files.read_bytes(_path(home, day)) or b"").decode(errors="replace")


def forget(home: StrPath, before: str = "9999") -> int:
    """Delete the days before this one, and say how many there were."""
    old = [day for day in _stored_days(home) if day < before]
    for day in old:
        files.remove(_path(home, day))
    return len(old)


def day_start(day: str, days_later: int = 0) -> float:
    year, month, date = map(int, day.split("-"))
    return time.mktime((year, month, date + days_later, 0, 0, 0, 0, 0, -1))


def _stored_days(home: StrPath) -> list[str]:
    folder = os.path.join(home, FOLDER)
    names = os.listdir(folder) if os.path.isdir(folder) else []
    days = [name.removesuffix(_SUFFIX) for name in names if name.endswith(_SUFFIX)]
    return [day for day in days if is_day(day)]


def _forget_old_days(home: StrPath, today: str) -> None:
    latest = max((day for day in _stored_days(home) if day < today), default=today)
    # A long gap may be a wrong clock, so the deleting waits for a second day.
    last = today if latest >= day_of(day_start(today, -_TRUSTED_GAP_DAYS)) else latest
    forget(home, before=day_of(day_start(last, 1 - KEPT_DAYS)))


def _path(home: StrPath, day: str) -> str:
    return os.path.join(home, FOLDER, day + _SUFFIX)


def _append(home: StrPath, day: str, line: str) -> None:
    try:
        fd = os.open(_path(home, day), _APPEND)
    except FileNotFoundError:
        make_private_folder(os.path.join(home, FOLDER))
        _forget_old_days(home, day)
        fd = os.open(_path(home, day), _APPEND | os.O_CREAT, 0o600)
    try:
        os.write(fd, line.encode(errors="replace"))
    finally:
        os.close(fd)
