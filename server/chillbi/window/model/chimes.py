"""The sounds that call the user to a session."""

from math import inf

from chillbi.rules.sessions.activity import LONG_TURN_SECONDS, Activity, Verdict
from chillbi.window.desktop.timers import Timer
from chillbi.window.model.changes import Announcement
from chillbi.window.model.context import WindowContext
from chillbi.window.model.sessions import state_of
from chillbi.window.model.terminals import Terminals

REMINDERS = (60, 300)  # seconds into a wait
GAP_SECONDS = 3  # sounds that come closer together than this are played once
REMINDER_GAP_SECONDS = 20

SOUNDS = ("attention", "failed", "done")  # the most urgent first


class Chimes:
    def __init__(self, context: WindowContext, terminals: Terminals) -> None:
        self._context, self._terminals = context, terminals
        self._due: dict[str, str] = {}  # the sound for each session
        self._played_at = dict.fromkeys(SOUNDS, -inf)
        self._reminded: dict[str, int] = {}  # by waiting session: the reminders that have passed
        self._timer = Timer(context.loop, self.remind)

    def announce(self, news: Announcement) -> None:
        """Play the sound for a session that has just finished, or has begun to need the user."""
        session = news.session
        if news.is_silent:
            return
        if session.activity == Activity.NEEDS_YOU:
            self._ring(session.id, "attention", important=True)
        elif session.activity == Activity.FAILED or session.tests == Verdict.FAILED:
            self._ring(session.id, "failed", important=True)
        else:
            sound = "done" if state_of(session) == Activity.DONE else "attention"
            # Whoever left a shell running was told that the turn was over, and may have gone.
            is_awaited = news.ends_shell or (session.turn_seconds or 0) > LONG_TURN_SECONDS
            self._ring(session.id, sound, important=is_awaited)

    def remind(self) -> None:
        """Play a reminder for each wait that has reached one, and set a timer for the next."""
        context = self._context
        waits = {
            session.id: context.hub.seconds_of(session)
            for session in context.view.agents.sessions
            if session.activity == Activity.NEEDS_YOU
        }
        before = self._reminded
        self._reminded = {name: sum(wait >= at for at in REMINDERS) for name, wait in waits.items()}
        if context.loop.now() - self._played_at["attention"] > REMINDER_GAP_SECONDS:
            for name, passed in self._reminded.items():
                if passed > before.get(name, passed):
                    self._ring(name, "attention", important=True)
        if coming := [at - wait for wait in waits.values() for at in REMINDERS if at > wait]:
            self._timer.start(min(coming) + 0.01)
        else:
            self._timer.cancel()

    def _ring(self, session_id: str, sound: str, *, important: bool) -> None:
        session = self._context.view.agents.find(session_id)
        is_silenced = session is not None and self._context.is_silenced(session)
        if self._context.voice.would_play(important=important) and not is_silenced:
            self._due[session_id] = sound
            self._terminals.ask("chime", self._terminals.system.focused, self._play)

    def _play(self, focused: frozenset[str]) -> None:
        due, self._due = {s for name, s in self._due.items() if name not in focused}, {}
        now = self._context.loop.now()
        for sound in SOUNDS:
            if now - self._played_at[sound] < GAP_SECONDS:
                return  # a recent sound also covers the less urgent ones
            if sound in due:
                self._played_at[sound] = now
                if not self._context.voice.has_just_played(sound):  # as for tests that turned green
                    self._context.voice.play(sound, important=True)
                return
