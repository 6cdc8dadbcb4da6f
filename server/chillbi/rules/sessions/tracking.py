"""Applying an event or an observation to its session, and recording the transitions."""

from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from chillbi.rules.sessions import lateness, tool_calls, transitions, turns, verdicts
from chillbi.rules.sessions.activity import FINISHED, Activity
from chillbi.rules.sessions.events import (
    STARTS,
    TOOL_ENDS,
    Event,
    EventKind,
    Observation,
    Quota,
    Status,
)
from chillbi.rules.sessions.labels import assign_label
from chillbi.rules.sessions.session import (
    ClosedSession,
    Life,
    Moment,
    Session,
    activity_of,
    has_stopped,
    last_seen,
    new_session,
)
from chillbi.rules.sessions.transitions import (
    CHECKPOINT_SECONDS,
    Transition,
    compacts_between_turns,
    phase_of,
)

# A client is idle for a moment before it takes a queued prompt, and for up to a second before it
# reads an agent's message. So a stopped turn is over only once it has been idle for this long.
SETTLE_SECONDS, SETTLE_WITH_AGENTS_SECONDS = 0.25, 3
CONFIRM_SECONDS = 2  # a client confirms a stop within this, unless another hook is slow


class Agents(TypedDict):
    """All that is stored of the user's agents."""

    sessions: dict[str, Session]
    closed: dict[str, ClosedSession]
    failing_tests: list[str]  # each test's hash and project
    suggested_break: bool
    reported: dict[str, float]  # by agent, when it was last heard from
    quota: dict[str, list[Quota]]  # by agent


class Effects(NamedTuple):
    """What an event means for the game."""

    is_call: bool = False
    winced: bool = False
    turned_green: bool = False


def new_agents() -> Agents:
    return Agents(
        sessions={}, closed={}, failing_tests=[], suggested_break=False, reported={}, quota={}
    )


def apply_event(agents: Agents, event: Event, now: Moment) -> tuple[Effects, list[Transition]]:
    name = event.session_id
    session = agents["sessions"].setdefault(name, new_session(event.project, now.time))
    is_outdated = lateness.is_outdated(session, event)
    if session["life"] == Life.ENDED and (is_outdated or event.kind not in STARTS):
        return Effects(), []
    effects = _tool_effects(agents, session, event)
    verdicts.note(session, event)
    if is_outdated:
        lateness.note_outdated(session, event)
        lateness.time_overtaken_turn(session, event)
        return effects, []
    return effects, _advance(name, session, event, now)


def _advance(name: str, session: Session, event: Event, now: Moment) -> list[Transition]:
    """Apply one event to its session, with what it implies of the events that were missed."""
    made = []
    if session["life"] == Life.DIED:
        began = session["turn_began"]
        turns.revive(session)
        made += transitions.record(name, session, Life.DIED, now)
        session["turn_began"] = now if event.kind in STARTS else began
    elif _says_nothing(session, event):
        turns.apply(session, event)
        return []

    begins_turn = turns.begins_turn(session, event)
    goes_on = event.resumed_by is not None or activity_of(session) == Activity.WORKING
    # A prompt that waited in a queue was reported as it was typed, and began at the last stop.
    prompted = last_seen(session) if session["is_stopping"] else now
    if event.kind == EventKind.SESSION_END or (begins_turn and not goes_on):
        made += finish_stopped_turn(name, session)
    if begins_turn and event.kind != EventKind.PROMPT:
        if phase_of(session) in FINISHED:
            prompt = event._replace(kind=EventKind.PROMPT)
            made += _apply_and_record(name, session, prompt, prompted)
        session["turn_id"] = event.turn_id  # so its prompt changes nothing if it comes later

    began = session["shell_turns"].get(event.resumed_by or "", session["turn_began"])
    made += _apply_and_record(name, session, event, now)
    if event.resumed_by is not None and began:  # it is the same piece of work
        session["turn_began"] = began
        session["shells"] = min(
            session["shells"], len(session["shell_turns"].keys() - {event.resumed_by})
        )
    return made


def _says_nothing(session: Session, event: Event) -> bool:
    """Return whether the event must leave `seen_at` alone, or it would mask the client's files."""
    if event.kind == EventKind.SUBAGENT_END:  # clients also report the end of their own helpers
        calls = (*session["tools"].values(), *session["requests"])
        return event.subagent_id not in (*session["subagents"], *(c["subagent_id"] for c in calls))
    return event.kind == EventKind.ALIVE


def _apply_and_record(name: str, session: Session, event: Event, now: Moment) -> list[Transition]:
    before, was_between = phase_of(session), compacts_between_turns(session)
    # After a long silence, a prompt shows that the last turn ended and nothing reported it.
    until = session["seen_at"] + CHECKPOINT_SECONDS if event.kind in STARTS else None
    turns.apply(session, event)
    made = transitions.record(name, session, before, now, until, was_between_turns=was_between)
    session["seen_at"] = now.time
    if not lateness.is_before(now.awake, session["seen_awake"]):
        session["seen_awake"] = now.awake
    return made


def finish_stopped_turn(name: str, session: Session) -> list[Transition]:
    """Finish a turn whose end nobody saw confirmed, as of the session's last event."""
    if not session["is_stopping"]:
        return []
    before = phase_of(session)
    turns.confirm_stop(session)
    return transitions.record(name, session, before, last_seen(session))


def _tool_effects(agents: Agents, session: Session, event: Event) -> Effects:
    is_tool = event.kind == EventKind.TOOL_START or event.kind in TOOL_ENDS
    if not is_tool or event.tool_id in session["past_tools"]:
        return Effects()
    # A call counts as its tool opens, or as it ends if that was heard first. The pet's own
    # tools count themselves, and every agent puts the server's name in theirs.
    is_call = tool_calls.is_new_tool(session, event) and "chillbi" not in event.tool
    failed = event.kind == EventKind.TOOL_FAILURE and not event.interrupted
    passed = verdicts.result_of(event)
    test = f"{event.test_hash} {session['project']}"  # each project has tests of its own
    turned_green = bool(passed) and test in agents["failing_tests"]
    if passed is not None:
        others = [other for other in agents["failing_tests"] if other != test]
        agents["failing_tests"] = others if passed else [*others, test][-lateness.REMEMBERED :]
    return Effects(is_call, failed, turned_green)


def apply_observation(
    agents: Agents, session_id: str, seen: Observation, now: Moment
) -> list[Transition]:
    session = agents["sessions"][session_id]
    before, was_between = phase_of(session), compacts_between_turns(session)
    if session["is_stopping"] and seen.status == Status.IDLE:
        needed = SETTLE_WITH_AGENTS_SECONDS if session["may_be_woken"] else SETTLE_SECONDS
        if abs(now.time - max(session["seen_at"], seen.at)) < needed:
            seen = seen._replace(status=None)
    has_ended = seen.status in (Status.IDLE, Status.SILENT) or any(
        event.kind == EventKind.TURN_END for event in seen.events
    )
    if session["is_stopping"] and has_ended:  # it is dated when it ended, however late it is seen
        ended_at = 0 if seen.status == Status.SILENT else min(now.time, seen.at)
        now = last_seen(session).plus(max(0, ended_at - session["seen_at"]))
    turns.apply_status(session, seen.status)
    if seen.shells_ended:
        session["shells"] = 0
    for event in seen.events:
        turns.apply(session, event)
    if seen.failure and session["base_activity"] == Activity.FAILED:
        session["reason"], session["resets_at"] = seen.failure
    if seen.granted in session["requests"]:
        session["requests"].remove(seen.granted)
    if seen.ends_in_question is not None and session["base_activity"] == Activity.DONE:
        session["ends_in_question"] = seen.ends_in_question
    if seen.title and seen.title != session["title"]:
        session["title"] = seen.title
        assign_label(agents["sessions"], session_id)
    note_usage(agents, session["agent_id"], session_id, seen)
    if phase_of(session) == before:
        return []
    until = seen.at or None
    return transitions.record(
        session_id, session, before, now, until, was_between_turns=was_between
    )


def is_about_to_end(session: Session, now: float) -> bool:
    """Return whether the session has stopped so recently that its client may confirm it at once."""
    return has_stopped(session) and 0 <= now - session["seen_at"] < CONFIRM_SECONDS


def suggests_break(agents: Agents, made: Iterable[Transition], *, stressed: bool) -> bool:
    """Return whether to suggest a break: when a turn ends under stress, and once until it falls."""
    has_finished = any(each.after == Activity.DONE != each.before for each in made)
    suggests = stressed and has_finished and not agents["suggested_break"]
    agents["suggested_break"] = stressed and (suggests or agents["suggested_break"])
    return suggests


def note_usage(agents: Agents, agent_id: str, session_id: str, seen: Observation) -> None:
    """Store how full the session's context is, and how much of the agent's quota is used."""
    if seen.context_percent is not None and session_id in agents["sessions"]:
        agents["sessions"][session_id]["context_percent"] = seen.context_percent
    if seen.quota:
        agents["quota"][agent_id] = list(seen.quota)


def dismiss(agents: Agents, session_id: str | None) -> None:
    """Clear a session's `done` or `failed`, which the user has seen. None clears them all.

    A session from before a reboot is cleared only by its id.
    """
    agents["closed"].pop(session_id or "", None)
    for name, session in agents["sessions"].items():
        if session_id in (None, name) and activity_of(session) in FINISHED:
            session["base_activity"], session["ends_in_question"] = Activity.IDLE, False
            if session["life"] != Life.LIVE:
                session["life"] = Life.ENDED
