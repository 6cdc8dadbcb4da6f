"""What a session can be doing, and which of several sessions matters most."""

from enum import StrEnum, auto

NEWS_SECONDS = 30  # after this, `done` and `failed` give way to a busy session
LONG_TURN_SECONDS = 30  # the user has probably looked away from a turn that took longer


class Activity(StrEnum):
    """What a session is doing. The members are in order of urgency."""

    NEEDS_YOU = auto()
    FAILED = auto()
    DONE = auto()
    WORKING = auto()
    THINKING = auto()
    IDLE = auto()


class Work(StrEnum):
    """The kind of a tool."""

    READING = auto()
    EDITING = auto()
    RUNNING = auto()
    TESTING = auto()
    SEARCHING = auto()
    DELEGATING = auto()  # it runs a subagent
    ASKING = auto()  # it needs more of the user than yes or no


class Verdict(StrEnum):
    """What a session's tests say of its work."""

    PASSED = auto()
    FAILED = auto()
    STALE = auto()  # they passed, and code was edited afterwards


class Reason(StrEnum):
    """Why a turn failed."""

    RATE_LIMIT = auto()
    AUTH = auto()
    BILLING = auto()
    CONTEXT = auto()
    SERVER = auto()
    NETWORK = auto()
    OTHER = auto()


BUSY = (Activity.THINKING, Activity.WORKING)
IN_TURN = (*BUSY, Activity.NEEDS_YOU)
FINISHED = (Activity.DONE, Activity.FAILED)
# The kinds that callers see, and that the pet acts out.
SHOWN_WORK = (Work.READING, Work.EDITING, Work.RUNNING, Work.TESTING, Work.SEARCHING)
_RANKS = {activity: rank for rank, activity in enumerate(Activity)}


def urgency(activity: Activity, seconds: float, background: bool = False) -> tuple[float, float]:
    """Return a key that sorts sessions from the one that the pet shows to the least urgent."""
    if activity == Activity.NEEDS_YOU:
        return 0, -seconds  # whoever has waited longest
    rank: float = _RANKS[activity]
    if activity in FINISHED and seconds > NEWS_SECONDS:
        rank = _RANKS[Activity.THINKING] + rank / len(_RANKS)
    return rank + len(_RANKS) * background, seconds
