"""One bubble, on the user's return, that sums up what the sessions did meanwhile."""

from typing import NamedTuple, Protocol

from chillbi.rules.sessions.activity import Activity
from chillbi.window.desktop.timers import Timer
from chillbi.window.model.calls import Calls
from chillbi.window.model.changes import Announcement
from chillbi.window.model.context import WindowContext
from chillbi.window.model.sessions import by_urgency, doing, name_of, summary
from chillbi.window.model.speech import Speech
from chillbi.window.model.terminals import Terminals
from chillbi.window.model.words import Phrase
from chillbi.wire.snapshot import AgentsView, SessionRow

AWAY_SECONDS = 120
# Between readings of the idle time, which stop once no news is unseen. A reading may start a
# process, so they grow rarer: a second more for each idle minute.
MIN_LOOK_SECONDS, MAX_LOOK_SECONDS = 5, 60
SEEN_SECONDS = 5  # input this long after some news shows that the user was there for it
HELD_SECONDS = 10 * 60  # how long the summary waits for a pet that can show text
SHOWN_SECONDS = 15
MAX_NAMES = 4

MEANWHILE = Phrase("While you were away", "자리를 비운 사이에")


class IdleReader(Protocol):
    """The part of `chillbi.attention.idle.IdleTime` that the window uses. Each call may block."""

    def seconds(self) -> float | None: ...

    def close(self) -> None: ...


class _Unseen(NamedTuple):
    session: SessionRow  # as it was announced
    at: float


class Absence:
    def __init__(
        self, context: WindowContext, terminals: Terminals, calls: Calls, idle: IdleReader
    ) -> None:
        self._context, self._terminals, self._calls, self._idle = context, terminals, calls, idle
        self._unseen: dict[str, _Unseen] = {}
        self._last_idle = 0.0
        self._look_timer = Timer(context.loop, self._look)
        self._missed: list[SessionRow] = []  # what the user has come back to, and is yet to be told
        self._held = Timer(context.loop, self._missed.clear)
        calls.announced.listen(self._note)
        context.focus_moved.listen(self._look_if_away)

    def update(self) -> None:
        """Say the summary once it can be seen. Presenting drops it, as it does other news."""
        context = self._context
        if not self._missed or not (context.can_show_text or context.is_presenting):
            return
        sessions = [session for session in self._missed if self._is_still_true(session)]
        self._missed.clear()
        self._held.cancel()
        if sessions and not context.is_presenting:
            self._calls.withdraw_endings()
            context.voice.say(self._speech(sessions), at_once=True)

    def _note(self, news: Announcement) -> None:
        if not self._unseen:
            self._last_idle = 0
            self._look()
        self._unseen[news.session.id] = _Unseen(news.session, self._context.loop.now())

    def _look_if_away(self) -> None:
        if self._unseen and self._last_idle >= AWAY_SECONDS:
            self._look()

    def _look(self) -> None:
        self._terminals.worker.submit("idle", self._idle.seconds, self._take_reading)

    def _take_reading(self, idle: float | None) -> None:
        if idle is None:
            self._unseen = {}
        elif idle < self._last_idle and self._last_idle >= AWAY_SECONDS:
            self._missed[:] = [each.session for each in self._unseen.values()]
            self._unseen = {}
            self._held.start(HELD_SECONDS)
            self._context.changed()
        else:
            seen_until = self._context.loop.now() - idle - SEEN_SECONDS
            self._unseen = {
                name: each
                for name, each in self._unseen.items()
                if each.at > seen_until and self._is_still_true(each.session)
            }
        self._last_idle = idle or 0
        if self._unseen:
            self._look_timer.start(
                min(max(self._last_idle / 60, MIN_LOOK_SECONDS), MAX_LOOK_SECONDS)
            )
        else:
            self._look_timer.cancel()
            self._terminals.worker.submit("end idle", self._idle.close, lambda _: None)

    def _is_still_true(self, announced: SessionRow) -> bool:
        """Return whether to tell of it: an ending always, and a request only while it is open."""
        if self._context.is_silenced(announced):
            return False
        if announced.activity != Activity.NEEDS_YOU:
            return True
        session = self._context.view.agents.find(announced.id)
        return session is not None and session.activity == Activity.NEEDS_YOU

    def _speech(self, sessions: list[SessionRow]) -> Speech:
        words, named = self._context.words, by_urgency(AgentsView(sessions=tuple(sessions)))
        lines = [f"{name_of(each, words)}\t{doing(each, words)}" for each in named[:MAX_NAMES]]
        rest = summary(named[MAX_NAMES:], words)
        return Speech(
            words(MEANWHILE),
            "\n".join(lines),
            "absence",
            self._context.sessions_asked,
            icon="sessions",
            line=rest and f"+ {rest}",
            seconds=SHOWN_SECONDS,
            is_list=True,
        )
