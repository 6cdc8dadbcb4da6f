"""Adding up a day of the journal."""

from collections import defaultdict
from datetime import datetime

from chillbi.jsontext import Json
from chillbi.rules.days import DAY, add_days, day_start
from chillbi.rules.sessions.activity import BUSY, FINISHED, Activity
from chillbi.rules.sessions.session import Life
from chillbi.rules.sessions.transitions import MAX_SILENCE_SECONDS
from chillbi.store.journal import Mark

FIGURES = ("turns", "busy_seconds", "waiting_seconds", "green_tests", "breaks")
GAP_SECONDS = 60  # spans nearer than this are one on a timeline

_TIME: dict[str, str] = {**dict.fromkeys(BUSY, "busy"), Activity.NEEDS_YOU: "waiting"}
_COUNTED: dict[str, str] = {
    **dict.fromkeys(FINISHED, "turns"),
    Mark.GREEN: "green_tests",
    Mark.BREAK: "breaks",
}
_NEXT: set[str] = {*Activity, Life.ENDED, Life.DIED, *Mark}


def summarise(day: str, text: str, *, timeline: bool = False) -> Json:
    """Return the day's figures, in total and by project. An invalid line is skipped."""
    # A day to either side, for lines that were written in another time zone.
    earliest, latest = day_start(add_days(day, -1)), day_start(add_days(day, 2))
    totals: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    spans: defaultdict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
    for line in text.splitlines():
        try:
            began, length, _, project, before, after = line.split("\t")
            start, seconds = float(began), float(length)
        except ValueError:
            continue
        is_sane = earliest <= start < latest and 0 <= seconds <= 2 * MAX_SILENCE_SECONDS
        if not is_sane or after not in _NEXT:
            continue
        if seconds and (kind := _TIME.get(before)):
            totals[project][kind] += seconds
            if timeline:
                spans[project, kind].append((start, start + seconds))
        if figure := _COUNTED.get(after):
            totals[project][figure] += 1
    rows: list[Json] = [
        {
            "project": project,
            **{name: round(sums[name.removesuffix("_seconds")]) for name in FIGURES},
        }
        for project, sums in totals.items()
    ]
    report = {name: sum(row[name] for row in rows) for name in FIGURES}
    # A break that no agent asked for has no project, and counts in the total alone.
    rows = [row for row in rows if row["project"] or row["busy_seconds"] or row["turns"]]
    rows.sort(key=lambda row: (-row["busy_seconds"] - row["waiting_seconds"], row["project"]))
    for row in rows if timeline else ():
        row["spans"] = [
            [*_on_the_clock(day, start, end), kind]
            for kind in ("busy", "waiting")
            for start, end in _merged(spans[row["project"], kind])
        ]
    return {**report, "projects": rows}


def _merged(spans: list[tuple[float, float]]) -> list[list[float]]:
    merged: list[list[float]] = []
    for start, end in sorted(spans):
        if merged and start - merged[-1][1] < GAP_SECONDS:
            merged[-1][1] = max(merged[-1][1], end)
        else:
            merged.append([start, end])
    return merged


def _on_the_clock(day: str, start: float, end: float) -> list[int]:
    """Return both moments as a wall clock shows them, in seconds since midnight."""
    midnight = datetime.fromisoformat(day)
    seconds = ((datetime.fromtimestamp(at) - midnight).total_seconds() for at in (start, end))
    return sorted(min(DAY, max(0, round(each))) for each in seconds)
