"""The requests that wait for the card, and when each is handed back to its terminal."""

from collections.abc import Callable, Container

from chillbi.window.model.model import Model
from chillbi.window.model.prefs import Setting
from chillbi.window.model.settings import QUIET
from chillbi.window.model.words import Phrase
from chillbi.wire.client import Disconnected
from chillbi.wire.messages import Decision, Permission, PermissionClosed, Visited

ANSWER_PERMISSIONS = Setting(
    "answer_permissions",
    False,
    Phrase("Answer permission prompts", "권한 요청에 답하기"),
    note=Phrase("Also questions and plans, on a card", "질문과 계획도 카드에서 답해요"),
    page="agents",
)


class PendingRequests:
    def __init__(self, model: Model, is_withheld: Callable[[], bool]) -> None:
        self._model, self._is_withheld = model, is_withheld
        self.requests: list[Permission] = []  # the card shows the first
        hub = model.hub
        hub.on(Permission, self._add)
        hub.on(PermissionClosed, lambda message: self._drop(message.id))
        hub.on(Visited, lambda message: self._release([message.session]))
        hub.on(Disconnected, lambda _: self.requests.clear())
        model.refresh.listen(self._review)
        model.focus_moved.listen(self._release_if_focused)

    def decide(self, decision: Decision) -> None:
        self._model.hub.link.send(decision)
        self._drop(decision.id)

    def bring_forward(self, session_id: str) -> bool:
        """Put the session's requests first, and return whether it has any."""
        self.requests.sort(key=lambda request: request.session != session_id)
        return any(request.session == session_id for request in self.requests)

    def _add(self, request: Permission) -> None:
        self.requests.append(request)
        self._review()
        self._release_if_focused()

    def _drop(self, request_id: str) -> None:
        self.requests = [request for request in self.requests if request.id != request_id]

    def _review(self) -> None:
        """Hand back to the terminal each request that the user will not answer here."""
        model, prefs = self._model, self._model.prefs
        is_off = prefs[QUIET] or not prefs[ANSWER_PERMISSIONS] or model.visibility.is_away
        for request in self.requests:
            # A held prompt whose card is out of sight would show nowhere.
            is_unseen = self._is_withheld() and not model.full_screens.is_checking
            is_silenced = model.silenced.covers(request.session, request.project, model.wall_time())
            if is_off or is_silenced or (request.holds_prompt and is_unseen):
                self.decide(Decision(request.id))

    def _release_if_focused(self) -> None:
        """Release a request whose terminal has the focus, since the hook hides its prompt."""
        if any(request.holds_prompt for request in self.requests):
            terminals = self._model.terminals
            terminals.ask("held prompt", terminals.system.focused, self._release)

    def _release(self, visited: Container[object]) -> None:
        for request in self.requests:
            if request.holds_prompt and request.session in visited:
                self.decide(Decision(request.id))
        self._model.changed()
