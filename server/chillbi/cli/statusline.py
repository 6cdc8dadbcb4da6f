"""`chillbi statusline`: the pet's line for an agent's status bar, whose input feeds the gauges."""

import sys
from contextlib import suppress

from chillbi.agents import DEFAULT, find_adapter
from chillbi.agents.payload import read_payload
from chillbi.console.arguments import new_parser
from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.errors import Refusal
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.activity import Activity
from chillbi.summaries import status_line
from chillbi.system.home import find_home
from chillbi.wire.snapshot import AgentsView


def main(argv: list[str]) -> int:
    new_parser("statusline").parse_args(argv)
    ctx, adapter = Context(find_home()), find_adapter(DEFAULT)
    payload = None
    with suppress(Refusal):
        payload = None if sys.stdin is None or sys.stdin.isatty() else read_payload()
    name, figures = "", []
    if payload and adapter.read_statusline:
        name, seen = adapter.read_statusline(payload)
        with suppress(Refusal), ctx.change(activity=False, timeout=0.5) as change:
            tracking.note_usage(change.agents, adapter.id, name, seen)
        if seen.context_percent is not None:
            figures.append(f"context {seen.context_percent:.0f}%")
        figures += [f"{quota['window']} {quota['used_percent']:.0f}%" for quota in seen.quota]
    state = read_snapshot(ctx)
    # The agent already shows its own activity, so name only the other sessions that wait.
    sessions, state = state.agents.sessions, state._replace(agents=AgentsView())
    others = [s.label for s in sessions if s.activity == Activity.NEEDS_YOU and s.id != name]
    calls = [f"waiting for you: {', '.join(others[:3])}"] if others else []
    print(" | ".join([*calls, status_line(state, ctx.language), *figures]))
    return 0
