"""The journal's files: one for each local day, which is only ever appended to.

A line is complete in itself, so writers need no lock and a damaged line costs only itself. It has
six fields, separated by tabs: when its time began, its seconds, the agent, the project, the
activity that the time went to, and what came next.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

from chillbi.rules.days import day_of, is_day, seconds_until_after
from chillbi.rules.sessions.activity import IN_TURN, Activity
from chillbi.rules.sessions.transitions import Transition
from chillbi.store.preferences import read_preferences
from chillbi.system import files
from chillbi.system.home import make_private_folder

FOLDER = "journal"
KEPT_DAYS = 90
MAX_DAY_BYTES = 8 * 1024 * 1024  # about 150,000 lines
_SUFFIX = ".tsv"
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
# A line begins with its line break, so one that was cut short does not spoil the next.
_LINE = "\n{:.1f}\t{:.1f}\t{}\t{}\t{}\t{}".format

JournalLine = tuple[str, str]  # its day, and its text


class Mark(StrEnum):
    """An event that a line records in place of the next activity."""

    GREEN = auto()  # a failing test passed
    BREAK = auto()


def is_enabled(home: Path) -> bool:
    return read_preferences(home).get("journal") is not False


def mark_line(mark: Mark, project: str, now: float) -> JournalLine:
    return day_of(now), _LINE(now, 0, "", project, "", mark)


def by_day(lines: Iterable[JournalLine]) -> dict[str, str]:
    days: defaultdict[str, list[str]] = defaultdict(list)
    for day, text in lines:
        days[day].append(text)
    return {day: "".join(texts) for day, texts in days.items()}


def record(home: Path, texts: Mapping[str, str], *, unless_written: bool = False) -> None:
    """Append to each day. A journal that cannot be written fails nothing."""
    if texts and is_enabled(home):
        with suppress(OSError):
            for day, text in texts.items():
                if is_day(day) and not (unless_written and read_day(home, day).endswith(text)):
                    _append(home, day, text)


def lines_of(transition: Transition) -> Iterator[JournalLine]:
    """Yield a transition's lines, each with its day. Time that crosses midnight is split."""
    _, agent, project, before, after, at, _, start, seconds, is_return = transition
    if is_return and after == Activity.DONE:  # `done` would count as another turn
        after = Activity.IDLE
    if before not in IN_TURN:
        start, seconds = at, 0
    while True:
        day = day_of(start)
        part = min(seconds, max(1, seconds_until_after(day, start)))
        if part == seconds and day == day_of(at):
            yield day, _LINE(start, part, agent, project, before, after)
            return
        yield day, _LINE(start, part, agent, project, before, before)
        start, seconds = (start + part, seconds - part) if part < seconds else (at, 0)


def is_full(home: Path, day: str) -> bool:
    """Return whether the day has reached its size, so that its later events are missing."""
    return (path := _path(home, day)).exists() and path.stat().st_size >= MAX_DAY_BYTES


def read_day(home: Path, day: str) -> str:
    return (files.read_bytes(_path(home, day)) or b"").decode(errors="replace")


def forget(home: Path) -> int:
    """Delete every day, and return how many there were."""
    days = _stored_days(home)
    for day in days:
        files.remove(_path(home, day))
    return len(days)


def _stored_days(home: Path) -> list[str]:
    return [path.stem for path in (home / FOLDER).glob(f"*{_SUFFIX}") if is_day(path.stem)]


def _make_room_for(home: Path, day: str) -> None:
    """Delete the oldest day if enough come before this one, so a wrong clock costs one at most."""
    earlier = [stored for stored in _stored_days(home) if stored < day]
    if len(earlier) >= KEPT_DAYS:
        files.remove(_path(home, min(earlier)))


def _path(home: Path, day: str) -> Path:
    return home / FOLDER / f"{day}{_SUFFIX}"


def _append(home: Path, day: str, line: str) -> None:
    try:
        fd = os.open(_path(home, day), _APPEND)
    except FileNotFoundError:
        make_private_folder(home / FOLDER)
        _make_room_for(home, day)
        fd = os.open(_path(home, day), _APPEND | os.O_CREAT, 0o600)
    try:
        if os.fstat(fd).st_size < MAX_DAY_BYTES:
            os.write(fd, line.encode(errors="replace"))
    finally:
        os.close(fd)
