"""Starting and stopping the detached processes: one hub and one window for each home."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.host import files
from chillbi.host.clock import wait_until
from chillbi.host.lock import FileLock, is_held
from chillbi.host.spawn import spawn_module
from chillbi.hub.address import HUB_LOCK
from chillbi.hub.presence import (
    CLOSED_MARK,
    READY_FILE,
    SNAPSHOT_VARIABLE,
    WINDOW_LOCK,
    mark_closed,
    window_pid,
)
from chillbi.jsontext import Json
from chillbi.setup import libraries

READY_SECONDS = 5
TK_FIX = (
    "Install Tk for this Python: `apt install python3-tk`, `dnf install python3-tkinter`, "
    "`brew install python-tk`, or the tcl/tk option of the Windows installer."
)
DISPLAY_FIX = (
    "Start Chillbi from a desktop session, or pass it DISPLAY (over SSH: `ssh -X`). "
    "Every other tool works without a window."
)


def cannot_open(reason: str, next_step: str) -> Refusal:
    return Refusal(reason, opened=False, next_step=next_step)


@contextmanager
def explained(next_step: str) -> Iterator[None]:
    """Give any failure on the way to the window the shape that `open_pet_window` promises."""
    try:
        yield
    except Refusal as refusal:
        raise cannot_open(
            refusal.reason, str(refusal.details.get("next_step", next_step))
        ) from None
    except OSError as error:
        raise cannot_open(str(error), next_step) from None


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(os.environ.get("DISPLAY"))


def start_hub(home: Path) -> None:
    """Start a hub unless one runs. Of several started at once, all but one exit."""
    if not is_held(home / HUB_LOCK):
        spawn_module("chillbi", ["--ws-only", "--exit-when-idle"], home, home / "hub.log")


def open_window(home: Path, snapshot: Json, view_mode: str | None) -> tuple[int, bool]:
    """The window's pid, and whether it was open already."""
    with FileLock(home / "launch.lock", timeout=3 * READY_SECONDS):
        # A window that holds the lock and is not ready is either starting or dying.
        wait_until(lambda: window_pid(home) is not None or not is_held(home / WINDOW_LOCK), 1)
        reused = is_held(home / WINDOW_LOCK)
        process = None if reused else _start_window(home, snapshot, view_mode)

        def has_exited() -> bool:
            return process is not None and process.poll() is not None

        wait_until(lambda: window_pid(home) is not None or has_exited(), READY_SECONDS)
        if (pid := window_pid(home)) is None:
            raise _explain_failure(home, has_exited())
        (home / CLOSED_MARK).unlink(missing_ok=True)
        return pid, reused


def close_window(home: Path) -> bool:
    """End the window, and say whether there was one."""

    def is_gone() -> bool:
        return not is_held(home / WINDOW_LOCK)

    with FileLock(home / "launch.lock", timeout=3 * READY_SECONDS):
        with suppress(OSError):
            mark_closed(home)
        if is_gone():
            return False
        wait_until(lambda: window_pid(home) is not None or is_gone(), READY_SECONDS)
        for number in (signal.SIGTERM, getattr(signal, "SIGKILL", signal.SIGTERM)):
            if (pid := window_pid(home)) is not None:
                with suppress(ProcessLookupError):
                    os.kill(pid, number)
            if wait_until(is_gone, 1):
                files.remove(home / READY_FILE)
                return True
        raise Refusal("The window is out of this process's reach. Choose Quit in its menu.")


def _start_window(home: Path, snapshot: Json, view_mode: str | None) -> subprocess.Popen[bytes]:
    if find_spec("_tkinter") is None or find_spec("tkinter") is None:
        raise cannot_open("This Python has no Tk.", TK_FIX)
    if missing := [name for name in ("PIL", "websockets") if find_spec(name) is None]:
        fix = f'Run: "{sys.executable}" -m pip install Pillow websockets psutil'
        reason = f"The window needs {' and '.join(missing)}, not installed here."
        raise cannot_open(*(libraries.obstacle() or (reason, fix)))
    if not has_display():
        raise cannot_open("There is no display: DISPLAY is not set.", DISPLAY_FIX)
    files.remove(home / READY_FILE)
    # Enough to paint the first frame while the hub is still starting.
    look = {SNAPSHOT_VARIABLE: jsontext.encode({**snapshot, "agents": None}).decode()}
    arguments = ["--view-mode", view_mode] if view_mode else []
    process = spawn_module("chillbi.window", arguments, home, home / "window.log", **look)
    start_hub(home)
    return process


def _explain_failure(home: Path, exited: bool) -> Refusal:
    log = home / "window.log"
    if not exited:
        reason = f"The window was not ready within {READY_SECONDS} s, and may still appear."
        return cannot_open(reason, f"Try again. If it does not, read {log}.")
    lines = (files.read_bytes(log) or b"").decode(errors="replace").strip().splitlines()
    cause = lines[-1][:300] if lines else "it left no message"
    fix = DISPLAY_FIX if "display" in cause.lower() else f"Read {log}, and run `chillbi doctor`."
    return cannot_open(f"The window exited as it started: {cause}", fix)
