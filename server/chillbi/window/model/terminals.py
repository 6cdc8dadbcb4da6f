"""Raising a session's terminal, and clearing `done` when the user goes there by themselves."""

from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import Protocol, TypeVar

from chillbi.rules.sessions.activity import FINISHED, Activity
from chillbi.terminals import VisitResult
from chillbi.window.desktop.timers import Worker
from chillbi.window.model.context import WindowContext
from chillbi.window.model.sessions import name_of
from chillbi.window.model.speech import REPLY, Speech
from chillbi.window.model.words import Phrase
from chillbi.wire.messages import Visited
from chillbi.wire.snapshot import SessionRow

FAILURES = {
    "remote": Phrase("It runs on another machine.", "다른 컴퓨터에서 실행 중이에요."),
    "gone": Phrase("Its process has ended.", "프로세스가 이미 끝났어요."),
    "detached": Phrase(
        "No terminal shows it. Run tmux attach, screen -r or zellij attach.",
        "연결된 터미널이 없어요. tmux attach, screen -r, zellij attach로 연결하세요.",
    ),
    "no_terminal": Phrase(
        "It runs in the background. Run claude agents to open it.",
        "백그라운드에서 실행 중이에요. claude agents로 열어 보세요.",
    ),
    "no_pane": Phrase(
        "Here is its terminal, but I can't select its pane.",
        "터미널은 찾았는데, 그 패널로는 못 옮기겠어요.",
    ),
    "not_found": Phrase("I can't find its terminal.", "터미널 창을 못 찾겠어요."),
    "ambiguous": Phrase(
        "Several windows could be its terminal.", "터미널 창이 여러 개라 고를 수 없어요."
    ),
    "unsupported": Phrase(
        "This desktop doesn't let me raise its terminal.",
        "이 데스크톱에서는 터미널 창을 앞으로 가져올 수 없어요.",
    ),
    "refused": Phrase("Its terminal wouldn't come forward.", "터미널 창이 앞으로 나오지 않았어요."),
}
CLICK_TO_CLEAR = Phrase("Click here to mark it as seen.", "여기를 누르면 확인한 것으로 표시해요.")

T = TypeVar("T")


class TerminalAccess(Protocol):
    """The functions of `chillbi.terminals` that the window uses. Each call blocks."""

    def visit(self, session: SessionRow) -> VisitResult: ...

    def focused(self, sessions: Iterable[SessionRow]) -> frozenset[str]: ...

    def is_terminal(self, sessions: Iterable[SessionRow], handle: str) -> bool: ...


class Terminals:
    def __init__(self, context: WindowContext, system: TerminalAccess) -> None:
        self._context, self.system = context, system
        # A separate worker, so that a chime never waits for drawing.
        self.worker = Worker(context.loop)
        context.focus_moved.listen(self._clear_seen)
        context.hub.on(Visited, self._explain_visit)

    def ask(
        self,
        purpose: str,
        question: Callable[[Iterable[SessionRow]], T],
        then: Callable[[T], object],
    ) -> None:
        """Ask `system` about the sessions on the worker. It replaces a query of equal purpose."""
        self.worker.submit(purpose, partial(question, self._context.view.agents.sessions), then)

    def visit(self, session_id: str) -> None:
        """Raise the session's terminal. If that works, clear its `done` or `failed`."""
        if (session := self._context.view.agents.find(session_id)) is None:
            return
        if session.died:  # there is no process to find a terminal by
            self.dismiss(session_id)
        else:
            job = partial(self.system.visit, session)
            self.worker.submit("visit", job, partial(self._visited, session))

    def dismiss(self, session_id: str) -> None:
        self._context.hub.send("dismiss_session", session_id=session_id)

    def _explain_visit(self, message: Visited) -> None:
        """Explain a failure of `chillbi next`, which has no terminal when bound to a key."""
        session = self._context.view.agents.find(message.session)
        if session and message.failure:
            self._explain(session, message.failure)

    def _visited(self, session: SessionRow, visit: VisitResult) -> None:
        if visit.failure:
            self._explain(session, visit.failure)
        elif session.activity in FINISHED:
            self.dismiss(session.id)

    def _explain(self, session: SessionRow, failure: str) -> None:
        words = self._context.words
        why = words(FAILURES.get(failure, FAILURES["not_found"]))
        speech = Speech(name_of(session, words), why, REPLY, despite_quiet=True, icon="info")
        if session.activity in FINISHED:
            clear = partial(self.dismiss, session.id)
            speech = speech._replace(on_click=clear, line=words(CLICK_TO_CLEAR))
        self._context.voice.say(speech, at_once=True)

    def _clear_seen(self) -> None:
        done = {s.id for s in self._context.view.agents.sessions if s.activity == Activity.DONE}

        def clear(focused: frozenset[str]) -> None:
            for session_id in focused & done:
                self.dismiss(session_id)

        if done:
            self.ask("seen", lambda each: self.system.focused(_among(each, done)), clear)


def _among(sessions: Iterable[SessionRow], ids: Container[str]) -> list[SessionRow]:
    return [session for session in sessions if session.id in ids]
