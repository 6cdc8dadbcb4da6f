"""The pet's mood, from the machine's load and what happened lately."""

from typing import TypedDict

from chillbi.machine import SensorReading

MIN_SAMPLE_SECONDS = 1  # shorter samples make the mood flicker in a burst of calls
MAX_SAMPLE_SECONDS = 60  # a longer mean says little about the present


class Sample(TypedDict):
    """A sensor reading, with the mean CPU load since the previous sample."""

    at: float
    seconds: float | None  # the length of the mean, or None for the mean since boot
    cpu_busy: float | None
    cpu_total: float | None
    cpu_percent: float | None
    cpu_before: float | None
    ram_percent: float | None
    battery_percent: float | None
    battery_plugged: bool | None


def is_fresh(sample: Sample, now: float) -> bool:
    return 0 <= now - sample["at"] < MIN_SAMPLE_SECONDS


def next_sample(last: Sample | None, reading: SensorReading, now: float) -> Sample:
    busy, total = reading.cpu_busy or 0.0, reading.cpu_total or 0.0
    seconds = before = None
    # Totals that shrank mean a reboot since the last sample.
    if last and last["at"] < now and 0 < (last["cpu_total"] or 0) < total:
        busy, total = busy - (last["cpu_busy"] or 0), total - (last["cpu_total"] or 0)
        seconds, before = now - last["at"], current_load(last)
    return Sample(
        at=now,
        seconds=seconds,
        cpu_busy=reading.cpu_busy,
        cpu_total=reading.cpu_total,
        cpu_percent=round(min(100.0, max(0.0, 100 * busy / total)), 1) if total else None,
        cpu_before=before,
        ram_percent=reading.ram_percent,
        battery_percent=reading.battery_percent,
        battery_plugged=reading.battery_plugged,
    )


def current_load(sample: Sample) -> float | None:
    recent = sample["seconds"] is not None and sample["seconds"] <= MAX_SAMPLE_SECONDS
    return sample["cpu_percent"] if recent else None


def mood(sample: Sample, idle_seconds: float, active: bool, since_slice: float | None) -> str:
    """Return the first mood that applies. `active` is False until the first activity ever."""
    battery, load, before = sample["battery_percent"], current_load(sample), sample["cpu_before"]
    if battery is not None and battery < 20 and sample["battery_plugged"] is False:
        return "drowsy"
    if since_slice is not None and 0 <= since_slice <= 8:
        return "joyful"
    if load is not None and before is not None and load - before >= 30 and load > 50:
        return "surprised"
    if load is not None and load >= 80:
        return "panting"
    if active and idle_seconds <= 30:
        return "happy"
    return "lonely" if idle_seconds > 30 * 60 else "calm"
