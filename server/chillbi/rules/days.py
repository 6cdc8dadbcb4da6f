"""Local calendar days, written as ISO dates so that they compare as text."""

from datetime import date, datetime, time, timedelta


def day_of(now: float) -> str:
    return date.fromtimestamp(now).isoformat()


def seconds_until_after(day: str, now: float) -> int:
    """Seconds to the local midnight that ends the day; 0 once it has passed."""
    midnight = datetime.combine(date.fromisoformat(day) + timedelta(days=1), time())
    return max(0, -int((now - midnight.timestamp()) // 1))
