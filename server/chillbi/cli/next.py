"""`chillbi next`: go to the most urgent session's terminal, and on to the next when repeated."""

from contextlib import suppress

from chillbi import jsontext, terminals
from chillbi.cli.call import run_tool
from chillbi.console.arguments import new_parser
from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.errors import Refusal
from chillbi.rules.sessions.activity import FINISHED, Activity, urgency
from chillbi.system import files
from chillbi.system.home import find_home
from chillbi.wire.messages import Visited
from chillbi.wire.snapshot import SessionRow

ROUND_FILE = "next.json"
REPEAT_SECONDS = 15  # after a longer pause, the most urgent comes first again


def main(argv: list[str]) -> int:
    new_parser("next").parse_args(argv)
    print(go_to_next(Context(find_home())))
    return 0


def go_to_next(ctx: Context) -> str:
    agents = read_snapshot(ctx).agents
    sessions = list(filter(_is_worth_a_visit, agents.sessions))
    if not sessions:
        return "No agent session is open."
    sessions.sort(key=lambda s: (urgency(s.activity, s.seconds), s.id != agents.focus, s.slot))
    session = _choose_next(ctx, sessions)
    name = session.label
    visit = terminals.visit(session)
    # When bound to a key, this command has no terminal, so the pet shows the failure too.
    ctx.hub.publish([Visited(session.id, visit.failure)])
    if not visit.ok:
        raise Refusal(f"{name}: {visit.reason}")
    if session.activity in FINISHED:
        run_tool("dismiss_session", session_id=session.id)
    return f"{name}: {session.activity.replace('_', ' ')}"


def _is_worth_a_visit(session: SessionRow) -> bool:
    if session.died:  # it has no process to find a terminal by
        return False
    return not session.background or session.activity == Activity.NEEDS_YOU


def _choose_next(ctx: Context, sessions: list[SessionRow]) -> SessionRow:
    """Choose the first session not yet tried, else the one tried longest ago, and record it."""
    now, last = ctx.clock.now(), files.read_object(ctx.home / ROUND_FILE)
    at, tried = last.get("at"), last.get("tried")
    is_repeat = isinstance(at, int | float) and 0 <= now - at < REPEAT_SECONDS
    if not (is_repeat and isinstance(tried, list)):
        tried = list(terminals.focused(sessions))  # the user is there already
    turns = {str(each): number for number, each in enumerate(tried)}
    chosen = min(sessions, key=lambda session: turns.get(session.id, -1))
    tried = [each for each in tried if each != chosen.id]
    record = jsontext.encode({"at": now, "tried": [*tried, chosen.id]})
    with suppress(OSError):
        files.write_atomic(ctx.home / ROUND_FILE, record, sync=False)
    return chosen
