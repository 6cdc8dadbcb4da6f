"""`chillbi hook [--agent ID] [EVENT]`: one event as JSON on stdin.

It always exits 0, whatever its arguments, and prints only what the agent's adapter replies.
The rest of Chillbi is imported inside `_logged`, so that a broken install is logged too.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.system.home import find_home


def main(argv: list[str]) -> NoReturn:
    if argv in (["-h"], ["--help"]):
        _show_help()
    sys.stderr = None  # some agents read it as a denial
    with suppress(BaseException), _logged():
        _run(*_arguments(argv))
    os._exit(0)  # the thread that read stdin may still be blocked


@contextmanager
def _logged() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        from chillbi.store.hook_log import record_failure

        record_failure(find_home(), error)


def _show_help() -> None:
    from chillbi.agents import IDS
    from chillbi.console.arguments import new_parser

    parser = new_parser("hook")
    parser.add_argument("--agent", choices=IDS, help="whose format the event is in")
    parser.add_argument("event", nargs="?", help="the event's name, if its JSON has none")
    parser.parse_args(["--help"])


def _arguments(argv: list[str]) -> tuple[str | None, str | None]:
    """Return the agent and the event's name. argparse would exit 2, which blocks an agent."""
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


def _run(agent_id: str | None, name: str | None) -> None:
    from chillbi.agents import IDS, find_adapter, identify
    from chillbi.agents.payload import read_payload

    payload: Json = {}
    with _logged():
        payload = read_payload()
    if agent_id is None and (agent_id := identify(payload)) is None:
        return
    if agent_id not in IDS:
        raise Refusal(f"--agent must be one of {', '.join(IDS)}.")
    adapter, behavior = find_adapter(agent_id), None
    with _logged():  # the agent gets its reply whatever happens here
        from chillbi.core.context import Context
        from chillbi.core.events import take
        from chillbi.core.permissions import ask_user

        ctx = Context(find_home())
        request = take(ctx, adapter, payload, name) if payload else None
        if request and (wait := ask_user(ctx, adapter, payload, *request)):
            behavior = wait(threading.Event())
    if reply := adapter.reply(payload, behavior):
        print(reply, flush=True)
