"""`chillbi hook`: one event as JSON on stdin. It always exits 0, and prints only a decision."""

import json
import os
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from chillbi.host.home import find_home
from chillbi.jsontext import Json
from chillbi.tools.agents import toolset
from chillbi.tools.context import Context

PATIENCE_SECONDS = 2
MAX_BYTES = 32 * 1024 * 1024


def main(argv: list[str]) -> NoReturn:
    if argv in (["-h"], ["--help"]):
        from chillbi.cli.parser import new_parser

        new_parser("hook").parse_args(argv)
    with suppress(BaseException), open(os.devnull, "w", encoding="utf-8") as sys.stderr:
        if payload := _read_event():
            result = toolset.tools["agent_event"].run(Context(find_home()), payload)
            if "hookSpecificOutput" in result.data:
                print(json.dumps(result.data), flush=True)
    os._exit(0)  # the reader may still be blocked on stdin


def _read_event() -> Json | None:
    data = bytearray()

    def read() -> None:
        with suppress(OSError):
            while len(data) < MAX_BYTES and (chunk := os.read(0, 1 << 20)):
                data.extend(chunk)
                # A whole event need not wait for a stdin that never closes.
                if len(data) < 1 << 20 and chunk.rstrip().endswith(b"}") and _parse(data):
                    return

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(PATIENCE_SECONDS)
    return _parse(data)


def _parse(data: bytearray) -> Json | None:
    encoding = "utf-16" if data[:2] == b"\xff\xfe" else "utf-8-sig"
    try:
        event = json.loads(bytes(data).decode(encoding, errors="replace"))
    except (ValueError, RecursionError):
        return None
    return event if isinstance(event, dict) else None
