"""A value that names its own units, such as 5'11", 7 lb 4 oz or 영하 5도."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.units.names import find_unit
from chillbi.units.numbers import print_number, read_number
from chillbi.units.table import Kind, Unit

_FRACTIONS = "¼-¾⅐-⅞"
_NUMBER = rf"[\d.{_FRACTIONS}][\d.,/\s{_FRACTIONS}십백천만억조-]*+(?:e[+-]?\d+)?+"
_NAME = rf"[^\d{_FRACTIONS}]*+"
_PART = re.compile(rf"({_NUMBER})({_NAME})")
_PART_WITH_POWER = re.compile(rf"({_NUMBER})({_NAME}(?:[23]$)?)")  # the 2 of m2 is no number
_START = re.compile(r"(섭씨|화씨)?\s*([+\u2212\u2013-]|영하|영상)?\s*(섭씨|화씨)?\s*")
_ANY_DEGREE = re.compile(r"[°º˚도]|deg(rees?)?", re.IGNORECASE)
_FEET_AND_INCHES = re.compile(
    r"(ft|feet|foot|피트|')(?:\W|_|and)*(in|inch|inches|인치|\")\W*", re.I
)


class Amount(NamedTuple):
    number: Fraction
    unit: Unit
    text: str  # in canonical names
    notes: list[str | None]


class _Part(NamedTuple):
    number: Fraction
    unit: Unit
    note: str | None


def read_amount(kind: Kind, value: float | str, from_unit: str) -> Amount:
    is_height = _FEET_AND_INCHES.fullmatch(from_unit.strip())
    unit, note = find_unit(kind, "ft" if is_height else from_unit)
    try:
        parts = [_Part(read_number(value), unit, None)]
    except Refusal:
        if not (parts := _read_parts(kind, str(value).strip(), unit)):
            raise
    else:
        if is_height:  # 5.11 might mean 5'11"
            raise Refusal(f"Write feet and inches as 5'11\", or give {quoted(value)} one unit.")
    if unit not in [part.unit for part in parts]:
        names = " and ".join(part.unit.name for part in parts)
        raise Refusal(f"{quoted(value)} is in {names}, but from_unit is {unit.name}.")
    total = sum((part.number * part.unit.size / unit.size for part in parts), Fraction(0))
    text = " ".join(f"{print_number(abs(part.number))} {part.unit.name}" for part in parts)
    return Amount(total, unit, "-" * (total < 0) + text, [note, *(part.note for part in parts)])


def _read_parts(kind: Kind, text: str, stated: Unit) -> list[_Part]:
    """Return each number with its unit, or [] if the text is not of that form."""
    start = _START.match(text)
    assert start  # all of it is optional
    pattern = _PART_WITH_POWER if kind in ("area", "volume") else _PART
    pairs = pattern.findall(text, start.end())
    if not pairs or "".join(map("".join, pairs)) != text[start.end() :]:
        return []
    parts: list[_Part] = []
    scale = start[1] or start[3]
    try:
        for number, name in pairs:
            name = name.strip(" ,-")
            if kind == "temperature" and (not name or _ANY_DEGREE.fullmatch(name)):
                name = scale or stated.name
            elif not name and parts and parts[-1].unit.name == "ft":
                name = "in"  # 5'11
            parts.append(_Part(read_number((start[2] or "") + number), *find_unit(kind, name)))
        if scale and find_unit(kind, scale)[0] is not parts[0].unit:
            return []
    except Refusal:
        return []
    is_sum = kind != "temperature" and all(
        small.unit.size < large.unit.size and abs(small.number) * small.unit.size < large.unit.size
        for large, small in pairwise(parts)
    )
    return parts if is_sum or len(parts) == 1 else []
