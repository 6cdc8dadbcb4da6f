"""The background work as an agent's session starts: install the libraries, then open the window.

If the window cannot open, the user gets one message, since the server's stderr is never shown.
"""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from chillbi.agents import is_headless
from chillbi.errors import Refusal
from chillbi.launch import launcher, obstacles, upgrade
from chillbi.launch.obstacles import Obstacle
from chillbi.launch.presence import CLOSED_MARK, older_window_pid, window_pid
from chillbi.system import libraries, plugin
from chillbi.system.clock import Clock, wait_until

log = logging.getLogger(__name__)

RETRY_SECONDS = (30, 120, 600, 1800)  # between tries to install the libraries
OPEN_TRIES = 4  # a first start compiles everything, which takes a slow machine a while
REPLACE_SECONDS = 30
NO_DISPLAY_MARK = "no-display.told"

# Called just before the message is shown. It returns None if the message no longer applies.
LazyNotice = Callable[[], str | None]


def arrive(
    home: Path, clock: Clock, open_window: Callable[[], object], post: Callable[[LazyNotice], None]
) -> None:
    """Open the window, blocking through all retries. Each posted notice replaces the one before."""

    def report(obstacle: Obstacle) -> None:
        log.warning("The pet stays out of sight: %s", obstacle.reason)
        post(lambda: _message(home, obstacle))

    if lasting := obstacles.missing_display() or obstacles.missing_tk():
        if obstacles.has_display():
            plugin.forget_python()
        report(lasting)
        _install_libraries(home, clock, lambda obstacle: None)  # the tools use psutil
    elif _install_libraries(home, clock, report):
        _replace_older_window(home)
        if _is_wanted(home) and (failure := _open(open_window)):
            report(failure)


def _install_libraries(home: Path, clock: Clock, report: Callable[[Obstacle], None]) -> bool:
    """Install the libraries with retries, and return whether that worked. Report one failure."""
    for tries, pause in enumerate((*RETRY_SECONDS, None)):
        try:
            libraries.install(home)
            lacking = libraries.obstacle()
        except OSError as error:
            fix = f"Run {plugin.command('doctor')}."
            lacking = f"Its libraries cannot be stored: {error}.", fix
        if lacking is None:
            return True
        if not tries:
            report(obstacles.unwritable_home(home) or Obstacle(*lacking))
        if pause is None or not libraries.can_install():
            break
        clock.wait(threading.Event(), pause)
    return False


def _replace_older_window(home: Path) -> None:
    """Replace an older window on its own display. Opening would move it to this session's."""
    with suppress(OSError, Refusal):
        with launcher.launch_lock(home):  # a replacement under way has no window for a moment
            is_older = older_window_pid(home) is not None
        if is_older:
            process = upgrade.start_replacing(home)
            wait_until(lambda: process.poll() is not None, REPLACE_SECONDS)


def _is_wanted(home: Path) -> bool:
    try:
        is_shown = window_pid(home) and not older_window_pid(home)
        return not (is_headless() or (home / CLOSED_MARK).exists() or is_shown)
    except OSError:
        return not is_headless()


def _open(open_window: Callable[[], object]) -> Obstacle | None:
    for _ in range(OPEN_TRIES):
        try:
            open_window()
            return None
        except Refusal as refusal:
            obstacle = Obstacle(refusal.reason, str(refusal.details.get("next_step", "")))
        if obstacle.reason != launcher.NOT_READY:
            break
    plugin.forget_python()
    return obstacle


def _message(home: Path, obstacle: Obstacle) -> str | None:
    if not _is_wanted(home):
        return None
    if not obstacles.has_display():  # say this only once, since a server never has a display
        try:
            (home / NO_DISPLAY_MARK).touch(mode=0o600, exist_ok=False)
        except OSError:
            return None
    return f"Chillbi's pet cannot appear. {obstacle.reason} {obstacle.next_step}"
