"""Another machine's sessions, kept beside this one's while `chillbi follow` runs."""

from collections.abc import Sequence
from typing import NamedTuple

from chillbi.machine import ProcessId
from chillbi.rules.sessions import retention, tracking, transitions
from chillbi.rules.sessions.activity import FINISHED, IN_TURN, Activity, Reason, Verdict, Work
from chillbi.rules.sessions.labels import assign_label
from chillbi.rules.sessions.session import (
    MAIN_AGENT,
    Life,
    Moment,
    Session,
    ToolCall,
    activity_of,
    new_session,
)
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import Transition, phase_of


class RemoteSession(NamedTuple):
    """A session as its own machine shows it."""

    id: str
    project: str
    activity: Activity
    seconds: int
    agent_id: str
    agent_name: str
    label: str
    tool: str
    work: Work | None
    subagents: int
    has_question: bool
    background: bool
    turn_seconds: int | None
    life: Life
    context_percent: float | None
    branch: str
    shells: int
    seconds_in_turn: int | None
    tests: Verdict | None
    failing_runs: int
    reason: Reason | None
    resets_at: float | None


class Follower(NamedTuple):
    """The process on this machine that reports another machine's sessions."""

    host: str
    process: ProcessId


def find_dismissed(
    agents: Agents, host: str, shown: list[RemoteSession], known: list[RemoteSession]
) -> list[RemoteSession]:
    """Return the rows that the user has dismissed here. `known` is the previous answer.

    The follower remembers them, because the stored sessions go whenever the connection drops.
    """
    found = {row.id: row for row in known}
    for row in shown:
        if session := agents["sessions"].get(f"{row.id}@{host}"):
            found.pop(row.id, None)
            if row.activity in FINISHED and activity_of(session) == Activity.IDLE:
                found[row.id] = row
    return list(found.values())[-retention.MAX_SESSIONS :]


def mirror(
    agents: Agents,
    follower: Follower,
    rows: list[RemoteSession],
    previous: list[RemoteSession],
    now: Moment,
    dismissed: Sequence[RemoteSession] = (),
) -> list[Transition]:
    """Replace the host's stored sessions with these rows. `previous` is its last report."""
    stored, made = agents["sessions"], []
    wanted = {f"{row.id}@{follower.host}": row for row in rows}
    last = {row.id: row for row in previous}
    for name, session in list(stored.items()):
        if session["host"] == follower.host and name not in wanted:
            before, session["life"] = phase_of(session), Life.ENDED
            made += transitions.record(name, stored.pop(name), before, now, session["seen_at"])
    for name, row in wanted.items():
        is_new = name not in stored
        session = stored.setdefault(name, new_session(row.project, now.time))
        before, is_same = phase_of(session), row.id in last and _continues(last[row.id], row)
        is_renamed = session["title"] != row.label
        _describe(session, follower, row)
        if is_new or is_renamed:
            assign_label(stored, name)
        # A `done` or `failed` that was dismissed here stays dismissed.
        if is_new or not is_same or row.activity in IN_TURN:
            _set_activity(session, row)
        if is_new:  # what it did before the connection is neither announced nor journalled
            session["counted_at"] = now.time
            retention.assign_slot(agents, name)
            if any(old.id == row.id and _continues(old, row) for old in dismissed):
                tracking.dismiss(agents, name)
        else:
            made += transitions.record(name, session, before, now)
        session["seen_at"], in_turn = now.time, row.seconds_in_turn
        session["turn_began"] = None if in_turn is None else Moment(max(0, now.time - in_turn))
        if is_new or not is_same:
            session["counted_at"] = max(session["changed_at"], session["counted_at"])
            session["changed_at"] = max(0, now.time - row.seconds)
            session["turn_seconds"] = row.turn_seconds
    return made + retention.enforce_cap(agents, now.time, follower.host)


def _continues(old: RemoteSession, new: RemoteSession) -> bool:
    """Return whether both rows show one unbroken stretch of an activity."""
    is_alike = (old.activity, old.turn_seconds) == (new.activity, new.turn_seconds)
    return is_alike and old.seconds <= new.seconds


def _describe(session: Session, follower: Follower, row: RemoteSession) -> None:
    session["host"], session["process"] = follower
    session["title"], session["background"] = row.label, row.background
    session["branch"], session["shells"] = row.branch, row.shells
    session["tests"], session["failing_runs"] = row.tests, row.failing_runs
    session["reason"], session["resets_at"] = row.reason, row.resets_at
    if row.agent_id:
        session["agent_id"], session["agent_name"] = row.agent_id, row.agent_name
    if row.context_percent is not None:
        session["context_percent"] = row.context_percent


def _set_activity(session: Session, row: RemoteSession) -> None:
    work = Work.ASKING if row.has_question else row.work
    call = ToolCall(
        subagent_id=MAIN_AGENT, tool=row.tool, work=work, input_hash="", process_time=0, awake=None
    )
    is_open = row.activity in (Activity.WORKING, Activity.NEEDS_YOU)
    session["base_activity"] = Activity.THINKING if is_open else row.activity
    session["tools"] = {"remote": call} if is_open else {}
    session["requests"] = [call] if row.activity == Activity.NEEDS_YOU else []
    session["subagents"] = [str(number) for number in range(row.subagents * is_open)]
    session["ends_in_question"], session["life"] = row.has_question, row.life
