"""Rows of ordinary text: a plan's Markdown, a question, or an explanation."""

import re
import unicodedata
from typing import NamedTuple

from chillbi.sprites.palette import INK
from chillbi.window.paint import text
from chillbi.window.paint.fonts import Weight
from chillbi.window.paint.sheet import Sheet
from chillbi.window.paint.verbatim import spelled_out
from chillbi.window.panels.permission.grid import file_rows
from chillbi.window.panels.permission.pages import PageRow

INSET = 12
SLACK = 0.95  # lines are measured at 100 %, and may be a little wider at another scale
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_ITEM = re.compile(r"( *)([-*+]|\d{1,2}[.)]) +(.*)")
_STRONG = re.compile(r"(?<!\S)\*\*(\w[^*`]*)\*\*")


class TextRow(NamedTuple):
    words: str
    size: float = 14
    weight: Weight = "regular"
    colour: str = INK
    indent: float = 0
    marker: str = ""  # a bullet or a number, left of the indent

    @property
    def height(self) -> float:
        return self.size + 6

    def draw(self, sheet: Sheet, left: float, top: float, width: float) -> None:
        x, y = left + INSET + self.indent, top + self.height / 2
        if self.marker:
            sheet.text((x - 6, y), self.marker, self.size, colour=self.colour, align="right")
        sheet.text((x, y), self.words, self.size, self.weight, self.colour)


class Gap(NamedTuple):
    height: float = 7

    def draw(self, sheet: Sheet, left: float, top: float, width: float) -> None:
        pass


def wrapped(whole: TextRow, width: float) -> list[TextRow]:
    """Break a text into as many rows as it needs. Only the first keeps the marker."""
    style = text.Style(round(whole.size), whole.weight)
    room = (width - 2 * INSET - whole.indent) * SLACK
    lines = [
        line
        for paragraph in map(_unhidden, whole.words.split("\n"))
        for line in text.wrap(paragraph, style, room, len(paragraph) + 1)
    ]
    return [
        whole._replace(words=line, marker="" if number else whole.marker)
        for number, line in enumerate(lines or [""] * bool(whole.marker))
    ]


def markdown_rows(markdown: str, width: float) -> list[PageRow]:
    """Set headings and lists, and keep code and tables in columns. No word is left out."""
    rows: list[PageRow] = []
    is_code = False
    for line in markdown.replace("\r\n", "\n").strip("\n").split("\n"):
        if re.fullmatch(r" *```\w{0,12} *", line):
            is_code = not is_code
        elif is_code or line.lstrip().startswith("|"):
            rows += file_rows(line + "\n", width)
        elif line.strip():
            rows += wrapped(_styled(_STRONG.sub(r"\1", line)), width)
        elif rows and not isinstance(rows[-1], Gap):
            rows.append(Gap())
    return rows


def _styled(line: str) -> TextRow:
    if heading := _HEADING.fullmatch(line):
        return TextRow(heading[2], 16 if heading[1] == "#" else 14, "bold")
    if item := _ITEM.fullmatch(line):
        marker = item[2] if item[2][0].isdigit() else "•"
        return TextRow(item[3], indent=22 + 7 * min(len(item[1]), 12), marker=marker)
    return TextRow(line)


def _unhidden(words: str) -> str:
    """Spell out controls and direction marks, but not the joiner inside an emoji."""
    return "".join(
        spelled_out(c) if unicodedata.category(c)[0] == "C" and c not in "\t\u200d" else c
        for c in words
    )
