"""Local time. Days are ISO dates, so that they compare as text; `datetime` is slower to import."""

import math
import time


def day_of(now: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(now))


def is_day(text: str) -> bool:
    parts = text.split("-")
    is_shaped = [len(part) for part in parts if part.isdecimal()] == [4, 2, 2] and len(parts) == 3
    return is_shaped and "1971" <= parts[0] < "3000"


def seconds_until_after(day: str, now: float) -> int:
    """Seconds to the local midnight that ends the day; 0 once it has passed."""
    year, month, date = map(int, day.split("-"))
    return max(0, math.ceil(time.mktime((year, month, date + 1, 0, 0, 0, 0, 0, -1)) - now))


def timestamp(moment: float) -> str:
    """ISO 8601, with the zone's offset."""
    from datetime import datetime

    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="seconds")
