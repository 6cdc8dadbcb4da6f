"""Which sessions stay in the list, and which slot each one has."""

from collections.abc import Callable, Container

from chillbi.machine import ProcessId
from chillbi.rules.sessions import transitions, turns
from chillbi.rules.sessions.activity import FINISHED, IN_TURN, Activity
from chillbi.rules.sessions.session import (
    ClosedSession,
    Life,
    Moment,
    Session,
)
from chillbi.rules.sessions.tracking import Agents, finish_stopped_turn
from chillbi.rules.sessions.transitions import (
    Phase,
    Transition,
    phase_of,
)

MAX_SESSIONS = 100
SILENT_SECONDS = 12 * 60 * 60  # ends a session whose process cannot be watched
ENDED_SECONDS = 60
LINK_SECONDS = 50  # ends a followed session; its machine reports every 20 s
CLEAR_SECONDS = 5  # a session that starts this near to another's end may be its successor
# A shutdown ends the sessions before it ends Chillbi, so a closed one is remembered for this long.
SHUTDOWN_SECONDS = 120
RESUMABLE_SECONDS = 3 * 24 * 60 * 60  # how long one from before a reboot is listed
MAX_CLOSED = 30
_EVICTION_ORDER: tuple[Phase, ...] = (Life.ENDED, Activity.IDLE, *FINISHED, Life.DIED, *IN_TURN)


def prune(
    agents: Agents,
    now: float,
    is_running: Callable[[ProcessId], bool | None],
    exists: Callable[[str], bool],
    spared: Container[str] = (),
) -> list[Transition]:
    """Forget the sessions that are over. One whose process vanished in a turn stays, as `died`."""
    made = []
    for name, session in list(agents["sessions"].items()):
        if name in spared:
            continue
        before, silence = phase_of(session), now - session["seen_at"]
        if session["life"] == Life.ENDED:
            if abs(now - max(session["seen_at"], session["changed_at"])) >= ENDED_SECONDS:
                del agents["sessions"][name]
            continue
        is_alive = is_running(session["process"]) if session["process"] else None
        has_gone = is_alive is False
        if has_gone and before == Activity.THINKING:  # a script's agent exits after its turn
            made += finish_stopped_turn(name, session)
            before = phase_of(session)
        has_quit = has_gone and session["had_status_file"] and not exists(session["status_file"])
        has_news = not session["host"] and (before in IN_TURN or session["life"] == Life.EXITED)
        if has_gone:
            remember_closed(agents, name, now)
        if has_gone and has_news and not has_quit:
            session["process"] = None
            if before in IN_TURN:
                turns.stop(session, Activity.FAILED)
                session["life"] = Life.DIED
        elif has_gone or silence >= _allowed_silence(session, is_alive is True):
            session["life"] = Life.ENDED
            del agents["sessions"][name]
        if phase_of(session) != before:
            # The time of its exit is not known, so its time counts up to its last event.
            made += transitions.record(name, session, before, Moment(now), session["seen_at"])
    return made + enforce_cap(agents, now)


def remember_closed(agents: Agents, session_id: str, now: float) -> None:
    """Remember a session that has just closed, in case a shutdown closed it."""
    session = agents["sessions"][session_id]
    has_history = session["turn_began"] is not None and not session["background"]
    if session["folder"] and session["process"] and has_history:
        agents["closed"][session_id] = ClosedSession(
            agent_id=session["agent_id"],
            agent_name=session["agent_name"],
            label=session["label"],
            folder=session["folder"],
            process=session["process"],
            is_listed=False,
            at=now,
        )
        agents["closed"] = dict(list(agents["closed"].items())[-MAX_CLOSED:])


def forget_unlisted(agents: Agents) -> None:
    """Forget the sessions that closed with no pet open to see whether a shutdown followed."""
    agents["closed"] = {name: each for name, each in agents["closed"].items() if each["is_listed"]}


def review_closed(
    agents: Agents, now: float, is_of_earlier_boot: Callable[[ProcessId], bool]
) -> None:
    """List the closed sessions that a reboot followed, and forget those that none did."""
    for name, closed in list(agents["closed"].items()):
        if not closed["is_listed"] and is_of_earlier_boot(closed["process"]):
            closed["is_listed"], closed["at"] = True, now
            if name in agents["sessions"] and agents["sessions"][name]["life"] != Life.LIVE:
                del agents["sessions"][name]  # it did not fail, though it died in a turn
        kept_for = RESUMABLE_SECONDS if closed["is_listed"] else SHUTDOWN_SECONDS
        if abs(now - closed["at"]) >= kept_for:
            del agents["closed"][name]


def enforce_cap(agents: Agents, now: float, host: str | None = None) -> list[Transition]:
    """Drop one machine's sessions over its cap, the least important and longest silent first."""
    sessions, made = agents["sessions"], []

    def importance(name: str) -> tuple[int, float]:
        return _EVICTION_ORDER.index(phase_of(sessions[name])), sessions[name]["seen_at"]

    names = [name for name, session in sessions.items() if session["host"] == host]
    if len(names) > MAX_SESSIONS:
        for name in sorted(names, key=importance)[:-MAX_SESSIONS]:
            session = sessions.pop(name)
            before, session["life"] = phase_of(session), Life.ENDED
            made += transitions.record(name, session, before, Moment(now), session["seen_at"])
    return made


def assign_slot(agents: Agents, session_id: str) -> Session | None:
    """Give a session its badge's place. One that replaces another in its process inherits it.

    Return the session that this one has replaced, if any.
    """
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
            return old if new is session else None
    return None


def _is_succeeded_by(old: Session, new: Session) -> bool:
    if old["life"] != Life.ENDED or new["life"] == Life.ENDED or new["born_at"] is None:
        return False
    is_same_process = old["process"] is not None and old["process"] == new["process"]
    gap = new["born_at"] - old["changed_at"]
    # One that had a turn before the other ended only shares the process with it.
    is_neighbour = gap < 0 and new["turn_began"] is not None
    is_near = -CLEAR_SECONDS <= gap <= ENDED_SECONDS
    return is_same_process and is_near and not is_neighbour and not new["host"]


def _allowed_silence(session: Session, is_watched: bool) -> float:
    if session["host"]:
        return LINK_SECONDS
    if session["life"] == Life.DIED and session["background"]:
        return ENDED_SECONDS  # a script that kills its agents must not fill the list
    is_unwatched = not is_watched and session["life"] == Life.LIVE
    return SILENT_SECONDS if is_unwatched else float("inf")
