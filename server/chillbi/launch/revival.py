"""Bringing back a window that crashed or lost its display, with a bound on restarts."""

import time
from contextlib import suppress
from pathlib import Path

from chillbi import jsontext
from chillbi.launch import launcher, obstacles
from chillbi.launch.presence import CLOSED_MARK
from chillbi.system import files
from chillbi.system.lock import FileLock
from chillbi.system.spawn import adopt_desktop, detach_module
from chillbi.wire.address import WANTED_FILE, is_window_lost
from chillbi.wire.snapshot import Snapshot

MAX_RESTARTS = 3  # within `PERIOD_SECONDS`
PERIOD_SECONDS = 60 * 60
RETRY_SECONDS = 60  # after a try that found no display, or is still under way
CRASH_LOG = "window.earlier.log"
REVIVAL_LOG = "revival.log"
_RESTARTS = "restarts.json"
_TRYING = "revival.tried"


def revive_soon(home: Path) -> None:
    """Run `revive` in a detached process, unless it was just tried or the restarts are used up."""
    lock = FileLock(home / "revival.lock", timeout=0)  # many hooks may notice at once
    if len(recent_restarts(home)) >= MAX_RESTARTS or not lock.acquire():
        return
    try:
        mark = home / _TRYING
        if not (mark.exists() and abs(time.time() - mark.stat().st_mtime) < RETRY_SECONDS):
            mark.touch(mode=0o600)
            detach_module("chillbi", ["--revive"], home, home / REVIVAL_LOG)
    finally:
        lock.release()


def revive(home: Path, snapshot: Snapshot) -> None:
    """Open the window again: on this process's display if that works, else on its last one."""
    if not _has_working_display():
        adopt_desktop(files.read_object(home / WANTED_FILE))
        if not _has_working_display():
            return
    with launcher.launch_lock(home):  # the user may have closed or opened the pet meanwhile
        if (home / CLOSED_MARK).exists():
            files.remove(home / WANTED_FILE)
        elif is_window_lost(home):
            # Recorded first: if the disk is full, no restart goes uncounted.
            times = [*recent_restarts(home), time.time()]
            files.write_atomic(home / _RESTARTS, jsontext.encode({"times": times}), sync=False)
            with suppress(OSError):  # the new window empties its log
                files.replace(home / "window.log", home / CRASH_LOG)
            launcher.open_under_lock(home, snapshot, None)
    files.remove(home / _TRYING)


def recent_restarts(home: Path) -> list[float]:
    """Return the times of the restarts within the last `PERIOD_SECONDS`."""
    stored = files.read_object(home / _RESTARTS).get("times")
    times = [at for at in stored if isinstance(at, int | float)] if isinstance(stored, list) else []
    return [at for at in times if abs(time.time() - at) < PERIOD_SECONDS]


def _has_working_display() -> bool:
    return not (obstacles.missing_display() or obstacles.broken_display())
