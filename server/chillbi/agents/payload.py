"""Reading the JSON object that an agent writes to a hook's stdin."""

import json
import os
import re
import threading
from contextlib import suppress

from chillbi.errors import Refusal
from chillbi.jsontext import Json

PATIENCE_SECONDS = 2  # of silence
MAX_WAITS = 4  # of that length, for input that keeps coming: a hook is ended after 10 s
MAX_BYTES = 32 * 1024 * 1024
_EDGE_BYTES = 1024 * 1024
# A key and its short text. Inside a string a quote is escaped, so a tool's output cannot match.
_FIELD = rb'(?<=[{,\s])"\w{1,40}"\s*:\s*"(?:[^"\\]|\\.){0,4096}"'


class _Reader(threading.Thread):
    """Reads all of stdin, or the agent's write would fail. Past the limit, it keeps the end."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.data, self.tail = bytearray(), b""
        self.size = 0
        self.payload: Json | None = None

    def run(self) -> None:
        with suppress(OSError):
            while self.payload is None and (chunk := os.read(0, 1 << 16)):
                self.size += len(chunk)
                if len(self.data) >= MAX_BYTES:
                    self.tail = self.tail[-(1 << 16) :] + chunk
                    continue
                self.data += chunk
                # The agent may never close stdin.
                if self.size < _EDGE_BYTES and chunk.rstrip().endswith(b"}"):
                    self.payload = _parse(self.data)


def read_payload() -> Json:
    """Return the object on stdin, or the short texts of one that is too large. Raises Refusal."""
    reader = _Reader()
    reader.start()
    for _ in range(MAX_WAITS):
        size = reader.size
        reader.join(PATIENCE_SECONDS)
        if not reader.is_alive() or reader.size == size:
            break
    if reader.size > len(reader.data):
        return _short_texts(reader.data[:_EDGE_BYTES], reader.data[-_EDGE_BYTES:] + reader.tail)
    if (payload := reader.payload or _parse(reader.data)) is None:
        raise Refusal("The hook's input was not a JSON object.")
    return payload


def _short_texts(head: bytearray, tail: bytearray) -> Json:
    """Of a key that comes twice, the one nearer to either end is taken: it is less nested."""
    fields = [*re.findall(_FIELD, tail), *reversed(re.findall(_FIELD, head))]
    return {
        key: value for field in fields for key, value in (_parse(b"{%s}" % field) or {}).items()
    }


def _parse(data: bytes | bytearray) -> Json | None:
    try:
        # A tool's output may hold NaN or broken text, and neither must cost the event.
        payload = json.loads(data.decode(json.detect_encoding(data), "replace").lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None
