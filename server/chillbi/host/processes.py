"""Telling a process from a later one with the same pid."""

import sys


def start_time(pid: int) -> float | None:
    """A mark of when the process began, or None if it is gone or cannot be looked at."""
    if sys.platform == "linux":
        # Ticks since boot: unlike psutil's figure, they do not move when the clock is set.
        try:
            with open(f"/proc/{pid}/stat", "rb") as file:
                fields = file.read().rpartition(b")")[2].split()
        except OSError:
            return None
        return None if len(fields) < 20 or fields[0] == b"Z" else float(fields[19])
    try:
        import psutil
    except ImportError:
        return None
    try:
        process = psutil.Process(pid)
        return None if process.status() == psutil.STATUS_ZOMBIE else process.create_time()
    except psutil.Error:
        return None
