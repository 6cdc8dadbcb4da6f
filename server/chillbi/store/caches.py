"""Not parsing, checking or serialising again what has not changed.

Each cache is keyed on the exact bytes that were read, so the files stay the truth. An entry is
never changed, and callers get copies of it: threads can share a cache with no lock.
"""

import marshal
from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from chillbi import jsontext
from chillbi.rules.game.gacha import Collection
from chillbi.rules.game.state import Live
from chillbi.rules.sessions.session import Session
from chillbi.store import formats

T = TypeVar("T", Collection, Session)

_OPENING, _BETWEEN, _CLOSING = b'"sessions":{\n', b",\n", b"\n}}}\n"
_CONTAINERS = (dict, list)


class Parsed(Generic[T]):
    """Stored bytes, and the value that they hold."""

    def __init__(self, data: bytes, value: T) -> None:
        self.data = data
        self.value: T = value
        self.copy: Callable[[], T] = _copier(value)


def _copier(value: Any) -> Callable[[], Any]:
    """Makes deep copies of JSON. They share its strings, so comparing one with it is quick too."""
    parts = value.items() if type(value) is dict else enumerate(value)
    nested = [(key, _copier(part)) for key, part in parts if type(part) in _CONTAINERS]
    if not nested:
        return value.copy  # type: ignore[no-any-return]

    def copy() -> Any:
        fresh = value.copy()
        for key, copy_part in nested:
            fresh[key] = copy_part()
        return fresh

    return copy


class CollectionCache:
    def __init__(self) -> None:
        self._last: Parsed[Collection] | None = None

    def parse(self, data: bytes, name: str) -> Parsed[Collection]:
        last = self._last
        if last is None or last.data != data:
            last = self._last = Parsed(data, formats.parse_collection(data, name))
        return last


class LiveCache:
    """Writes `live.json` with a line for each session, and reads only the lines that are new.

    Each session has a server of its own, so the file as a whole is seldom as this process left it.
    """

    def __init__(self) -> None:
        self._lines: dict[str, Parsed[Session]] = {}
        self._head = b"", b""  # the first line as last written, and its value, packed

    def parse(self, data: bytes, name: str, now: float, lost: list[str]) -> Live:
        start, end = data.find(b"\n") + 1, data.rfind(_CLOSING)
        if data.endswith(_OPENING, 0, start) and data[end:].strip() == _CLOSING.strip():
            try:
                lines = self._lines = self._parse_lines(data, start, end)
            except ValueError:
                pass
            else:
                live = self._parse_head(data[: start - 1], name, now, lost)
                live["agents"]["sessions"] = {key: line.copy() for key, line in lines.items()}
                return live
        return formats.parse_live(data, name, now, lost)

    def serialise(self, live: Live) -> bytes:
        known, agents = self._lines, dict(live["agents"])
        lines = [
            line.data
            if (line := known.get(key)) and line.value == session
            else jsontext.encode({key: session})[1:-1]
            for key, session in live["agents"]["sessions"].items()
        ]
        # The sessions go last, so that the rest is one line.
        rest = dict(live)
        del rest["agents"], agents["sessions"]
        rest["agents"], agents["sessions"] = agents, {}
        head = formats.serialise(cast(Live, rest)).removesuffix(_CLOSING[1:])
        self._head = head, marshal.dumps(rest)
        return b"".join((head, b"\n", _BETWEEN.join(lines), _CLOSING))

    def _parse_head(self, head: bytes, name: str, now: float, lost: list[str]) -> Live:
        written, packed = self._head
        if head == written:
            return cast(Live, marshal.loads(packed))
        return formats.parse_live(head + _CLOSING, name, now, lost)

    def _parse_lines(self, data: bytes, start: int, end: int) -> dict[str, Parsed[Session]]:
        # Sessions keep their order, and comparing a line is cheaper than hashing it.
        parsed, known = {}, iter(self._lines.items())
        while start < end:
            stop = data.index(b"\n", start)
            line, start = data[start : stop - (stop < end)], stop + 1
            if (same := next(known, None)) and same[1].data == line:
                parsed[same[0]] = same[1]
            else:
                ((key, stored),) = jsontext.decode(b"{%s}" % line).items()
                parsed[key] = Parsed(line, formats.parse_session(stored))
        return parsed
