"""CPU, memory and battery readings. A missing or failing sensor gives None, never an error."""

from contextlib import suppress

from chillbi.rules.mood import Reading


def read_sensors() -> Reading:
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
