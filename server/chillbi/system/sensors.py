"""CPU, memory and battery readings. A missing or failing sensor gives None, never an error."""

import os
import sys
from contextlib import suppress

from chillbi.rules.game.mood import Reading
from chillbi.system import files

_TICKS_PER_SECOND = 100  # USER_HZ, in which /proc/stat counts


def read_sensors() -> Reading:
    # On Linux psutil would cost each process 50 ms and over a MiB, to read these same files.
    return read_linux("/") if sys.platform == "linux" else read_with_psutil()


def read_with_psutil() -> Reading:
    reading = Reading()
    try:
        import psutil  # 50 ms, so not at start-up; and a plugin may not have installed it yet
    except ImportError:
        return reading
    with suppress(Exception):
        times = psutil.cpu_times()._asdict()
        # Linux counts a guest's time twice: it is also in `user` and `nice`.
        total = sum(times.values()) - times.get("guest", 0) - times.get("guest_nice", 0)
        busy = total - times["idle"] - times.get("iowait", 0)
        reading = reading._replace(cpu_busy=busy, cpu_total=total)
    with suppress(Exception):
        reading = reading._replace(ram_percent=psutil.virtual_memory().percent)
    with suppress(Exception):
        if battery := psutil.sensors_battery():
            reading = reading._replace(
                battery_percent=round(battery.percent, 1), battery_plugged=battery.power_plugged
            )
    return reading


def read_linux(root: str) -> Reading:
    """In psutil's units, since a 1.0 server on the same home compares its readings with these."""
    reading = Reading()
    with suppress(OSError, ValueError, IndexError):
        # user, nice, system, idle, iowait, irq, softirq, steal
        ticks = [int(word) for word in _text(root, "proc/stat").split(maxsplit=9)[1:9]]
        total = sum(ticks)
        busy = total - ticks[3] - ticks[4]
        reading = Reading(cpu_busy=busy / _TICKS_PER_SECOND, cpu_total=total / _TICKS_PER_SECOND)
    with suppress(OSError, ValueError, ZeroDivisionError):
        words = _text(root, "proc/meminfo").split(maxsplit=9)
        total, free = (int(words[words.index(name) + 1]) for name in ("MemTotal:", "MemAvailable:"))
        reading = reading._replace(ram_percent=round(100 * max(0, total - free) / total, 1))
    with suppress(OSError, ValueError):
        percent, plugged = _battery(os.path.join(root, "sys/class/power_supply"))
        reading = reading._replace(battery_percent=percent, battery_plugged=plugged)
    return reading


def _battery(folder: str) -> tuple[float | None, bool | None]:
    supplies = [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
    supplies = [each for each in supplies if _text(each, "scope") != "Device"]  # not a mouse's
    for supply in supplies:
        if _text(supply, "type") == "Battery" and (capacity := _text(supply, "capacity")):
            is_online = any(_text(other, "online") == "1" for other in supplies if other != supply)
            is_plugged = is_online or _text(supply, "status") in (
                "Charging",
                "Full",
                "Not charging",
            )
            return float(max(0, min(100, int(capacity)))), is_plugged
    return None, None


def _text(folder: str, name: str) -> str:
    return (files.read_bytes(os.path.join(folder, name)) or b"").decode().strip()
