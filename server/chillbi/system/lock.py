"""An operating-system lock on a file, which a killed process releases."""

import os
import sys
import time
from pathlib import Path
from typing import Self

from chillbi.errors import Refusal
from chillbi.system.holders import describe_holder
from chillbi.system.home import make_private_folder

_waiting: set[int] = set()  # the descriptors of this process that are waiting for a lock

if sys.platform == "win32":
    import ctypes
    import msvcrt

    _FAIL_IMMEDIATELY = 1

    def _try_lock(fd: int) -> bool:
        try:
            msvcrt.locking(fd, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

    def _try_sharing(fd: int) -> bool:  # msvcrt has no shared lock
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(fd))
        at_start = ctypes.create_string_buffer(32)  # an OVERLAPPED of zeros
        return bool(ctypes.windll.kernel32.LockFileEx(handle, _FAIL_IMMEDIATELY, 0, 1, 0, at_start))

    def _unlock(fd: int) -> None:
        msvcrt.locking(fd, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _try_lock(fd: int, kind: int = fcntl.LOCK_EX) -> bool:
        try:
            fcntl.flock(fd, kind | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _try_sharing(fd: int) -> bool:
        return _try_lock(fd, fcntl.LOCK_SH)

    def _unlock(fd: int) -> None:
        fcntl.flock(fd, fcntl.LOCK_UN)


class LockBusy(Refusal):
    """Another process or thread held the lock for the whole of the wait."""


class FileLock:
    """A lock between processes and threads alike. It is not re-entrant: make one for each use."""

    def __init__(self, path: Path, timeout: float = 10) -> None:
        self._path = path
        self._timeout = timeout
        self._fd: int | None = None

    def acquire(self) -> bool:
        """Wait up to the timeout, and return whether the lock was acquired."""
        fd = self._open()
        deadline = time.monotonic() + self._timeout
        try:
            while not _try_lock(fd):
                if time.monotonic() >= deadline:
                    return False
                # Threads with a long timeout share one try a millisecond, since more tries would
                # slow the holder.
                _waiting.add(fd)
                time.sleep(0.001 * len(_waiting))
            self._fd = fd
            return True
        finally:
            _waiting.discard(fd)
            if self._fd is None:
                os.close(fd)

    def release(self) -> None:
        if self._fd is not None:
            fd, self._fd = self._fd, None
            try:
                _unlock(fd)
            finally:
                os.close(fd)

    def _open(self) -> int:
        try:
            return os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        except FileNotFoundError:
            make_private_folder(self._path.parent)
            return os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            if not self._path.is_file():
                raise
            return os.open(self._path, os.O_RDONLY)  # a read-only home can still be read

    def __enter__(self) -> Self:
        if not self.acquire():
            raise LockBusy(_explain_wait(self._path, self._timeout))
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


def find_stuck(path: Path, seconds: float = 1) -> str | None:
    """Return who holds the lock and what to do about it, if it stays held for this long."""
    if not path.exists():
        return None
    lock = FileLock(path, seconds)
    won = lock.acquire()
    lock.release()
    return None if won else _explain_wait(path, seconds)


def _explain_wait(path: Path, seconds: float) -> str:

    # A caller that cannot wait a second for the lock cannot wait for a search either.
    holder = describe_holder(path, search=seconds >= 1)
    way = "Resume or end it" if holder else "Resume or end any stopped Chillbi process"
    return (
        f"{path} has been held for over {seconds:g} s by {holder or 'another process'}. "
        f"{way}, then try again."
    )


def is_held(path: Path) -> bool:
    """Return whether a living process holds the lock.

    It takes a shared lock for a moment, so that two who look at once do not see each other.
    """
    try:
        fd = os.open(path, os.O_RDONLY)
    except (FileNotFoundError, NotADirectoryError):
        return False
    try:
        if is_free := _try_sharing(fd):
            _unlock(fd)
    finally:
        os.close(fd)
    return not is_free
