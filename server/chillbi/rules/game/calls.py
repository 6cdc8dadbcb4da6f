"""Counting calls, slicing the pet, and the tickets that both earn."""

from typing import NamedTuple, TypedDict

from chillbi.rules.days import day_of

CALLS_PER_TICKET = 100
SLICES_PER_TICKET = 10


class Counters(TypedDict):
    calls_total: int
    calls_since_slice: int
    slices_total: int
    slices_today: int
    sliced_at: float | None


class Earned(NamedTuple):
    sliced: bool
    tickets: int


def new_counters() -> Counters:
    return Counters(
        calls_total=0, calls_since_slice=0, slices_total=0, slices_today=0, sliced_at=None
    )


def slices_today(counters: Counters, now: float) -> int:
    last = counters["sliced_at"]
    return counters["slices_today"] if last is not None and day_of(last) == day_of(now) else 0


def count_call(counters: Counters, interval: int, now: float, *, force: bool = False) -> Earned:
    counters["calls_total"] += 1
    counters["calls_since_slice"] += 1
    tickets = int(counters["calls_total"] % CALLS_PER_TICKET == 0)
    sliced = force or counters["calls_since_slice"] >= interval
    if sliced:
        counters["calls_since_slice"] = 0
        counters["slices_today"] = slices_today(counters, now) + 1
        counters["slices_total"] += 1
        counters["sliced_at"] = now
        tickets += counters["slices_total"] % SLICES_PER_TICKET == 0
    return Earned(sliced, tickets)


def to_next_ticket(counters: Counters, interval: int) -> int:
    """Return the number of calls until the next ticket, whether calls or slices earn it."""
    by_calls = CALLS_PER_TICKET - counters["calls_total"] % CALLS_PER_TICKET
    later_slices = SLICES_PER_TICKET - counters["slices_total"] % SLICES_PER_TICKET - 1
    by_slices = max(1, interval - counters["calls_since_slice"]) + later_slices * interval
    return min(by_calls, by_slices)
