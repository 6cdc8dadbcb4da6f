"""Finds the unit for a name as someone typed it, or refuses with a suggestion."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache

from chillbi.errors import Refusal, quoted
from chillbi.units.table import CASED, NOTES, UNITS, Kind, Unit

# Degree signs and their look-alikes go, and curly quotes and primes become straight.
_MARKS = str.maketrans("\u2018\u2019\u2032“”″", "'''\"\"\"", "°º˚^*")
_SPELLINGS = {
    "metre": "meter",
    "litre": "liter",
    "gramme": "gram",
    "feet": "foot",
    "ches": "ch",
    "(s)": "",
    "메터": "미터",
    "그람": "그램",
    "미리": "밀리",
    "센치": "센티",
    "키로": "킬로",
}


def _key(name: str) -> str:
    """Return the name without its case, spacing, plural and regional spelling."""
    text = unicodedata.normalize("NFKC", name.translate(_MARKS)).casefold().replace("°", "")
    for spelling, plain in _SPELLINGS.items():
        text = text.replace(spelling, plain)
    words = re.split(r"[\s._()\-\u200b\ufeff]+", re.sub(r"^\s*deg(rees?)?|degrees?\s*$", "", text))
    return "".join(word.removesuffix("s") if len(word) > 2 else word for word in words)


@cache
def _index(kind: Kind) -> dict[str, Unit]:
    return {_key(name): unit for unit in UNITS[kind] for name in (unit.name, *unit.aliases)}


@cache
def _notes(kind: Kind) -> dict[str, str]:
    groups = NOTES.get(kind, {}).items()
    return {_key(name): note for names, note in groups for name in names.split(", ")}


def find_unit(kind: Kind, name: str) -> tuple[Unit, str | None]:
    """Return the unit, and a note if the name has other meanings."""
    if readings := _readings(kind, name):
        return readings[0]
    # A name with its symbol beside it, as in "meters (m)".
    first, _, second = name.partition("(")
    for unit, note in _readings(kind, first):
        if any(unit is other for other, _ in _readings(kind, second)):
            return unit, note
    raise _other_kind(kind, name) or _unknown(kind, name)


def _readings(kind: Kind, name: str) -> list[tuple[Unit, str | None]]:
    """Return the unit that the name means in its exact case, then the one in any case."""
    readings: list[tuple[Unit, str | None]] = []
    symbol = re.sub(r"[\s.^*()\u200b\ufeff]", "", unicodedata.normalize("NFKC", name))
    cased = CASED.get(kind, {})
    if meaning := cased.get(symbol) or cased.get(symbol.removesuffix("s")):
        readings.append((_index(kind)[_key(meaning[0])], meaning[1]))
    if unit := _index(kind).get(key := _key(name)):
        readings.append((unit, _notes(kind).get(key)))
    return readings


def _other_kind(kind: Kind, name: str) -> Refusal | None:
    key = _key(name)
    for other in UNITS:
        if unit := _index(other).get(key):
            reason = f"{quoted(name)} is a unit of {other}, not of {kind}: use convert_{other}."
            if meant := _index(kind).get(f"{unit.name}2") or _index(kind).get(f"{unit.name}3"):
                reason += f" Or did you mean {_label(meant)}?"
            return Refusal(reason)
    return None


def _unknown(kind: Kind, name: str) -> Refusal:
    index = _index(kind)
    near = dict.fromkeys(
        _label(index[key]) for key in get_close_matches(_key(name), index, cutoff=0.7)
    )
    guess = f" Did you mean {' or '.join(near)}?" if near else ""
    known = ", ".join(unit.name for unit in UNITS[kind])
    return Refusal(f"Unknown unit {quoted(name)}.{guess} The units of {kind}: {known}.")


def _label(unit: Unit) -> str:
    return unit.name if unit.name == unit.aliases[0] else f"{unit.name} ({unit.aliases[0]})"
