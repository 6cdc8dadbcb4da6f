"""Replacing a window or a hub that an older release left running."""

import os
import time
from pathlib import Path

from chillbi.launch import launcher, obstacles
from chillbi.launch.presence import older_window_pid
from chillbi.system import processes
from chillbi.system.spawn import DESKTOP_VARIABLES, detach_module
from chillbi.wire.snapshot import Snapshot

UPGRADE_LOG = "upgrade.log"
RETRY_SECONDS = 60


def replace_older_soon(home: Path) -> None:
    """Start `replace_older` in a detached process, unless that was tried a moment ago."""
    log = home / UPGRADE_LOG
    was_just_tried = log.exists() and abs(time.time() - log.stat().st_mtime) < RETRY_SECONDS
    if not was_just_tried and not obstacles.missing_libraries():
        detach_module("chillbi", ["--replace-older"], home, log)


def replace_older(home: Path, snapshot: Snapshot) -> None:
    """Replace the older window and hub, using the old window's display and other variables."""
    if (pid := older_window_pid(home)) is None:
        with launcher.launch_lock(home):
            launcher.replace_older_hub(home)
        return
    # The hook that started this process may have another display than the window, or none.
    if theirs := processes.environment(pid):
        for name in DESKTOP_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update({name: theirs[name] for name in DESKTOP_VARIABLES if name in theirs})
    arguments = processes.command_line(pid)
    view_mode = arguments[-1] if arguments[-2:-1] == ["--view-mode"] else None
    launcher.open_window(home, snapshot, view_mode)
