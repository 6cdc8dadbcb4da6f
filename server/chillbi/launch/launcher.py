"""Starting and stopping the detached processes: one hub and one window for each home."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.launch import obstacles
from chillbi.launch.obstacles import DISPLAY_FIX, Obstacle
from chillbi.launch.presence import (
    CLOSED_MARK,
    READY_FILE,
    SNAPSHOT_VARIABLE,
    WINDOW_LOCK,
    is_on_another_display,
    mark_closed,
    window_pid,
)
from chillbi.system import files, libraries, plugin
from chillbi.system.clock import wait_until
from chillbi.system.lock import FileLock, is_held
from chillbi.system.spawn import Detached, detach_module
from chillbi.wire.address import HUB_LOCK
from chillbi.wire.snapshot import AgentsView, Snapshot

READY_SECONDS = 5
INSTALL_WAIT_SECONDS = 20
NOT_READY = f"The window was not ready within {READY_SECONDS} s, and may still appear."


def cannot_open(reason: str, next_step: str) -> Refusal:
    return Refusal(reason, opened=False, next_step=next_step)


@contextmanager
def explained(next_step: str) -> Iterator[None]:
    """Give any failure on the way to the window the shape that `open_pet_window` promises."""
    next_step = next_step.replace("`chillbi doctor`", plugin.command("doctor"))
    try:
        yield
    except Refusal as refusal:
        raise cannot_open(
            refusal.reason, str(refusal.details.get("next_step", next_step))
        ) from None
    except OSError as error:
        raise cannot_open(str(error), next_step) from None


def start_hub(home: Path) -> None:
    """Start a hub unless one runs. Of several started at once, all but one exit."""
    if not is_held(home / HUB_LOCK):
        detach_module("chillbi", ["--ws-only", "--exit-when-idle"], home, home / "hub.log")


def open_window(home: Path, snapshot: Snapshot, view_mode: str | None) -> tuple[int, bool]:
    """The window's pid, and whether it was open already on this display."""
    if window_pid(home) is None:
        _refuse(obstacles.unwritable_home(home))
        libraries.install(home, INSTALL_WAIT_SECONDS)  # the plugin's, if the last try failed
    with FileLock(home / "launch.lock", timeout=3 * READY_SECONDS):
        # A window that holds the lock and is not ready is either starting or dying.
        wait_until(lambda: window_pid(home) is not None or not is_held(home / WINDOW_LOCK), 1)
        if window_pid(home) is not None and is_on_another_display(home):
            # It leaves that display only if it can open on this one.
            _refuse(obstacles.unwritable_home(home) or obstacles.find_obstacle())
            _refuse(obstacles.broken_display())
            _end_window(home)
        reused = is_held(home / WINDOW_LOCK)
        process = None if reused else _start_window(home, snapshot, view_mode)

        def has_exited() -> bool:
            return process is not None and process.poll() is not None

        wait_until(lambda: window_pid(home) is not None or has_exited(), READY_SECONDS)
        if (pid := window_pid(home)) is None:
            raise cannot_open(*_explain_failure(home, has_exited()))
        (home / CLOSED_MARK).unlink(missing_ok=True)
        return pid, reused


def close_window(home: Path) -> bool:
    """End the window, and say whether there was one."""
    with FileLock(home / "launch.lock", timeout=3 * READY_SECONDS):
        with suppress(OSError):
            mark_closed(home)
        if not is_held(home / WINDOW_LOCK):
            return False
        _end_window(home)
        return True


def _end_window(home: Path) -> None:
    def is_gone() -> bool:
        return not is_held(home / WINDOW_LOCK)

    wait_until(lambda: window_pid(home) is not None or is_gone(), READY_SECONDS)
    for number in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
        if (pid := window_pid(home)) is not None:
            with suppress(ProcessLookupError):
                os.kill(pid, number)
        if wait_until(is_gone, 1):
            files.remove(home / READY_FILE)
            return
    raise Refusal("The window is out of this process's reach. Choose Quit in its menu.")


def _start_window(home: Path, snapshot: Snapshot, view_mode: str | None) -> Detached:
    _refuse(obstacles.find_obstacle())
    files.remove(home / READY_FILE)
    # Enough to paint the first frame while the hub is still starting.
    look = {
        SNAPSHOT_VARIABLE: jsontext.encode(
            snapshot._replace(agents=AgentsView()).to_json()
        ).decode()
    }
    arguments = ["--view-mode", view_mode] if view_mode else []
    process = detach_module("chillbi.window", arguments, home, home / "window.log", **look)
    start_hub(home)
    return process


def _refuse(obstacle: Obstacle | None) -> None:
    if obstacle:
        raise cannot_open(*obstacle)


def _explain_failure(home: Path, exited: bool) -> Obstacle:
    log = home / "window.log"
    if unwritable := obstacles.unwritable_home(home):
        return unwritable
    if not exited:
        return Obstacle(NOT_READY, f"Try {plugin.command('open')} again, and then read {log}.")
    lines = (files.read_bytes(log) or b"").decode(errors="replace").strip().splitlines()
    cause = lines[-1][:300] if lines else "it left no message"
    if "libtk" in cause or "libtcl" in cause or "tkinter'" in cause:
        return obstacles.broken_tk(cause)
    more = f"Run {plugin.command('doctor')}, and read {log}."
    fix = DISPLAY_FIX if "display" in cause.lower() else more
    return Obstacle(f"The window exited as it started: {cause.rstrip('.')}.", fix)
