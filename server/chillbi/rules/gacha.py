"""The collection, and the pulls that fill it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from chillbi.rules.calls import Counters, new_counters
from chillbi.rules.days import day_of, seconds_until_after, timestamp

if TYPE_CHECKING:
    from random import Random

WEIGHTS = {5: 1, 4: 5, 3: 24, 2: 70}
MAX_ACTIVE_OPTIONS = 3
MAX_NICKNAME = 40
MAX_SLICE_INTERVAL = 10_000
TEST_REWARDS_PER_DAY = 3


class Owned(TypedDict):
    count: int
    nickname: str | None
    first_rolled_at: str | None


class Collection(TypedDict):
    """What must never be lost."""

    revision: int  # rises with each save
    tickets: int
    total_pulls: int
    last_free_pull_date: str | None
    active_character_id: str | None
    active_option_ids: list[str]
    inventory: dict[str, Owned]
    slice_interval: int
    test_reward_date: str | None
    test_rewards: int  # given on that date
    counters: Counters  # as of the last save, so that no crash pays a ticket twice


class Pull(NamedTuple):
    character_id: str
    was_free: bool


def new_collection() -> Collection:
    return Collection(
        revision=0,
        tickets=0,
        total_pulls=0,
        last_free_pull_date=None,
        active_character_id=None,
        active_option_ids=[],
        inventory={},
        slice_interval=10,
        test_reward_date=None,
        test_rewards=0,
        counters=new_counters(),
    )


def next_free_in(collection: Collection, now: float) -> int:
    """Seconds until the free pull; 0 if it is ready. Setting the clock back only adds to it."""
    last = collection["last_free_pull_date"]
    return 0 if last is None else seconds_until_after(last, now)


def pull(
    collection: Collection, rarities: Mapping[str, int], now: float, rng: "Random"
) -> Pull | None:
    """Pay for a character and add it. None if there is nothing to pay with."""
    free = next_free_in(collection, now) == 0
    if free:
        collection["last_free_pull_date"] = day_of(now)
    elif collection["tickets"] > 0:
        collection["tickets"] -= 1
    else:
        return None
    (rarity,) = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
    drawn = rng.choice([name for name, stars in rarities.items() if stars == rarity])
    first = Owned(count=0, nickname=None, first_rolled_at=timestamp(now))
    collection["inventory"].setdefault(drawn, first)["count"] += 1
    collection["total_pulls"] += 1
    collection["active_character_id"] = collection["active_character_id"] or drawn
    return Pull(drawn, free)


def claim_test_reward(collection: Collection, now: float) -> bool:
    """Whether tests that turned green earn a ticket, and if so count it against today's limit."""
    if day_of(now) > (collection["test_reward_date"] or ""):
        collection["test_reward_date"], collection["test_rewards"] = day_of(now), 0
    earned = collection["test_rewards"] < TEST_REWARDS_PER_DAY
    collection["test_rewards"] += earned
    return earned
