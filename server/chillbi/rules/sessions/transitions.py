"""A session's changes of activity, and how much of its time each one accounts for."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from chillbi.rules.sessions.activity import IN_TURN, Activity
from chillbi.rules.sessions.session import Life, Moment, Session, activity_of

# One silence counts for this long at most: a prompt left overnight is not a day of waiting.
MAX_SILENCE_SECONDS = 2 * 60 * 60
# A long activity is accounted for in parts, so that a crash loses little of it.
CHECKPOINT_SECONDS = 5 * 60

Phase = Activity | Literal[Life.ENDED, Life.DIED]


class Transition(NamedTuple):
    """A change of phase, or a checkpoint within one if `before` and `after` are the same."""

    session_id: str
    agent_id: str
    project: str
    before: Phase
    after: Phase
    at: float
    lasted: float = 0  # the whole time in `before`
    since: float = 0  # the start and length of the part of it that is accounted for here
    seconds: float = 0
    is_return: bool = False  # back to an earlier turn's `done`, after a compaction


def phase_of(session: Session) -> Phase:
    life = session["life"]
    return life if life is Life.ENDED or life is Life.DIED else activity_of(session)


def compacts_between_turns(session: Session) -> bool:
    is_done = session["base_activity"] == Activity.DONE and not session["subagents"]
    return is_done and session["compacting"]


def record(
    session_id: str,
    session: Session,
    before: Phase,
    now: Moment,
    until: float | None = None,
    *,
    was_between_turns: bool = False,
) -> list[Transition]:
    """Date the session's change from `before`, and return it, if there was one.

    `until` is when the earlier phase ended, if that was before now. `was_between_turns` is what
    `compacts_between_turns` said before the change.
    """
    after = phase_of(session)
    was_in_turn = before in IN_TURN and not was_between_turns
    is_in_turn = after in IN_TURN and not compacts_between_turns(session)
    if is_in_turn and not was_in_turn:
        session["turn_began"] = now
    elif was_in_turn and after not in IN_TURN:
        session["turn_seconds"] = session["turn_began"] and now.seconds_since(session["turn_began"])
    since, seconds = _unaccounted(session, now, until)
    if after == before and (after not in IN_TURN or abs(now.time - since) < CHECKPOINT_SECONDS):
        return []
    lasted = max(0, now.time - session["changed_at"])
    if after != before:
        session["changed_at"] = now.time
        if before == Activity.NEEDS_YOU:
            session["answered_at"] = now.time
    session["counted_at"] = now.time
    if now.awake is not None:
        session["counted_awake"] = now.awake
    whose = session_id, session["agent_id"], session["project"]
    return [Transition(*whose, before, after, now.time, lasted, since, seconds, was_between_turns)]


def unfinished(sessions: Mapping[str, Session], now: Moment) -> list[Transition]:
    """Return a checkpoint for each session that is in a turn, without changing any."""
    return [
        Transition(name, s["agent_id"], s["project"], phase, phase, now.time, 0, *span)
        for name, s in sessions.items()
        if (phase := phase_of(s)) in IN_TURN and (span := _unaccounted(s, now))[1]
    ]


def _unaccounted(session: Session, now: Moment, until: float | None = None) -> tuple[float, float]:
    """Return the start and length of the time that no transition has accounted for yet."""
    since = max(session["changed_at"], session["counted_at"])
    limit = max(since, session["seen_at"]) + MAX_SILENCE_SECONDS
    seconds = min(now.time, limit, now.time if until is None else until) - since
    awake = session["counted_awake"]
    if now.awake is not None and awake is not None and now.awake >= awake:  # else it has rebooted
        seconds = min(seconds, now.awake - awake)
    return since, max(0, seconds)
