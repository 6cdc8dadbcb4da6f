"""Reading a line of another machine's `chillbi status --watch --json`. None of it is trusted."""

from collections.abc import Iterable
from typing import TypeVar

from chillbi import jsontext
from chillbi.agents.fields import percent, text
from chillbi.core import runs
from chillbi.errors import Refusal, quoted
from chillbi.rules.sessions.activity import FINISHED, SHOWN_WORK, Activity, Reason, Verdict, Work
from chillbi.rules.sessions.remote import RemoteSession
from chillbi.rules.sessions.retention import MAX_SESSIONS
from chillbi.rules.sessions.session import Life
from chillbi.rules.sessions.verdicts import MAX_RUNS

MAX_LINE_BYTES = 1024 * 1024
_MAX_SECONDS = 10**8
_LAST_TIME = 10**10

Member = TypeVar("Member", Activity, Work, Verdict, Reason)


def read_line(line: bytes) -> list[RemoteSession]:
    """Return the machine's own sessions, without those that it follows, so that no loop forms."""
    if len(line) > MAX_LINE_BYTES:
        raise Refusal(f"it is longer than {MAX_LINE_BYTES // 1024} KiB")
    try:
        state = jsontext.decode(line)
    except ValueError:
        raise Refusal(f"it is not JSON: {quoted(line.decode(errors='replace').strip())}") from None
    part = state.get("agents") if isinstance(state, dict) else None
    rows = part.get("sessions") if isinstance(part, dict) else None
    if not isinstance(rows, list):
        raise Refusal("it has no list at `agents.sessions`")
    rows = [row for row in rows if not (isinstance(row, dict) and row.get("host"))]
    if len(rows) > MAX_SESSIONS:
        raise Refusal(f"it has over {MAX_SESSIONS} sessions")
    return [_session(row) for row in rows]


def _session(row: object) -> RemoteSession:
    if not isinstance(row, dict) or not text(row.get("id")) or not text(row.get("activity")):
        raise Refusal("a session needs an `id` and an `activity`, as text")
    project, agent = text(row.get("project"), 40), text(row.get("agent"), 20)
    activity = _member(Activity, row["activity"]) or Activity.IDLE
    died = row.get("died") is True and activity == Activity.FAILED
    has_exited = agent == runs.AGENT and activity in FINISHED
    return RemoteSession(
        id=text(row["id"]),
        project=project,
        activity=activity,
        seconds=_count(row.get("seconds"), _MAX_SECONDS) or 0,
        agent_id=agent,
        agent_name=text(row.get("agent_name"), 20) or agent,
        label=text(row.get("label")) or project,
        tool=text(row.get("tool")),
        work=_member(SHOWN_WORK, row.get("work")),
        subagents=_count(row.get("subagents"), 32) or 0,
        has_question=row.get("waiting_for") == "question",
        background=row.get("background") is True,
        turn_seconds=_count(row.get("turn_seconds"), _MAX_SECONDS),
        life=Life.DIED if died else Life.EXITED if has_exited else Life.LIVE,
        context_percent=percent(row.get("context_percent")),
        branch=text(row.get("branch"), 60),
        shells=_count(row.get("shells"), 256) or 0,
        seconds_in_turn=_count(row.get("seconds_in_turn"), _MAX_SECONDS),
        tests=_member(Verdict, row.get("tests")),
        failing_runs=_count(row.get("failing_runs"), MAX_RUNS) or 0,
        reason=_member(Reason, row.get("reason")),
        resets_at=_count(row.get("resets_at"), _LAST_TIME) or None,
    )


def _member(known: Iterable[Member], value: object) -> Member | None:
    """Return None for a value that only a later release on the other machine knows."""
    return next((member for member in known if member == value), None)


def _count(value: object, most: int) -> int | None:
    return int(min(most, max(0, value))) if isinstance(value, int | float) else None
