"""Rewrite the table of abilities in docs/agents.md from the adapters."""

import re
from pathlib import Path

from chillbi.agents import IDS, find_adapter

PAGE = Path(__file__).resolve().parents[2] / "docs" / "agents.md"
_TABLE = re.compile(r"(?<=<!-- Written by `make docs`\. -->\n\n)(?:\|.*\n)*")
_COLUMNS = {
    "needs_you": "prompts",
    "escape": "Esc",
    "errors": "model errors",
    "exit_codes": "exit codes",
}


def render() -> str:
    """Return the whole page, with the table made anew."""
    rows = [["agent", "tested with", *_COLUMNS.values(), "answering", "what else cannot be known"]]
    rows.append(["---"] * len(rows[0]))
    for adapter in map(find_adapter, IDS):
        can = adapter.can
        marks = ["yes" if getattr(can, name) else "**no**" for name in _COLUMNS]
        marks.append(
            ", ".join(["allow", "deny", *can.extra_answers]) if can.answering else "**no**"
        )
        rows.append([f"`{adapter.id}`", can.tested_with or "**untested**", *marks, can.limits])
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    page, count = _TABLE.subn(lambda _: table, PAGE.read_text(encoding="utf-8"))
    assert count == 1, "the page must have one place for the table"
    return page


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
