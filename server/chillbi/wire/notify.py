"""Sending typed messages to the hub, for it to broadcast."""

from collections.abc import Sequence
from pathlib import Path

from chillbi.wire import messages
from chillbi.wire.address import running_hub
from chillbi.wire.datagram import send_datagram
from chillbi.wire.messages import Message

MAX_MESSAGES = 50  # they fit one datagram; a backlog of events may have caused more


class Notifier:
    """A sender that does nothing if the hub is absent or stuck."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def publish(self, news: Sequence[Message] = ()) -> None:
        """Have the hub broadcast the messages, and then the state."""
        self._send(news, ask=False)

    def deliver(self, message: Message) -> bool:
        """Broadcast one message, and wait briefly to learn whether a window got it."""
        return self._send([message], ask=True)

    def _send(self, news: Sequence[Message], *, ask: bool) -> bool:
        if (address := running_hub(self._home)) is None:
            return False
        return send_datagram(address, [*map(messages.to_json, news[:MAX_MESSAGES])], ask=ask)
