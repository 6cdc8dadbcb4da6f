"""Requests for permission on their way from an agent's hook to the window, and answers back."""

import secrets
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.hub.audience import Audience, Client
from chillbi.wire.messages import Answering, Ask, Decision, Permission, PermissionClosed


class PermissionRelay:
    """The token is not enough to see or answer a request, since a sandboxed agent can read it."""

    def __init__(self, audience: Audience, home: Path) -> None:
        self._home = home
        self._audience = audience
        self._open: dict[str, tuple[Client, list[Client]]] = {}  # who asked, and who was asked

    def ask(self, asker: Client, request: Ask) -> None:
        request_id = secrets.token_hex(8)
        windows = [client for client in self._audience.clients if client.is_the_window(self._home)]
        self._open[request_id] = asker, windows
        for window in windows:
            window.send(Permission(request_id, *request))
        if not windows:
            self._close(Decision(request_id))

    def decide(self, client: Client, decision: Decision) -> None:
        if not client.is_the_window(self._home):
            raise Refusal("Only the window decides.")
        if decision.id in self._open:
            self._close(decision)

    def prolong(self, client: Client, message: Answering) -> None:
        if not client.is_the_window(self._home):
            raise Refusal("Only the window answers.")
        if message.id in self._open:
            self._open[message.id][0].send(message)

    def forget(self, client: Client) -> None:
        """Close the requests that a client which has left had asked, or alone could answer."""
        for request_id, (asker, windows) in list(self._open.items()):
            if asker is client or self._audience.clients.isdisjoint(windows):
                self._close(Decision(request_id))

    def _close(self, decision: Decision) -> None:
        asker, windows = self._open.pop(decision.id)
        asker.send(decision)
        for window in windows:
            window.send(PermissionClosed(decision.id))
