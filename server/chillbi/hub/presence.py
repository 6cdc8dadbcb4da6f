"""How the window shows that it is alive, and how others find it."""

import os
from pathlib import Path

from chillbi import jsontext
from chillbi.host import files
from chillbi.host.lock import FileLock, is_held
from chillbi.host.processes import start_time

WINDOW_LOCK = "window.lock"
READY_FILE = "window.json"
CLOSED_MARK = "window.closed"
SNAPSHOT_VARIABLE = "CHILLBI_SNAPSHOT"


def claim_window(home: Path) -> FileLock | None:
    """The lock that makes this process the home's one window, or None if there is another."""
    lock = FileLock(home / WINDOW_LOCK, timeout=0.5)  # a look by `is_held` takes it for a moment
    if not lock.acquire():
        return None
    files.remove(home / READY_FILE)
    return lock


def announce_ready(home: Path) -> None:
    identity = {"pid": os.getpid(), "started": start_time(os.getpid())}
    files.write_atomic(home / READY_FILE, jsontext.encode(identity), sync=False)


def window_pid(home: Path) -> int | None:
    """The pid of the ready window. A stale file fails the test of lock or of start time."""
    ready = files.read_object(home / READY_FILE)
    pid = ready.get("pid")
    if type(pid) is not int or pid <= 0 or not is_held(home / WINDOW_LOCK):
        return None
    return pid if start_time(pid) == ready.get("started") else None


def mark_closed(home: Path) -> None:
    """The user sent the pet away, so a new agent session must not bring it back."""
    (home / CLOSED_MARK).touch(mode=0o600)
