"""The pusher: the process that watches the sessions and the user's idle time, and sends pushes."""

import threading
from collections.abc import Callable
from contextlib import suppress

from chillbi.attention.idle import IdleTime
from chillbi.core.context import Context
from chillbi.core.corrections import current_state
from chillbi.launch.pusher import PUSHER_LOCK, STARTING_MARK, find_pending, is_needed
from chillbi.push import sending
from chillbi.rules.sessions import pushes
from chillbi.rules.sessions.pushes import Occurrence, PushKind
from chillbi.rules.sessions.silencing import MUTED_PROJECTS, SNOOZED_SESSIONS, read_silenced
from chillbi.store.preferences import read_preferences
from chillbi.store.push import PushSettings, note_handled, note_outcome, read_settings
from chillbi.system import files
from chillbi.system.lock import FileLock, is_held
from chillbi.system.logs import log_to_stderr
from chillbi.system.spawn import adopt_desktop
from chillbi.wire.address import WANTED_FILE, WINDOW_LOCK

LOOK_SECONDS = 2
RETRY_SECONDS = (15, 60, 300)  # after each try that certainly delivered nothing


class Pusher:
    def __init__(self, ctx: Context, idle_seconds: Callable[[], float | None]) -> None:
        self._ctx, self._idle_seconds = ctx, idle_seconds
        self._retries: dict[Occurrence, tuple[int, float]] = {}  # failures, and when to try again
        self._knew_idle = False  # at the last reading

    def look(self) -> bool:
        """Send at most one push that is due, and return whether there is more to watch.

        One at a time, since the user may answer a request while a slow push is under way.
        """
        home = self._ctx.home
        if (settings := read_settings(home)) is None:
            return False
        state, now = current_state(self._ctx)
        agents = state.live["agents"]
        audible = self._without_silenced(find_pending(home, settings, agents, now), now)
        if not audible:
            return is_needed(home, agents, now)
        idle = self._idle_seconds()
        knew_idle, self._knew_idle = self._knew_idle, idle is not None
        if knew_idle and idle is None:  # one failed reading must not push to a user who is there
            return True
        for occurrence in audible:
            is_resting = now < self._retries.get(occurrence, (0, 0))[1]
            if pushes.was_seen(occurrence, now, idle):
                note_handled(home, occurrence.session_id, occurrence.identity)
            elif pushes.is_due(occurrence, now, idle, settings.after) and not is_resting:
                self._send(settings, occurrence)
                break
        return is_needed(home, agents, now)

    def _without_silenced(self, pending: list[Occurrence], now: float) -> list[Occurrence]:
        """Drop the silenced endings for good. A silenced request waits until it may be sent."""
        preferences, audible = read_preferences(self._ctx.home), []
        silenced = read_silenced(preferences.get(MUTED_PROJECTS), preferences.get(SNOOZED_SESSIONS))
        for occurrence in pending:
            if not silenced.covers(occurrence.session_id, occurrence.project, now):
                audible.append(occurrence)
            elif occurrence.kind != PushKind.NEEDS_YOU:
                note_handled(self._ctx.home, occurrence.session_id, occurrence.identity)
        return audible

    def _send(self, settings: PushSettings, occurrence: Occurrence) -> None:
        ctx = self._ctx
        # Recorded first, so that neither a crash nor a full disk can make it go twice.
        note_handled(ctx.home, occurrence.session_id, occurrence.identity)
        push = sending.compose(occurrence.label, occurrence.kind, ctx.language)
        failure = sending.send(settings, push)
        note_outcome(ctx.home, ctx.clock.now(), failure.reason if failure else "")
        failures, _ = self._retries.pop(occurrence, (0, 0))
        if failure and failure.may_retry and failures < len(RETRY_SECONDS):
            self._retries[occurrence] = failures + 1, ctx.clock.now() + RETRY_SECONDS[failures]
            note_handled(ctx.home, occurrence.session_id, None)


def run_pusher(ctx: Context) -> None:
    """Watch until nothing is left to send. Of several that start at once, all but one exit."""
    log_to_stderr()
    # An agent may start this with no display, and the user is at the pet's.
    if is_held(ctx.home / WINDOW_LOCK) and (theirs := files.read_object(ctx.home / WANTED_FILE)):
        adopt_desktop(theirs)
    pusher = Pusher(ctx, IdleTime().seconds)
    lock = FileLock(ctx.home / PUSHER_LOCK, timeout=0.5)  # `is_held` takes it for a moment
    while True:
        has_lock = lock.acquire()
        with suppress(OSError):
            files.remove(ctx.home / STARTING_MARK)
        if not has_lock:
            return
        while pusher.look():
            ctx.clock.wait(threading.Event(), LOOK_SECONDS)
        lock.release()
        if read_settings(ctx.home) is None:  # reading the state would make a deleted home again
            return
        # A change since the last look found the lock held, and so started no other pusher.
        state, now = ctx.read()
        if not is_needed(ctx.home, state.live["agents"], now):
            return
