"""An operating-system lock on a file, which a killed process releases."""

import os
import sys
import time
from typing import Self

from chillbi.errors import Refusal
from chillbi.host.home import StrPath, make_private_folder

if sys.platform == "win32":
    import msvcrt

    def _try_lock(fd: int) -> bool:
        try:
            msvcrt.locking(fd, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

    def _unlock(fd: int) -> None:
        msvcrt.locking(fd, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _try_lock(fd: int) -> bool:
        try:
            fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _unlock(fd: int) -> None:
        fcntl.flock(fd, fcntl.LOCK_UN)


class FileLock:
    """Excludes other processes and threads alike. Not re-entrant: make one for each use."""

    def __init__(self, path: StrPath, timeout: float = 10) -> None:
        self._path = path
        self._timeout = timeout
        self._fd: int | None = None

    def acquire(self) -> bool:
        """Wait up to the timeout, and say whether the lock was won."""
        fd = self._open()
        deadline = time.monotonic() + self._timeout
        try:
            while not _try_lock(fd):
                if time.monotonic() >= deadline:
                    return False
                time.sleep(0.001)
            self._fd = fd
            return True
        finally:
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
            make_private_folder(os.path.dirname(self._path))
            return os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        except OSError:
            if not os.path.isfile(self._path):
                raise
            return os.open(self._path, os.O_RDONLY)  # a read-only home can still be read

    def __enter__(self) -> Self:
        if not self.acquire():
            raise Refusal(
                f"Another process has held {self._path} for over {self._timeout:g} s. "
                "Resume or end any stopped Chillbi process, then try again."
            )
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()


def is_held(path: StrPath) -> bool:
    """Whether a living process holds the lock."""
    if not os.path.exists(path):
        return False
    lock = FileLock(path, timeout=0)
    won = lock.acquire()
    lock.release()
    return not won
