"""`chillbi hook [--agent ID] [EVENT]`: one event as JSON on stdin.

It always exits 0, whatever its arguments, and prints only what the agent's adapter replies.
"""

import json
import os
import sys
import threading
from contextlib import suppress
from typing import NoReturn

from chillbi.agents import IDS, find_adapter, identify
from chillbi.jsontext import Json

PATIENCE_SECONDS = 2
MAX_BYTES = 32 * 1024 * 1024


def main(argv: list[str]) -> NoReturn:
    if argv in (["-h"], ["--help"]):
        _show_help()
    sys.stderr = None  # some agents read it as a denial
    with suppress(BaseException):
        agent, name = _arguments(argv)
        payload = read_payload() or {}
        if (agent := identify(payload) if agent is None else agent) in IDS:
            _run(agent, name, payload)
    os._exit(0)  # the reader may still be blocked on stdin


def _show_help() -> None:
    from chillbi.console.arguments import new_parser

    parser = new_parser("hook")
    parser.add_argument("--agent", choices=IDS, help="whose format the event is in")
    parser.add_argument("event", nargs="?", help="the event's name, if its JSON has none")
    parser.parse_args(["--help"])


def _arguments(argv: list[str]) -> tuple[str | None, str | None]:
    """Without argparse, which is slow to import and exits 2: that status blocks an agent."""
    agent = name = None
    words = iter(argv)
    for word in words:
        flag, is_joined, value = word.partition("=")
        if word == ";":  # the rest is for PowerShell, and cmd has passed it on
            break
        if flag == "--agent":
            agent = (value if is_joined else next(words, "")).lower()
        elif not word.startswith("-"):
            name = name or word
    return agent, name


def _run(agent: str, name: str | None, payload: Json) -> None:
    adapter, decision = find_adapter(agent), None
    with suppress(Exception):
        from chillbi.core.context import Context
        from chillbi.core.events import take
        from chillbi.system.home import find_home

        ctx = Context(find_home())
        if payload and (request := take(ctx, adapter, payload, name)):
            from chillbi.core.permissions import ask_user

            if wait := ask_user(ctx, adapter, payload, *request):
                decision = wait(threading.Event())
    if reply := adapter.reply(payload, decision):
        print(reply, flush=True)


def read_payload() -> Json | None:
    """The JSON object on stdin, which may never be closed."""
    data = bytearray()
    parsed: list[Json] = []

    def read() -> None:
        with suppress(OSError):
            while len(data) < MAX_BYTES and (chunk := os.read(0, 1 << 16)):
                data.extend(chunk)
                may_be_whole = len(data) < 1 << 20 and chunk.rstrip().endswith(b"}")
                if may_be_whole and (payload := _parse(data)):
                    parsed.append(payload)
                    break

    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    reader.join(PATIENCE_SECONDS)
    return parsed[0] if parsed else _parse(data)


def _parse(data: bytearray) -> Json | None:
    try:
        payload = json.loads(data)  # not `jsontext`: a tool's output may hold NaN
    except (ValueError, RecursionError):
        return None
    return payload if isinstance(payload, dict) else None
