"""Lays out a command on a grid, so that no character can hide or reorder another."""

import unicodedata
from typing import NamedTuple

from chillbi.window.paint import fonts
from chillbi.window.paint.text import Style, measure

_SAMPLE = Style(14, "mono")
_NAMED = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


class Cell(NamedTuple):
    column: int
    width: int
    text: str
    is_escape: bool


CellRow = list[Cell]


def lay_out(text: str, columns: int) -> list[CellRow]:
    """Return one cell for each character, in rows that end after a space where they can."""
    rows: list[CellRow] = [[]]
    has_ended = False
    for character in text:
        is_escape = not _can_be_seen(character)
        shown = _escape(character) if is_escape else character
        width = len(shown) if is_escape else _cells(character)
        if has_ended:
            rows.append([])
        while rows[-1] and _end(rows[-1]) + width > columns:
            rows.append(_take_last_word(rows[-1]))
        rows[-1].append(Cell(_end(rows[-1]), width, shown, is_escape))
        has_ended = character == "\n"
    return rows


def _end(row: CellRow) -> int:
    return row[-1].column + row[-1].width if row else 0


def _take_last_word(row: CellRow) -> CellRow:
    """Remove and return what follows the row's last space, unless that is its only word."""
    start = max((place + 1 for place, cell in enumerate(row) if cell.text == " "), default=0)
    if all(cell.text == " " for cell in row[:start]):
        return []
    word, shift = row[start:], _end(row[:start])
    del row[start:]
    return [cell._replace(column=cell.column - shift) for cell in word]


def spelled_out(text: str) -> str:
    return "".join(c if _can_be_seen(c) else f"<{_escape(c)}>" for c in text)


def _escape(character: str) -> str:
    return _NAMED.get(character) or f"U+{ord(character):04X}"


def _can_be_seen(character: str) -> bool:
    if " " <= character <= "~":
        return True
    # These are controls, direction marks, combining marks and unusual spaces.
    if unicodedata.category(character)[0] in "CMZ" or character in _BLANK_LETTERS:
        return False
    # A glyph much wider than its cells would be drawn over its neighbours.
    room = (_cells(character) + 0.5) * measure("0", _SAMPLE)
    return fonts.face_for(character, "mono") is not None and measure(character, _SAMPLE) <= room


def _cells(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
