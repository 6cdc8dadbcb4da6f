"""Facts about the machine, which `system` reads and the rules use."""

from typing import Annotated, NamedTuple


class SensorReading(NamedTuple):
    """What the sensors say at one moment. CPU times are running totals since boot."""

    cpu_busy: float | None = None
    cpu_total: float | None = None
    ram_percent: float | None = None
    battery_percent: float | None = None
    battery_plugged: bool | None = None


class ProcessId(NamedTuple):
    """One process. A pid means something only in one space, and the system reuses pids."""

    space: str  # the machine, its boot and the pid namespace, separated by slashes
    pid: Annotated[int, lambda pid: pid < 2**31]
    started: float | None = None  # None if the start time cannot be read
