"""Replacing a window or a hub that an older release left running."""

import os
import time
from contextlib import suppress
from pathlib import Path

from chillbi import release
from chillbi.launch import launcher, obstacles
from chillbi.launch.presence import window_pid, window_version
from chillbi.system import processes
from chillbi.system.lock import is_held
from chillbi.system.spawn import DESKTOP_VARIABLES, detach_module
from chillbi.wire.address import HUB_LOCK, read_address
from chillbi.wire.snapshot import Snapshot

UPGRADE_LOG = "upgrade.log"
RETRY_SECONDS = 60


def replace_older_soon(home: Path) -> None:
    """Start a detached `replace_older` if there is anything to replace. The caller never waits."""
    with suppress(OSError):
        if not (older_window_pid(home) or _has_older_hub(home)):
            return
        log = home / UPGRADE_LOG
        was_just_tried = log.exists() and abs(time.time() - log.stat().st_mtime) < RETRY_SECONDS
        if not was_just_tried and not obstacles.missing_libraries():
            detach_module("chillbi", ["--replace-older"], home, log)


def replace_older(home: Path, snapshot: Snapshot) -> None:
    """Replace them where they are. This process takes on the old window's desktop variables."""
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


def older_window_pid(home: Path) -> int | None:
    return window_pid(home) if release.is_older(window_version(home)) else None


def _has_older_hub(home: Path) -> bool:
    address = read_address(home)
    return address is not None and release.is_older(address.version) and is_held(home / HUB_LOCK)
