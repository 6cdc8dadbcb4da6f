"""Locks that show across pid namespaces whether an agent still runs.

A process in a sandbox or a container cannot be looked at from outside, nor the other way round.
But the server that an agent starts ends with it, and a lock that the server holds is seen by all
who share the kernel.
"""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from chillbi.machine import ProcessId
from chillbi.system import processes
from chillbi.system.home import make_private_folder
from chillbi.system.lock import FileLock

FOLDER = "running"
_KEPT_SECONDS = 60 * 60


def hold(home: Path, process: ProcessId) -> None:
    """Vouch for a process, for as long as this one runs. Only Linux has pid namespaces."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            make_private_folder(home)
            make_private_folder(home / FOLDER)
            # It is never closed, and is shared since an agent may start several servers.
            descriptor = os.open(_path(home, process), os.O_RDWR | os.O_CREAT, 0o600)
            fcntl.flock(descriptor, fcntl.LOCK_SH)


def is_running(home: Path, process: ProcessId) -> bool | None:
    """Return whether the process still runs, or None if neither it nor a lock can be seen."""
    if (is_alive := processes.is_alive(process)) is not None:
        return is_alive
    # Another kernel's locks, such as those of a container on macOS, may not be seen here.
    if not processes.shares_kernel(process) or not (path := _path(home, process)).exists():
        return None
    return not _is_released(path)


def forget_released(home: Path, process: ProcessId) -> None:
    """Delete the lock of a process that is known to run, if its server has ended without it."""
    if _is_released(path := _path(home, process)):
        with suppress(OSError):
            path.unlink()


def sweep(home: Path, needed: Iterable[ProcessId]) -> None:
    """Delete the old locks that nobody holds, except those of these processes."""
    for path in {*(home / FOLDER).glob("*.lock")} - {_path(home, process) for process in needed}:
        with suppress(OSError):
            if abs(time.time() - path.stat().st_mtime) > _KEPT_SECONDS and _is_released(path):
                path.unlink()


def _is_released(path: Path) -> bool:
    lock = FileLock(path, timeout=0)  # `is_held` does not see a shared lock
    try:
        return path.exists() and lock.acquire()
    except OSError:
        return False
    finally:
        lock.release()


def _path(home: Path, process: ProcessId) -> Path:
    return home / FOLDER / f"{process.pid}-{crc32(repr(tuple(process)).encode()):08x}.lock"
