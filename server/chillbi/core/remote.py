"""Reading a line of another machine's `chillbi status --watch --json`. None of it is trusted."""

from chillbi import jsontext
from chillbi.agents.hook_format import percent, text
from chillbi.core import runs
from chillbi.errors import Refusal, quoted
from chillbi.rules.sessions.remote import Far
from chillbi.rules.sessions.session import WORK
from chillbi.rules.sessions.tracking import MAX_SESSIONS, URGENCY

MAX_LINE_BYTES = 256 * 1024
_MAX_SECONDS = 10**8


def read_line(line: bytes) -> list[Far]:
    """The machine's own sessions. Those that it follows itself are left out, so no loop forms."""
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
    if len(rows) > MAX_SESSIONS:
        raise Refusal(f"it has over {MAX_SESSIONS} sessions")
    return [_session(row) for row in rows if not (isinstance(row, dict) and row.get("host"))]


def _session(row: object) -> Far:
    if not isinstance(row, dict) or not text(row.get("id")) or not text(row.get("activity")):
        raise Refusal("a session needs an `id` and an `activity`, as text")
    project, agent = text(row.get("project"), 40), text(row.get("agent"), 20)
    activity = row["activity"] if row["activity"] in URGENCY else "idle"  # from a later release
    died = row.get("died") is True and activity == "failed"
    return Far(
        id=text(row["id"]),
        project=project,
        activity=activity,
        seconds=_count(row.get("seconds"), _MAX_SECONDS) or 0,
        agent=agent,
        agent_name=text(row.get("agent_name"), 20) or agent,
        label=text(row.get("label")) or project,
        tool=text(row.get("tool")),
        work=row["work"] if row.get("work") in WORK else "",
        subagents=_count(row.get("subagents"), 32) or 0,
        waiting_for=text(row.get("waiting_for")),
        background=row.get("background") is True,
        turn_seconds=_count(row.get("turn_seconds"), _MAX_SECONDS),
        died=died,
        context_percent=percent(row.get("context_percent")),
        kept=died or agent == runs.AGENT,
    )


def _count(value: object, most: int) -> int | None:
    return int(min(most, max(0, value))) if isinstance(value, int | float) else None
