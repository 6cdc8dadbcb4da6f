"""All the sessions together: applying their events, giving them slots, and forgetting them."""

from collections.abc import Callable
from typing import NamedTuple, TypedDict

from chillbi.machine import ProcessId
from chillbi.rules.sessions import transitions, turns
from chillbi.rules.sessions.activity import FINISHED, IN_TURN, Activity
from chillbi.rules.sessions.events import STARTS, TOOL_ENDS, Event, EventKind, Observation, Quota
from chillbi.rules.sessions.session import Life, Session, activity_of, new_session
from chillbi.rules.sessions.transitions import (
    CHECKPOINT_SECONDS,
    Moment,
    Phase,
    Transition,
    phase_of,
)

MAX_SESSIONS = 100
SILENT_SECONDS = 12 * 60 * 60  # ends a session whose process cannot be watched
ENDED_SECONDS = 60
LINK_SECONDS = 50  # ends a followed session; its machine reports every 20 s
CLEAR_SECONDS = 5  # a session that starts this near to another's end may be its successor
_EVICTION_ORDER: tuple[Phase, ...] = (Life.ENDED, Activity.IDLE, *FINISHED, Life.DIED, *IN_TURN)


class Agents(TypedDict):
    """All that is stored of the user's agents."""

    sessions: dict[str, Session]
    failing_tests: list[str]  # each test's hash and project
    suggested_break: bool
    reported: dict[str, float]  # by agent, when it was last heard from
    quota: dict[str, list[Quota]]  # by agent


class Effects(NamedTuple):
    """What an event means for the game."""

    is_call: bool = False
    winced: bool = False
    turned_green: bool = False
    suggests_break: bool = False


def new_agents() -> Agents:
    return Agents(sessions={}, failing_tests=[], suggested_break=False, reported={}, quota={})


def apply_event(
    agents: Agents, event: Event, now: Moment, *, stressed: bool
) -> tuple[Effects, list[Transition]]:
    session = agents["sessions"].get(event.session_id)
    if session is None:
        session = agents["sessions"][event.session_id] = new_session(event.project, now.time)
    if session["life"] in (Life.ENDED, Life.DIED) and event.kind not in STARTS:
        return Effects(), []
    before, was_between_turns = phase_of(session), _compacts_between_turns(session)
    is_tool = event.kind == EventKind.TOOL_START or event.kind in TOOL_ENDS
    is_new_tool = is_tool and event.tool_id not in session["past_tools"]
    # A call is counted when its tool starts, or when it ends if that event came first. Chillbi's
    # own tools count themselves, and every agent puts the server's name in their names.
    is_open = turns.tool_key(session, event) in session["tools"]
    is_call = is_new_tool and not is_open and "chillbi" not in event.tool
    failed = is_new_tool and event.kind == EventKind.TOOL_FAILURE and not event.interrupted
    passed = is_new_tool and event.kind == EventKind.TOOL_END

    if session["life"] == Life.DIED:
        session["life"] = Life.LIVE
    turns.apply(session, event)
    # After a long silence, a prompt shows that the last turn ended and nothing reported it.
    until = session["seen_at"] + CHECKPOINT_SECONDS if event.kind in STARTS else None
    made = transitions.record(event.session_id, session, before, now, until)
    made = [each._replace(is_return=was_between_turns) for each in made]
    session["seen_at"] = now.time

    test = f"{event.test_hash} {session['project']}"  # each project has tests of its own
    turned_green = passed and test in agents["failing_tests"]
    if event.test_hash and (passed or failed):
        others = [other for other in agents["failing_tests"] if other != test]
        agents["failing_tests"] = [*others, test][-turns.REMEMBERED :] if failed else others

    has_finished = phase_of(session) == Activity.DONE != before
    suggests = stressed and has_finished and not agents["suggested_break"]
    agents["suggested_break"] = stressed and (suggests or agents["suggested_break"])
    return Effects(is_call, failed, turned_green, suggests), made


def apply_observation(
    agents: Agents, session_id: str, seen: Observation, now: Moment
) -> list[Transition]:
    session = agents["sessions"][session_id]
    before, was_between_turns = phase_of(session), _compacts_between_turns(session)
    turns.apply_status(session, seen.status)
    for event in seen.events:
        turns.apply(session, event)
    if seen.granted in session["requests"]:
        session["requests"].remove(seen.granted)
    if seen.ends_in_question is not None and session["base_activity"] == Activity.DONE:
        session["ends_in_question"] = seen.ends_in_question
    session["title"] = seen.title or session["title"]
    note_usage(agents, session["agent_id"], session_id, seen)
    if phase_of(session) == before:
        return []
    made = transitions.record(session_id, session, before, now, seen.at or None)
    return [each._replace(is_return=was_between_turns) for each in made]


def note_usage(agents: Agents, agent_id: str, session_id: str, seen: Observation) -> None:
    """Store how full the session's context is, and how much of the agent's quota is used."""
    if seen.context_percent is not None and session_id in agents["sessions"]:
        agents["sessions"][session_id]["context_percent"] = seen.context_percent
    if seen.quota:
        agents["quota"][agent_id] = list(seen.quota)


def apply_answer(agents: Agents, request: Event, now: Moment, *, allowed: bool) -> list[Transition]:
    """Record that the user answered this request from the pet."""
    if (session := agents["sessions"].get(request.session_id)) is None:
        return []
    before = phase_of(session)
    turns.answer(session, request, allowed=allowed)
    return transitions.record(request.session_id, session, before, now)


def dismiss(agents: Agents, session_id: str | None) -> None:
    """Clear a session's `done` or `failed`, which the user has seen. None clears them all."""
    for name, session in agents["sessions"].items():
        if session_id in (None, name) and activity_of(session) in FINISHED:
            session["base_activity"], session["ends_in_question"] = Activity.IDLE, False
            if session["life"] != Life.LIVE:
                session["life"] = Life.ENDED


def prune(
    agents: Agents, now: float, is_alive: Callable[[ProcessId], bool], exists: Callable[[str], bool]
) -> list[Transition]:
    """Forget the sessions that are over. One whose process vanished in a turn stays, as `died`."""
    made = []
    for name, session in list(agents["sessions"].items()):
        before, silence = phase_of(session), now - session["seen_at"]
        if session["life"] == Life.ENDED:
            if abs(now - max(session["seen_at"], session["changed_at"])) >= ENDED_SECONDS:
                del agents["sessions"][name]
            continue
        is_gone = session["process"] is not None and not is_alive(session["process"])
        has_quit = is_gone and session["had_status_file"] and not exists(session["status_file"])
        has_news = not session["host"] and (before in IN_TURN or session["life"] == Life.EXITED)
        if is_gone and has_news and not has_quit:
            session["process"] = None
            if before in IN_TURN:
                turns.stop(session, Activity.FAILED)
                session["life"] = Life.DIED
        elif is_gone or silence >= _allowed_silence(session):
            session["life"] = Life.ENDED
            del agents["sessions"][name]
        if phase_of(session) != before:
            # The time of its exit is not known, so its time counts up to its last event.
            made += transitions.record(name, session, before, Moment(now), session["seen_at"])
    return made + enforce_cap(agents, now)


def enforce_cap(agents: Agents, now: float) -> list[Transition]:
    """Drop the sessions over the cap: the least important first, then the longest silent."""
    sessions, made = agents["sessions"], []

    def importance(name: str) -> tuple[int, float]:
        return _EVICTION_ORDER.index(phase_of(sessions[name])), sessions[name]["seen_at"]

    while len(sessions) > MAX_SESSIONS:
        name = min(sessions, key=importance)
        session = sessions.pop(name)
        before, session["life"] = phase_of(session), Life.ENDED
        made += transitions.record(name, session, before, Moment(now), session["seen_at"])
    return made


def assign_slot(agents: Agents, session_id: str) -> None:
    """Give a session its badge's place. One that replaces another in its process inherits it."""
    sessions = agents["sessions"]
    session = sessions[session_id]
    if session["slot"] is None:
        taken = {other["slot"] for other in sessions.values()}
        session["slot"] = next(slot for slot in range(len(taken) + 1) if slot not in taken)
    # Most agents end the old session first, and some start the new one first.
    for other in sorted(sessions.values(), key=lambda each: -each["changed_at"]):
        old, new = (session, other) if session["life"] == Life.ENDED else (other, session)
        if _is_succeeded_by(old, new):
            old["slot"], new["slot"] = new["slot"], old["slot"]
            new["born_at"] = None
            return


def _is_succeeded_by(old: Session, new: Session) -> bool:
    if old["life"] != Life.ENDED or new["life"] == Life.ENDED or new["born_at"] is None:
        return False
    is_same_process = old["process"] is not None and old["process"] == new["process"]
    gap = new["born_at"] - old["changed_at"]
    # One that had a turn before the other ended only shares the process with it.
    is_neighbour = gap < 0 and new["turn_at"] is not None
    is_near = -CLEAR_SECONDS <= gap <= ENDED_SECONDS
    return is_same_process and is_near and not is_neighbour and not new["host"]


def _compacts_between_turns(session: Session) -> bool:
    is_done = session["base_activity"] == Activity.DONE and not session["subagents"]
    return is_done and session["compacting"]


def _allowed_silence(session: Session) -> float:
    if session["host"]:
        return LINK_SECONDS
    if session["life"] == Life.DIED and session["background"]:
        return ENDED_SECONDS  # a script that kills its agents must not fill the list
    is_unwatched = session["process"] is None and session["life"] == Life.LIVE
    return SILENT_SECONDS if is_unwatched else float("inf")
