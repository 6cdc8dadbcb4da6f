"""Reading the end of a client's own JSON Lines transcript, for the changes that fire no hook.

These files are undocumented, so a missing file or an unreadable line is skipped without an error.
"""

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import TypeVar

from chillbi import jsontext
from chillbi.agents.caller import IS_REMOTE
from chillbi.agents.fields import checksum, epoch_milliseconds, text
from chillbi.jsontext import Json
from chillbi.rules.sessions.events import Event, EventKind, Said

MAX_BYTES = 16 * 1024 * 1024  # how far back from the end a reader looks
_RECALLED_BYTES = 4 * 1024 * 1024  # the same for `read_on`, which parses every line
_BLOCK = 64 * 1024
T = TypeVar("T")


def newest_first(path: str, *words: str) -> Iterator[Json]:
    """Yield the records from last to first. Only lines that contain one of the words are parsed."""
    wanted = [word.encode() for word in words]
    for line in _lines_backwards(path):
        if any(word in line for word in wanted):
            try:
                record = jsontext.decode(line)
            except ValueError:  # the last line may be half written
                continue
            if isinstance(record, dict):
                yield record


def read_on(path: str, offset: int) -> Iterator[tuple[Json, int]]:
    """Yield each whole record after the offset, with the offset of the next. A bad one is empty."""
    if (status := file_status(path)) is None or status.st_size == offset:
        return
    with suppress(OSError), open(path, "rb") as file:
        # A file that has shrunk was rewritten.
        file.seek(max(offset if offset < status.st_size else 0, status.st_size - _RECALLED_BYTES))
        while (line := file.readline(_RECALLED_BYTES)).endswith(b"\n"):
            record = None
            with suppress(ValueError):
                record = jsontext.decode(line)
            yield record if isinstance(record, dict) else {}, file.tell()


def recalled(kind: EventKind, said: Said, tool_id: str = "") -> list[Event]:
    """Build the result of `Adapter.recall`."""
    return [Event(kind, "", tool_id=checksum(text(tool_id)), said=said)]


def until_changed(read: Callable[[str], T]) -> Callable[[str], T]:
    """Cache a reader's result until its file changes, since the hub calls it every 2 s."""

    @lru_cache(maxsize=128)
    def read_version(path: str, version: object) -> T:
        return read(path)

    def cached(path: str) -> T:
        status = file_status(path)
        return read_version(path, status and (status.st_mtime_ns, status.st_size))

    return cached


def file_status(path: str) -> os.stat_result | None:
    """Return the status of a regular file, else None: opening a pipe could block for ever."""
    if IS_REMOTE.get():
        return None
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def written_at(record: Json) -> float:
    """Return the record's `timestamp` or `time` in seconds, or 0 if it has neither."""
    with suppress(KeyError, TypeError, ValueError, OverflowError, OSError):
        return datetime.fromisoformat(record["timestamp"]).timestamp()
    return epoch_milliseconds(record.get("time"))


def _lines_backwards(path: str) -> Iterator[bytes]:
    if (status := file_status(path)) is None:
        return
    end, limit, size, rest = status.st_size, max(0, status.st_size - MAX_BYTES), _BLOCK, b""
    with suppress(OSError), open(path, "rb") as file:
        while end > limit:
            start = file.seek(max(limit, end - size))
            rest, *lines = (file.read(end - start) + rest).split(b"\n")
            yield from reversed(lines)
            end, size = start, size * 2
        if limit == 0:
            yield rest
