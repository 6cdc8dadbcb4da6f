"""The state and the day as plain text, for the command line and for slash commands."""

import unicodedata
from collections.abc import Iterator

from chillbi.jsontext import Json
from chillbi.rules.speech import one_line
from chillbi.window.model.durations import round_duration
from chillbi.wire.snapshot import Snapshot

_HEADINGS = ("turns", "busy", "waiting for you", "green tests", "breaks")


def status_line(state: Snapshot, language: str) -> str:
    parts = [
        f"{one_line(state.gacha.name(language))}: {state.mood}",
        f"stress {state.shift.stress}",
        f"boss {state.shift.boss_alert}/5",
        f"tickets {state.gacha.tickets}",
    ]
    if focus := state.agents.find(state.agents.focus):
        why = focus.reason or (focus.tests and f"tests {focus.tests}")
        parts.insert(1, f"agent {focus.activity}{f' ({why})' if why else ''}".replace("_", " "))
    if state.gacha.has_free_pull:
        parts.append("free pull")
    return " | ".join(parts)


def day_lines(report: Json) -> Iterator[str]:
    if report["projects"] or report["breaks"]:
        yield from _table(report)
    else:
        yield f"The journal has nothing for {report['day']}."
    if report["truncated"]:
        yield "The journal of that day filled up, so its later events are not counted."
    if not report["enabled"]:
        yield "The journal is turned off in the pet's settings."


def _table(report: Json) -> Iterator[str]:
    rows = [(row["project"] or "(no folder)", *_cells(row)) for row in report["projects"]]
    table = [(report["day"], *_HEADINGS), *rows, ("in all", *_cells(report))]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for name, *cells in table:
        figures = "".join(cell.rjust(w + 3) for cell, w in zip(cells, widths[1:], strict=True))
        yield name + " " * (widths[0] - _width(name)) + figures


def _cells(row: Json) -> tuple[str, ...]:
    times = (_duration(row["busy_seconds"]), _duration(row["waiting_seconds"]))
    return str(row["turns"]), *times, str(row["green_tests"]), str(row["breaks"])


def _duration(seconds: int) -> str:
    """Format a duration. A second unit has two digits, so that the column lines up."""
    (unit, number), *rest = round_duration(seconds).items()
    return " ".join([f"{number} {unit}", *(f"{n:02} {smaller}" for smaller, n in rest)])


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
