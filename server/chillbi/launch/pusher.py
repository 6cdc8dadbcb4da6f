"""Starting the process that sends pushes. It runs only while it has something to watch."""

import time
from pathlib import Path

from chillbi.rules.sessions import pushes
from chillbi.rules.sessions.activity import Activity
from chillbi.rules.sessions.pushes import Occurrence
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import phase_of
from chillbi.store.push import PUSH_FILE, RECORD_FILE, PushSettings, read_record, read_settings
from chillbi.system import files
from chillbi.system.clock import wait_until
from chillbi.system.lock import is_held
from chillbi.system.spawn import detach_module
from chillbi.wire.address import WINDOW_LOCK

PUSHER_LOCK = "push.lock"
STARTING_MARK = "push.starting"  # the pusher removes it once it has tried the lock
PUSHER_LOG = "push.log"
_START_SECONDS = 30
_END_SECONDS = 15  # it may be waiting for an endpoint


def start_if_needed(home: Path, agents: Agents, now: float) -> None:
    if is_held(home / PUSHER_LOCK) or not is_needed(home, agents, now):
        return
    mark = home / STARTING_MARK
    if not (mark.exists() and abs(time.time() - mark.stat().st_mtime) < _START_SECONDS):
        mark.touch(mode=0o600)
        detach_module("chillbi", ["--send-pushes"], home, home / PUSHER_LOG)


def turn_off(home: Path) -> None:
    """Forget the URL, and wait for the pusher to see that and end."""
    files.remove(home / PUSH_FILE)
    wait_until(lambda: not is_held(home / PUSHER_LOCK), _END_SECONDS)
    files.remove(home / RECORD_FILE)


def is_needed(home: Path, agents: Agents, now: float) -> bool:
    if (settings := read_settings(home)) is None:
        return False
    if find_pending(home, settings, agents, now):
        return True
    # Some endings fire no hook. With no window, nothing else would look for them.
    # A request is not watched, since it may wait all night.
    phases = {phase_of(session) for session in agents["sessions"].values()}
    return not phases.isdisjoint((Activity.THINKING, Activity.WORKING)) and not is_held(
        home / WINDOW_LOCK
    )


def find_pending(
    home: Path, settings: PushSettings, agents: Agents, now: float
) -> list[Occurrence]:
    since = max(settings.since, now - settings.after - pushes.STALE_SECONDS)
    return pushes.pending(agents["sessions"], read_record(home).handled, since)
