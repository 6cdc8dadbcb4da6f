"""CPU, memory and battery readings. A missing or failing sensor gives None, never an error."""

import sys
from contextlib import suppress
from pathlib import Path

from chillbi.machine import SensorReading
from chillbi.system import files


def read_sensors() -> SensorReading:
    # On Linux the files are read directly, since the plugin may not have psutil yet.
    return read_linux(Path("/")) if sys.platform == "linux" else read_with_psutil()


def read_with_psutil() -> SensorReading:
    reading = SensorReading()
    try:
        import psutil  # the plugin may not have installed it yet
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


def read_linux(root: Path) -> SensorReading:
    reading = SensorReading()
    with suppress(OSError, ValueError, IndexError):
        # user, nice, system, idle, iowait, irq, softirq, steal
        ticks = [int(word) for word in _text(root, "proc/stat").split(maxsplit=9)[1:9]]
        total = sum(ticks)
        busy = total - ticks[3] - ticks[4]
        reading = SensorReading(cpu_busy=busy, cpu_total=total)
    with suppress(OSError, ValueError, ZeroDivisionError):
        words = _text(root, "proc/meminfo").split(maxsplit=9)
        total, free = (int(words[words.index(name) + 1]) for name in ("MemTotal:", "MemAvailable:"))
        reading = reading._replace(ram_percent=round(100 * max(0, total - free) / total, 1))
    with suppress(OSError, ValueError):
        percent, plugged = _battery(root / "sys/class/power_supply")
        reading = reading._replace(battery_percent=percent, battery_plugged=plugged)
    return reading


def _battery(folder: Path) -> tuple[float | None, bool | None]:
    supplies = sorted(folder.iterdir())
    # "Device" is a peripheral, such as a mouse.
    supplies = [each for each in supplies if _text(each, "scope") != "Device"]
    for supply in supplies:
        if _text(supply, "type") == "Battery" and (capacity := _text(supply, "capacity")):
            is_online = any(_text(other, "online") == "1" for other in supplies if other != supply)
            is_charging = _text(supply, "status") in ("Charging", "Full", "Not charging")
            return float(max(0, min(100, int(capacity)))), is_online or is_charging
    return None, None


def _text(folder: Path, name: str) -> str:
    return (files.read_bytes(folder / name) or b"").decode().strip()
