"""Reading a manifest's values, which no two tools spell alike."""

from chillbi.jsontext import Json
from chillbi.rules.speech import speakable


def key_of(spelling: str) -> str:
    return spelling.lower().replace("_", "").replace("-", "").replace(" ", "")


def fields_of(value: object) -> Json:
    """An object by `key_of` its keys, with no nulls. Anything else has no fields."""
    pairs = value.items() if isinstance(value, dict) else ()
    return {key_of(key): item for key, item in pairs if item is not None}


def text(value: object) -> str:
    """One printable line of at most 200 characters."""
    raw = str(value) if type(value) in (str, int) else ""
    return speakable(raw[:1000].encode(errors="replace").decode())


def number(value: object) -> float | None:
    """Also one in quotes. None if it is negative or absurd."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        return float(value) if 0 <= float(value) < 10**6 else None
    except (ValueError, OverflowError):
        return None


def whole_number(value: object) -> int | None:
    found = number(value)
    return int(found) if found is not None and found.is_integer() else None
