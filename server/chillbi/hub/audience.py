"""The hub's clients, and which messages each may receive."""

from collections.abc import Callable
from pathlib import Path

from websockets.asyncio.server import ServerConnection, broadcast

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.launch.presence import window_pid
from chillbi.system import peers
from chillbi.wire import messages
from chillbi.wire.messages import (
    ActionResult,
    Answering,
    BreakTaken,
    Decision,
    Details,
    Message,
    NewState,
    Permission,
    PermissionClosed,
    Pulled,
    Refused,
    Say,
    SetView,
    Sliced,
    Sound,
)

MAX_BACKLOG_BYTES = 1024 * 1024
_PUBLIC_STATE = ("mood", "system", "counters", "timing", "gacha", "shift")
_PUBLIC_OF_PULL = (
    "type",
    "drawn",
    "was_free",
    "owned_count",
    "tickets",
    "total_pulls",
    "next_free_in_seconds",
    "active_character_id",
)


class Client:
    def __init__(self, connection: ServerConnection, trusted: bool) -> None:
        self.connection = connection
        self.trusted = trusted
        self.is_window = False  # by its own word
        self.details: Details | None = None  # the last that it was sent

    def is_the_window(self, home: Path) -> bool:
        """Return whether the connection belongs to the process that holds the window's lock."""
        ends = self.connection.remote_address, self.connection.local_address
        pid = window_pid(home) if self.is_window and all(ends) else None
        return pid is not None and peers.is_from(pid, ends[0][:2], ends[1][:2])

    def send(self, message: Message) -> None:
        """Send the message without waiting. A client that has stopped reading is disconnected."""
        if (visible := messages.to_json(message) if self.trusted else for_guest(message)) is None:
            return
        if self.connection.transport.get_write_buffer_size() > MAX_BACKLOG_BYTES:
            self.connection.transport.abort()
        else:
            broadcast([self.connection], jsontext.encode(visible).decode())


class Audience:
    def __init__(self) -> None:
        self.clients: set[Client] = set()

    @property
    def has_window(self) -> bool:
        return any(client.is_window for client in self.clients)

    def send(self, message: Message) -> None:
        # Only the relay sends these, or a datagram with the token could answer for the user.
        if isinstance(message, Permission | PermissionClosed | Answering | Decision):
            return
        if isinstance(message, Details):  # only `send_details` does
            return
        for client in self.clients:
            client.send(message)

    def send_details(self, home: Path, read: Callable[[], Details]) -> None:
        """Send the sessions' details to the real window, unless it has these already."""
        for client in self.clients:
            # A connection never changes its process, so one check is enough.
            is_real = client.details is not None or client.is_the_window(home)
            if is_real and (details := read()) != client.details:
                client.details = details
                client.send(details)


def for_guest(message: Message) -> Json | None:
    """Return the part of a message that a guest may see. A type that is not named is private."""
    whole = messages.to_json(message)
    match message:
        case NewState():
            return whole | {"payload": {key: whole["payload"][key] for key in _PUBLIC_STATE}}
        case Pulled():
            return {key: whole[key] for key in _PUBLIC_OF_PULL}
        # The last two are only ever sent in answer to the guest's own message.
        case Say() | Sliced() | Sound() | BreakTaken() | SetView() | ActionResult() | Refused():
            return whole
    return None
