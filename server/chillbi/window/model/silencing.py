"""Muting a project and snoozing a session, so that neither calls the user."""

from chillbi.window.desktop.timers import Timer
from chillbi.window.model.context import WindowContext
from chillbi.window.model.settings import MUTED, SNOOZED
from chillbi.window.model.signals import Signal
from chillbi.wire.snapshot import SessionRow

SNOOZE_SECONDS = 30 * 60


class Silencing:
    def __init__(self, context: WindowContext) -> None:
        self._context = context
        self.snooze_ended: Signal[str] = Signal()  # by itself; it gets the session's id
        self._snoozed: set[str] = set()  # at the last refresh
        self._timer = Timer(context.loop, context.changed)
        # The wall clock decides, since a timer may stop while a laptop sleeps.
        context.hub.watch(lambda _: len(self._running_snoozes()))

    def is_muted(self, session: SessionRow) -> bool:
        return session.project in self._context.silenced.projects

    def snoozed_until(self, session: SessionRow) -> float | None:
        return self._running_snoozes().get(session.id)

    def toggle_mute(self, session_id: str) -> None:
        """Mute or unmute the session's project, if it has one."""
        context = self._context
        if (session := context.view.agents.find(session_id)) and session.project:
            context.change(MUTED, sorted(context.silenced.projects ^ {session.project}))

    def toggle_snooze(self, session_id: str) -> None:
        context, snoozes = self._context, self._running_snoozes()
        if snoozes.pop(session_id, None) is None:
            snoozes[session_id] = context.wall_time() + SNOOZE_SECONDS
        self._snoozed.discard(session_id)
        context.change(SNOOZED, snoozes)

    def update(self) -> None:
        """Tell of each snooze that has ended, and set a timer for the next."""
        snoozes = self._running_snoozes()
        ended, self._snoozed = self._snoozed - snoozes.keys(), set(snoozes)
        for session_id in ended:
            self.snooze_ended(session_id)
        if snoozes:
            left = min(snoozes.values()) - self._context.wall_time()
            self._timer.start(min(left, SNOOZE_SECONDS) + 0.01)
        else:
            self._timer.cancel()

    def _running_snoozes(self) -> dict[str, float]:
        now, snoozes = self._context.wall_time(), self._context.silenced.snoozed_until
        return {name: until for name, until in snoozes.items() if now < until}
