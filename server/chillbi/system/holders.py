"""Finding which process holds a lock, by asking the system, so that locking records nothing."""

import os
import sys
from contextlib import suppress
from pathlib import Path


def describe_holder(path: Path, *, search: bool = True) -> str | None:
    """Return a text such as "process 4242 (python3, stopped)", or None if no holder is found.

    Outside Linux this needs a slow search of open files, which `search` allows.
    """
    try:
        pids = _in_lock_table(path) or (_with_file_open(path) if search else [])
    except (OSError, ImportError):
        return None
    return " or ".join(_describe(pid) for pid in pids[:3]) or None


def _in_lock_table(path: Path) -> list[int]:
    if sys.platform != "linux":
        return []
    with suppress(OSError), open("/proc/locks", encoding="ascii") as table:
        # "1: FLOCK ADVISORY WRITE 4242 fe:00:1234 0 EOF". Its device may differ from stat's.
        rows, inode = [line.split() for line in table], f":{path.stat().st_ino}"
        return [int(row[4]) for row in rows if row[1] == "FLOCK" and row[5].endswith(inode)]
    return []


def _with_file_open(path: Path) -> list[int]:
    """Return the processes that have the file open. Waiters do too, so prefer stopped ones."""
    import psutil

    found, stopped, wanted = [], [], os.path.normcase(path.resolve())
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            is_python = process.name().lower().startswith(("py", "chillbi"))
            if process.pid == os.getpid() or not is_python:
                continue
            if any(os.path.normcase(file.path) == wanted for file in process.open_files()):
                found.append(process.pid)
                if process.status() == psutil.STATUS_STOPPED:
                    stopped.append(process.pid)
    return stopped or found


def _describe(pid: int) -> str:
    """Describe the process by its pid and name. Its arguments may be private."""
    name, is_stopped = "", False
    if sys.platform == "linux":  # psutil may not be installed yet
        with suppress(OSError):
            stat = Path(f"/proc/{pid}/stat").read_text("utf-8", "replace")
            head, _, tail = stat.rpartition(") ")
            name, is_stopped = head.partition("(")[2], tail[:1] in ("T", "t")
    else:
        import psutil

        with suppress(psutil.Error, OSError):
            process = psutil.Process(pid)
            name, is_stopped = process.name(), process.status() == psutil.STATUS_STOPPED
    notes = ", ".join(filter(None, (name if name.isprintable() else "", "stopped" * is_stopped)))
    return f"process {pid} ({notes})" if notes else f"process {pid}"
