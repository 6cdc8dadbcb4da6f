"""Which of the sessions' requests and endings are pushed to a user who is away, and when."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from chillbi.rules.sessions.activity import LONG_TURN_SECONDS, NEWS_SECONDS, Activity
from chillbi.rules.sessions.session import Life, Session, activity_of

STALE_SECONDS = 60 * 60  # an ending that could not be sent for this long is no longer news
_FOLLOWED_DRIFT_SECONDS = 5  # a followed session's times are worked out anew at each connection


class PushKind(StrEnum):
    NEEDS_YOU = auto()
    QUESTION = auto()  # its turn has ended with one
    FAILED = auto()
    DONE = auto()


class Occurrence(NamedTuple):
    """One request, or one turn's end."""

    session_id: str
    project: str
    label: str
    kind: PushKind
    at: float
    identity: float  # a time that tells it from the session's other occurrences
    turn_began: float


def pending(
    sessions: Mapping[str, Session], handled: Mapping[str, float], since: float
) -> list[Occurrence]:
    """Return the open requests and the endings after `since`, oldest first.

    `handled` has, by session, the `identity` of the last one that was sent or dropped.
    """
    found = []
    for name, session in sessions.items():
        if (kind := _kind_of(session)) is None:
            continue
        identity = at = session["changed_at"]
        began = session["turn_began"].time if session["turn_began"] else at
        if kind != PushKind.NEEDS_YOU and not session["host"]:
            identity = began  # a compaction dates the same ending anew
        drift = _FOLLOWED_DRIFT_SECONDS if session["host"] else 0
        is_handled = name in handled and abs(handled[name] - identity) <= drift
        if not is_handled and (kind == PushKind.NEEDS_YOU or at >= since):
            whose = name, session["project"], session["label"]
            found.append(Occurrence(*whose, kind, at, identity, began))
    return sorted(found, key=lambda each: each.at)


def is_due(occurrence: Occurrence, now: float, idle: float | None, after: float) -> bool:
    """Return whether the user is away. With no idle time, go by how long it has gone unanswered."""
    if idle is None:
        return now - occurrence.at >= after
    # The desktop does not see a prompt that was typed over SSH.
    return min(idle, abs(now - occurrence.turn_began)) >= after


def was_seen(occurrence: Occurrence, now: float, idle: float | None) -> bool:
    """Return whether the user has been at the machine well after this ending."""
    is_ending = occurrence.kind != PushKind.NEEDS_YOU
    return is_ending and idle is not None and now - idle > occurrence.at + NEWS_SECONDS


def _kind_of(session: Session) -> PushKind | None:
    activity = activity_of(session)
    if session["life"] == Life.ENDED:
        return None
    if activity == Activity.NEEDS_YOU:
        return PushKind.NEEDS_YOU
    if session["background"] or activity not in (Activity.DONE, Activity.FAILED):
        return None
    if activity == Activity.FAILED:
        return PushKind.FAILED
    if session["ends_in_question"]:
        return PushKind.QUESTION
    return PushKind.DONE if (session["turn_seconds"] or 0) > LONG_TURN_SECONDS else None
