"""Facts about the machine, which `system` reads and the rules use."""

from typing import NamedTuple


class SensorReading(NamedTuple):
    """What the sensors say at one moment. CPU times are running totals since boot."""

    cpu_busy: float | None = None
    cpu_total: float | None = None
    ram_percent: float | None = None
    battery_percent: float | None = None
    battery_plugged: bool | None = None
