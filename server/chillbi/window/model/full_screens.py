"""The full-screen windows of other programs, and which of them are an agent's terminal."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from chillbi.window.desktop.protocol import FullScreen
from chillbi.window.model.context import WindowContext
from chillbi.window.model.terminals import Terminals
from chillbi.wire.snapshot import SessionRow

log = logging.getLogger(__name__)


class FullScreens:
    def __init__(
        self, context: WindowContext, terminals: Terminals, find: Callable[[], Sequence[FullScreen]]
    ) -> None:
        self._context, self._terminals, self._find = context, terminals, find
        self._windows: Sequence[FullScreen] = ()
        self._is_terminal: dict[str, bool] = {}  # by handle; a window is absent until it is checked
        self._asked: object = None
        context.focus_moved.listen(self._on_focus_moved)

    @property
    def non_terminals(self) -> list[FullScreen]:
        """The windows that are not known to be a terminal, including those not yet checked."""
        return [window for window in self._windows if not self._is_terminal.get(window.handle)]

    @property
    def is_checking(self) -> bool:
        return any(window.handle not in self._is_terminal for window in self._windows)

    def update(self) -> None:
        """Read the windows, and check them if they or the sessions have changed."""
        self._windows = self._find()
        handles = [window.handle for window in self._windows]
        self._is_terminal = {h: known for h, known in self._is_terminal.items() if h in handles}
        sessions = {(s.id, s.pid, s.window_id) for s in self._context.view.agents.sessions}
        before, self._asked = self._asked, (handles, sessions)
        if handles and self._asked != before:
            self._terminals.ask("full screen", partial(self._check, handles), self._take_answers)

    def _on_focus_moved(self) -> None:
        self._asked = None
        if self._windows or self._find():
            self._context.changed()

    def _check(self, handles: Sequence[str], sessions: Iterable[SessionRow]) -> dict[str, bool]:
        try:
            return {each: self._terminals.system.is_terminal(sessions, each) for each in handles}
        except Exception:  # with no answer, a request that holds its prompt would go on waiting
            log.exception("A full-screen window could not be looked up.")
            return dict.fromkeys(handles, False)

    def _take_answers(self, answers: dict[str, bool]) -> None:
        self._is_terminal |= answers
        self._context.changed()
