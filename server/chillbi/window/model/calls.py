"""Telling the user when a session has finished or needs them."""

from collections.abc import Container
from functools import partial

from chillbi.rules.sessions.activity import FINISHED, NEWS_SECONDS, Activity
from chillbi.store.catalog import Occasion
from chillbi.window.model.chimes import Chimes
from chillbi.window.model.context import WindowContext
from chillbi.window.model.sessions import (
    ShownState,
    SpecialState,
    by_urgency,
    doing,
    name_of,
    origin,
    state_of,
)
from chillbi.window.model.speech import Speech
from chillbi.window.model.terminals import Terminals
from chillbi.window.model.words import Phrase
from chillbi.wire.client import Disconnected
from chillbi.wire.messages import NewState, StateUnreadable
from chillbi.wire.snapshot import SessionRow

# The least urgent comes first, since each later bubble interrupts the earlier ones.
SEVERAL: dict[ShownState, Phrase] = {
    Activity.DONE: Phrase("{n} sessions are done", "세션 {n}개 완료"),
    SpecialState.QUESTION: Phrase("{n} sessions have questions", "세션 {n}개가 질문해요"),
    Activity.FAILED: Phrase("{n} sessions failed", "세션 {n}개 실패"),
    SpecialState.DIED: Phrase("{n} sessions quit", "세션 {n}개 종료됨"),
}
OCCASIONS: dict[ShownState, Occasion] = {Activity.DONE: "done", Activity.FAILED: "failed"}
MAX_NAMES = 3


class Calls:
    """Announces sessions by sound and speech. One that needs the user is shown by `CallPanel`."""

    def __init__(self, context: WindowContext, terminals: Terminals) -> None:
        self._context, self._terminals = context, terminals
        self._chimes = Chimes(context, terminals)
        self._known: dict[str, tuple[Activity, ShownState]] = {}
        # By state, the ids of the sessions that a shown or queued bubble names.
        self._told: dict[ShownState, list[str]] = {state: [] for state in SEVERAL}
        context.hub.on(NewState, lambda _: self._compare(context.hub.restarted))
        # These keep `_known`, so that nothing is announced twice after the hub comes back.
        for kind in (StateUnreadable, Disconnected):
            context.hub.on(kind, lambda _: self._tell([]))

    def visit_focus(self) -> None:
        """Go to the most urgent session's terminal, if it has finished or needs the user."""
        agents = self._context.view.agents
        session = agents.find(agents.focus)
        if session and _is_news(session):
            self._terminals.visit(session.id)

    def _compare(self, restarted: Container[str]) -> None:
        sessions = self._context.view.agents.sessions
        before, self._known = self._known, {s.id: (s.activity, state_of(s)) for s in sessions}
        news = [
            session
            for session in sessions
            if _is_news(session)
            and (before.get(session.id) != self._known[session.id] or session.id in restarted)
            and (session.id in before or not _is_old(session))
        ]
        self._tell(news)

    def _tell(self, news: list[SessionRow]) -> None:
        for session in news:
            self._chimes.announce(session)
        self._chimes.remind()
        for state in SEVERAL:
            self._update_speech(state, {session.id for session in news})
        if news:
            self._context.cue("attention")

    def _update_speech(self, state: ShownState, news: set[str]) -> None:
        """Keep one bubble for this state, naming the announced sessions that are still in it."""
        voice, topic = self._context.voice, f"sessions:{state}"
        told = self._told[state] if voice.has(topic) else []
        sessions = [
            session
            for session in by_urgency(self._context.view.agents.sessions)
            if session.activity in FINISHED and state_of(session) == state
            if session.id in news or session.id in told
        ]
        self._told[state] = [session.id for session in sessions]
        if not sessions:
            voice.withdraw(topic)
        elif set(self._told[state]) != set(told):
            # A failure interrupts, or the pet would look failed while it announces a success.
            is_remark = voice.speech is not None and voice.speech.is_remark
            is_new = not news.isdisjoint(self._told[state])
            is_urgent = is_new and (state != Activity.DONE or is_remark)
            voice.say(self._speech(state, sessions)._replace(topic=topic), at_once=is_urgent)

    def _speech(self, state: ShownState, sessions: list[SessionRow]) -> Speech:
        words, first = self._context.words, sessions[0]
        if sessions[1:]:
            names = [name_of(session, words) for session in sessions[:MAX_NAMES]]
            more = [f"+{len(sessions) - MAX_NAMES}"] * (len(sessions) > MAX_NAMES)
            text, note = words(SEVERAL[state], n=len(sessions)), "\n".join(names + more)
        else:
            text = name_of(first, words)
            note = " · ".join(filter(None, (doing(first, words), origin(first, words))))
        visit = partial(self._terminals.visit, first.id)
        line = self._context.line(OCCASIONS[state]) if state in OCCASIONS else ""
        icon, is_list = f"badge_{state}", len(sessions) > 1
        return Speech(text, note, on_click=visit, icon=icon, line=line, is_list=is_list)


def _is_news(session: SessionRow) -> bool:
    """Return whether to announce the session. A script's is announced only if it needs the user."""
    return session.activity == Activity.NEEDS_YOU or (
        session.activity in FINISHED and not session.background
    )


def _is_old(session: SessionRow) -> bool:
    """Return whether the session finished too long ago to be announced when it is first seen."""
    return session.activity in FINISHED and session.seconds > NEWS_SECONDS
