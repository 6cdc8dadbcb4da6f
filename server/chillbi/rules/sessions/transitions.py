"""A session's changes of activity, and how much time each one accounts for."""

from collections.abc import Mapping
from typing import NamedTuple

from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions.session import BUSY, Session

# One silence counts for this long at most: a prompt left overnight is no day's waiting.
MAX_SILENCE_SECONDS = 2 * 60 * 60
# A long activity is accounted for in parts, so that a crash loses little of it.
CHECKPOINT_SECONDS = 5 * 60


class Now(NamedTuple):
    time: float
    awake: float | None = None  # on a clock that stops while the machine sleeps


class Transition(NamedTuple):
    """`before` and `after` are activities, `ended` or `died`. In a checkpoint they are the same."""

    session: str
    agent: str
    project: str
    before: str
    after: str
    at: float
    lasted: float = 0  # the whole time in `before`
    since: float = 0  # the start and length of the part of it that is accounted for here
    seconds: float = 0
    is_return: bool = False  # back to an earlier turn's `done`, after a compaction


def phase(session: Session) -> str:
    if session["ended"]:
        return "ended"
    return "died" if session.get("died") else sessions.activity(session)


def unaccounted(session: Session, now: Now, until: float | None = None) -> tuple[float, float]:
    """The start and length of the session's time that no transition has accounted for yet."""
    since = max(session["changed_at"], session.get("counted_at", 0))
    limit = max(since, session["seen_at"]) + MAX_SILENCE_SECONDS
    seconds = min(now.time, limit, now.time if until is None else until) - since
    awake = session.get("counted_awake")
    if now.awake is not None and awake is not None and now.awake >= awake:  # else it has rebooted
        seconds = min(seconds, now.awake - awake)
    return since, max(0, seconds)


def note(
    name: str, session: Session, before: str, now: Now, until: float | None = None
) -> list[Transition]:
    """Date the change from `before`, if there was one. `until` is when it ended, if earlier."""
    after = phase(session)
    since, seconds = unaccounted(session, now, until)
    if after == before and (after not in BUSY or abs(now.time - since) < CHECKPOINT_SECONDS):
        return []
    lasted = max(0, now.time - session["changed_at"])
    if after != before:
        session["changed_at"] = now.time
        if after in BUSY and before not in BUSY:
            session["turn_at"] = now.time
    session["counted_at"] = now.time
    if now.awake is not None:
        session["counted_awake"] = now.awake
    agent, project = session.get("agent", ""), session["project"]
    return [Transition(name, agent, project, before, after, now.time, lasted, since, seconds)]


def unfinished(everyone: Mapping[str, Session], now: Now) -> list[Transition]:
    """A checkpoint of each busy session, with nothing changed."""
    return [
        Transition(name, s.get("agent", ""), s["project"], state, state, now.time, 0, *span)
        for name, s in everyone.items()
        if (state := phase(s)) in BUSY and (span := unaccounted(s, now))[1]
    ]
