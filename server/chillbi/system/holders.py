"""Which process holds a lock. The system is asked, so taking a lock costs nothing extra."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def describe_holder(path: Path, *, search: bool = True) -> str | None:
    """Such as "process 4242 (python3, stopped)". None if it is not found.

    Outside Linux this takes a `search` of open files, which is slow.
    """
    try:
        pids = _listed(path) or (_with_file_open(path) if search else [])
    except (OSError, ImportError):
        return None
    return " or ".join(_describe(pid) for pid in pids[:3]) or None


def _listed(path: Path) -> list[int]:
    if sys.platform != "linux":
        return []
    with suppress(OSError), open("/proc/locks", encoding="ascii") as table:
        # "1: FLOCK ADVISORY WRITE 4242 fe:00:1234 0 EOF". Its device may differ from stat's.
        rows, inode = [line.split() for line in table], f":{path.stat().st_ino}"
        return [int(row[4]) for row in rows if row[1] == "FLOCK" and row[5].endswith(inode)]
    return []


def _with_file_open(path: Path) -> list[int]:
    """Those that wait for the lock have it open too, so a stopped one is preferred."""
    import psutil

    found, stopped, wanted = [], [], os.path.normcase(path.resolve())
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid == os.getpid() or not process.name().lower().startswith(
                ("py", "chillbi")
            ):
                continue
            if any(os.path.normcase(file.path) == wanted for file in process.open_files()):
                found.append(process.pid)
                if process.status() == psutil.STATUS_STOPPED:
                    stopped.append(process.pid)
    return stopped or found


def _describe(pid: int) -> str:
    """Without its arguments, which may be private."""
    name, is_stopped = "", False
    if sys.platform == "linux":  # psutil may not be installed yet
        with (
            suppress(OSError),
            open(f"/proc/{pid}/stat", encoding="utf-8", errors="replace") as file,
        ):
            head, _, tail = file.read().rpartition(") ")
            name, is_stopped = head.partition("(")[2], tail[:1] in ("T", "t")
    else:
        import psutil

        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            name, is_stopped = process.name(), process.status() == psutil.STATUS_STOPPED
    notes = ", ".join(filter(None, (name if name.isprintable() else "", "stopped" * is_stopped)))
    return f"process {pid} ({notes})" if notes else f"process {pid}"
