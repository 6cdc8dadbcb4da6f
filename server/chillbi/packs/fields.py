"""Reads a manifest's values leniently, since no two tools that write packs spell them alike."""

from chillbi.jsontext import Json
from chillbi.rules.speech import speakable


def key_of(spelling: str) -> str:
    """Return the key in lower case, without separators."""
    return spelling.lower().replace("_", "").replace("-", "").replace(" ", "")


def fields_of(value: object) -> Json:
    """Return an object's non-null fields by `key_of` their keys, or {} for a non-object."""
    pairs = value.items() if isinstance(value, dict) else ()
    return {key_of(key): item for key, item in pairs if item is not None}


def text(value: object) -> str:
    """Return the value as one printable line of at most 200 characters."""
    raw = str(value) if type(value) in (str, int) else ""
    return speakable(raw[:1000].encode(errors="replace").decode())


def number(value: object) -> float | None:
    """Return a number, even one in quotes, or None if it is negative or a million or more."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        return float(value) if 0 <= float(value) < 10**6 else None
    except (ValueError, OverflowError):
        return None


def whole_number(value: object) -> int | None:
    found = number(value)
    return int(found) if found is not None and found.is_integer() else None
