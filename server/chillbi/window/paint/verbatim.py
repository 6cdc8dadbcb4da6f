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
    lines: list[CellRow] = [[]]
    column = 0
    for character in text:
        is_escape = not _can_be_seen(character)
        shown = _escape(character) if is_escape else character
        width = len(shown) if is_escape else _cells(character)
        if column + width > columns:
            lines.append([])
            column = 0
        lines[-1].append(Cell(column, width, shown, is_escape))
        column = columns if character == "\n" else column + width
    return lines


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
