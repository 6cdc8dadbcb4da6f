"""Routing requests for permission from an agent's hook to the window, and answers back."""

import secrets
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.hub.audience import Audience, Client
from chillbi.launch.presence import window_pid
from chillbi.system import peers
from chillbi.wire.messages import Ask, Decision, Message, Permission, PermissionClosed


class Questions:
    def __init__(self, audience: Audience, home: Path) -> None:
        self._home = home
        self._audience = audience
        self._askers: dict[str, Client] = {}

    def ask(self, asker: Client, request: Ask) -> None:
        question = secrets.token_hex(8)
        self._askers[question] = asker
        self._tell_windows(Permission(question, *request))
        if not self._audience.has_window:
            self._close(Decision(question))

    def decide(self, client: Client, decision: Decision) -> None:
        # The token is not enough: an agent in a sandbox can read it, and would approve itself.
        ends = client.connection.remote_address[:2], client.connection.local_address[:2]
        pid = window_pid(self._home)
        if not (client.is_window and pid and peers.is_from(pid, *ends)):
            raise Refusal("Only the window decides.")
        if decision.id in self._askers:
            self._close(decision)

    def forget(self, client: Client) -> None:
        """Close the questions of a client that has left, or all if it was the last window."""
        for question, asker in list(self._askers.items()):
            if asker is client or not self._audience.has_window:
                self._close(Decision(question))

    def _close(self, decision: Decision) -> None:
        self._askers.pop(decision.id).send(decision)
        self._tell_windows(PermissionClosed(decision.id))

    def _tell_windows(self, message: Message) -> None:
        for client in self._audience.clients:
            if client.is_window:
                client.send(message)
