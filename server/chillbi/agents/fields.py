"""Reading values from JSON that another program wrote. Any may be missing or of the wrong type."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.rules.speech import one_line


def part(value: Json, *names: str) -> Json:
    """Return the object that is nested under these names, or an empty one."""
    for name in names:
        value = found if isinstance(found := value.get(name), dict) else {}
    return value


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def text(value: object, limit: int = 100) -> str:
    """Return the value as one short printable line, or "" if it is not a string."""
    return one_line(string(value)[:limit]).encode(errors="replace").decode()


def flag(value: object) -> bool:
    return value in (True, "true")


def percent(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return round(min(100, max(0, value)), 1)


def epoch_milliseconds(value: object) -> float:
    """Return a time that is given in milliseconds as seconds, or 0 if it is no such time."""
    return value / 1000 if isinstance(value, int | float) and 0 < value < 1e15 else 0


def unwrap(value: object) -> Any:
    """Parse the value if it is JSON in a string, as an `mcp_tool` hook passes objects."""
    if isinstance(value, str) and value:
        with suppress(ValueError):
            return jsontext.decode(value)
    return value


def folder_name(path: str) -> str:
    return text(path.replace("\\", "/").rstrip("/").rpartition("/")[2], 40)


def checksum(value: str) -> str:
    return f"{crc32(value.encode(errors='replace')):08x}" if value else ""
