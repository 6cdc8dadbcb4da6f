"""Replacing a window or a hub that an older release left running."""

import time
from pathlib import Path

from chillbi import jsontext
from chillbi.launch import launcher, obstacles
from chillbi.launch.presence import CLOSED_MARK, older_hub, older_window_pid
from chillbi.system import files, processes
from chillbi.system.spawn import Detached, adopt_desktop, detach_module
from chillbi.wire.snapshot import Snapshot

UPGRADE_LOG = "upgrade.log"
_LAST_TRY = "upgrade.json"
RETRY_SECONDS = 60


def replace_older_soon(home: Path) -> None:
    """Start a replacement, unless one was tried for the same window and hub a moment ago."""
    hub, record = older_hub(home), home / _LAST_TRY
    older = {"hub": hub and hub.pid, "window": older_window_pid(home)}
    was_just_tried = (
        files.read_object(record) == older
        and abs(time.time() - record.stat().st_mtime) < RETRY_SECONDS
    )
    if not was_just_tried and not obstacles.missing_libraries(obstacles.WINDOW_LIBRARIES):
        files.write_atomic(record, jsontext.encode(older), sync=False)
        start_replacing(home)


def start_replacing(home: Path) -> Detached:
    """Run `replace_older` in a detached process."""
    return detach_module("chillbi", ["--replace-older"], home, home / UPGRADE_LOG)


def replace_older(home: Path, snapshot: Snapshot) -> None:
    """Replace the older window and hub, using the old window's display and other variables."""
    with launcher.launch_lock(home):  # taken first, since the user may close the pet meanwhile
        launcher.wait_for_window(home)
        if (pid := older_window_pid(home)) is None or (home / CLOSED_MARK).exists():
            launcher.replace_older_hub(home)
            return
        # The hook that started this process may have another display than the window, or none.
        if theirs := processes.environment(pid):
            adopt_desktop(theirs)
        launcher.open_under_lock(home, snapshot, None)
