"""Days in local time. A day is stored as an ISO date, so that days compare as text."""

import math
from datetime import date, datetime, time, timedelta

DAY = 24 * 60 * 60
# Windows has no local time in the first days of 1970, nor after the year 3000.
_EARLIEST, _LATEST = 3 * DAY, 32_500_000_000


def usable_time(now: float) -> float:
    """Return the nearest moment that can be stored, whatever the clock says."""
    return min(max(now, 0), _LATEST)


def day_of(now: float) -> str:
    return _local(now).date().isoformat()


def hour_of(now: float) -> int:
    return _local(now).hour


def timestamp(moment: float) -> str:
    """Return the moment in ISO 8601, with the local zone's offset."""
    return _local(moment).astimezone().isoformat(timespec="seconds")


def is_day(text: str) -> bool:
    """Return whether the text is a day that `day_of` could have given."""
    try:
        return date.fromisoformat(text).isoformat() == text and "1970-01-03" <= text < "3000"
    except ValueError:
        return False


def add_days(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def days_between(earlier: str, later: str) -> int:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days


def day_start(day: str) -> float:
    """Return the moment of the local midnight that begins the day."""
    return datetime.combine(date.fromisoformat(max(day, "1970-01-03")), time()).timestamp()


def seconds_until_after(day: str, now: float) -> int:
    """Return the seconds to the midnight that ends the day, or 0 once it has passed."""
    return max(0, math.ceil(day_start(add_days(day, 1)) - max(now, _EARLIEST)))


def wait_for_new_day(last: str | None, now: float) -> int:
    """Return the seconds until a daily event that last happened on this day may happen again.

    A day later than tomorrow came from a wrong clock, and is disregarded.
    """
    wait = 0 if last is None else seconds_until_after(last, now)
    return wait if wait <= 2 * DAY else 0


def _local(moment: float) -> datetime:
    return datetime.fromtimestamp(min(max(moment, _EARLIEST), _LATEST))
