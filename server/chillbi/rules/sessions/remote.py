"""Another machine's sessions, kept beside this one's while a follower runs."""

from collections.abc import Sequence
from typing import NamedTuple

from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions import tracking, transitions
from chillbi.rules.sessions.session import MAIN, Session, Use
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import Now, Transition, phase


class Far(NamedTuple):
    """A session as its own machine shows it."""

    id: str
    project: str
    activity: str
    seconds: int
    agent: str
    agent_name: str
    label: str
    tool: str
    work: str
    subagents: int
    waiting_for: str
    background: bool
    turn_seconds: int | None
    died: bool
    context_percent: float | None
    kept: bool = False  # only its news is left, so it goes when it is dismissed


class Link(NamedTuple):
    host: str
    pid: int  # the follower's, on this machine
    started: float | None


def find_dismissed(everyone: Agents, link: Link, shown: list[Far], known: list[Far]) -> list[Far]:
    """The rows whose news has been dismissed here. `known` is the last answer.

    The follower keeps them: the sessions themselves go whenever the link does.
    """
    found = {row.id: row for row in known}
    for row in shown:
        if session := everyone["sessions"].get(f"{row.id}@{link.host}"):
            found.pop(row.id, None)
            if row.activity in ("done", "failed") and sessions.activity(session) == "idle":
                found[row.id] = row
    return list(found.values())[-tracking.MAX_SESSIONS :]


def mirror(
    everyone: Agents,
    link: Link,
    rows: list[Far],
    previous: list[Far],
    now: Now,
    dismissed: Sequence[Far] = (),
) -> list[Transition]:
    """Make the host's sessions these. `previous` is the report before, if there was one."""
    stored, made = everyone["sessions"], []
    wanted, last = {f"{row.id}@{link.host}": row for row in rows}, {row.id: row for row in previous}
    for name, session in list(stored.items()):
        if session.get("host") == link.host and name not in wanted:
            before, session["ended"] = phase(session), True
            made += transitions.note(name, stored.pop(name), before, now, session["seen_at"])
    for name, row in wanted.items():
        is_new = name not in stored
        session = stored.setdefault(name, sessions.new_session(row.project, now.time))
        before, is_same = phase(session), row.id in last and _continues(last[row.id], row)
        _describe(session, link, row)
        # A `done` or `failed` that was dismissed here stays dismissed.
        if is_new or not is_same or row.activity in sessions.BUSY:
            _set_activity(session, row)
        if is_new:  # what it did before the link came up is no news, and no time of this day's
            session["counted_at"] = now.time
            tracking.assign_slot(everyone, name, now.time)
            if any(old.id == row.id and _continues(old, row) for old in dismissed):
                tracking.dismiss(everyone, name)
        else:
            made += transitions.note(name, session, before, now)
        session["seen_at"] = now.time
        if is_new or not is_same:
            session["counted_at"] = max(session["changed_at"], session.get("counted_at", 0))
            session["changed_at"] = max(0, now.time - row.seconds)
            if row.turn_seconds is not None:
                session["turn_at"] = max(0, session["changed_at"] - row.turn_seconds)
    return made + tracking.enforce_cap(everyone, now.time)


def _continues(old: Far, new: Far) -> bool:
    """Whether both rows show one stretch of an activity."""
    is_alike = (old.activity, old.turn_seconds) == (new.activity, new.turn_seconds)
    return is_alike and old.seconds <= new.seconds


def _describe(session: Session, link: Link, row: Far) -> None:
    session["host"], session["pid"], session["started"] = link
    session["title"], session["background"] = row.label, row.background
    if row.agent:
        session["agent"], session["agent_name"] = row.agent, row.agent_name
    if row.context_percent is not None:
        session["context_percent"] = row.context_percent


def _set_activity(session: Session, row: Far) -> None:
    work = "asking" if row.waiting_for == "question" else row.work
    use = Use(agent=MAIN, tool=row.tool, mark="", process_time=0, work=work)
    is_open = row.activity in ("working", "needs_you")
    session["rest"] = "thinking" if is_open else row.activity
    session["tools"] = {"far": use} if is_open else {}
    session["asks"] = [use] if row.activity == "needs_you" else []
    session["subagents"] = [str(number) for number in range(row.subagents * is_open)]
    session["asked"], session["died"] = row.waiting_for == "question", row.died
    session["ended"], session["kept"] = False, row.kept
