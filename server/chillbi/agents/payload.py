"""Reading the JSON object that an agent writes to a hook's stdin."""

import json
import os
import threading
from contextlib import suppress

from chillbi.errors import Refusal
from chillbi.jsontext import Json

PATIENCE_SECONDS = 2
MAX_BYTES = 32 * 1024 * 1024


def read_payload() -> Json:
    """Return the object on stdin, which the agent may never close. Raises Refusal without one."""
    data = bytearray()
    parsed: list[Json] = []

    def read() -> None:
        with suppress(OSError):
            while len(data) < MAX_BYTES and (chunk := os.read(0, 1 << 16)):
                data.extend(chunk)
                may_be_whole = len(data) < 1 << 20 and chunk.rstrip().endswith(b"}")
                if may_be_whole and (payload := _parse(data)):
                    parsed.append(payload)
                    return

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(PATIENCE_SECONDS)
    if (payload := parsed[0] if parsed else _parse(data)) is None:
        raise Refusal("The hook's input was not a JSON object.")
    return payload


def _parse(data: bytearray) -> Json | None:
    try:
        payload = json.loads(data)  # not `jsontext`: a tool's output may hold NaN
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None
