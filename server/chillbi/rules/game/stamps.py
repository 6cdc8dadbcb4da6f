"""Stamps, which are achievements earned once. None needs long hours or a streak of days."""

from collections.abc import Iterable, Iterator, Mapping

from chillbi.rules.days import day_of, hour_of
from chillbi.rules.game import crumbs, gacha
from chillbi.rules.game.gacha import Collection
from chillbi.rules.game.shift import HIGH_STRESS
from chillbi.rules.game.state import Today
from chillbi.rules.sessions.activity import BUSY, Activity
from chillbi.rules.sessions.session import Session
from chillbi.rules.sessions.transitions import Transition, phase_of

# In the order of the page that shows them.
STAMPS = (
    *("first_turn", "ten_turns", "red_to_green", "quick_answer", "second_try"),
    *("three_at_once", "good_break", "on_time", "day_off", "week"),
    *("nickname", "dressed_up", "five_stars", "best_friend", "full_cast"),
)
QUICK_SECONDS = 10
ON_TIME_HOURS = range(12, 19)
CAST_TICKETS = 10


def award(collection: Collection, stamp: str, now: float) -> bool:
    """Add the stamp to the collection, and return whether it is new."""
    if is_new := stamp not in collection["stamps"]:
        collection["stamps"][stamp] = day_of(now)
    return is_new


def for_collection(collection: Collection, rarities: Mapping[str, int]) -> Iterator[str]:
    """Yield the stamps whose conditions the collection itself meets."""
    inventory = collection["inventory"]
    if collection["days_together"] >= 7:
        yield "week"
    named = collection["starter_nickname"] or collection.get("pack_nicknames")
    if named or any(owned["nickname"] for owned in inventory.values()):
        yield "nickname"
    if len(collection["active_option_ids"]) >= gacha.MAX_ACTIVE_OPTIONS:
        yield "dressed_up"
    if any(rarities.get(name) == 5 for name in inventory):
        yield "five_stars"
    if crumbs.is_cast_complete(collection, rarities):
        yield "full_cast"


def for_turn(today: Today) -> Iterator[str]:
    yield "first_turn"
    if sum(today["turns"].values()) >= 10:
        yield "ten_turns"
    if today["has_failed"]:
        yield "second_try"


def for_transition(transition: Transition, sessions: Iterable[Session]) -> Iterator[str]:
    if transition.after not in BUSY or transition.before in BUSY:
        return
    if transition.before == Activity.NEEDS_YOU and transition.lasted <= QUICK_SECONDS:
        yield "quick_answer"
    if sum(phase_of(session) in BUSY for session in sessions) >= 3:
        yield "three_at_once"


def for_break(name: str, stress_before: int, now: float) -> Iterator[str]:
    if name == "leave_work" and hour_of(now) in ON_TIME_HOURS:
        yield "on_time"
    if stress_before >= HIGH_STRESS:
        yield "good_break"
