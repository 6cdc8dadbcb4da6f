"""One change of the state, and what must be announced once it is saved."""

from collections.abc import Iterable

from chillbi.rules.game import calls
from chillbi.rules.game.state import State
from chillbi.rules.sessions.session import Moment
from chillbi.rules.sessions.transitions import Transition
from chillbi.store.journal import JournalLine
from chillbi.wire.messages import Message, Sliced, Sound


class Change:
    def __init__(self, state: State, now: float, awake: float | None = None) -> None:
        self.state = state
        self.collection, self.live = state
        self.agents = self.live["agents"]
        self.now = now
        self.moment = Moment(now, awake)
        self.messages: list[Message] = []  # for the hub
        self.transitions: list[Transition] = []  # for the journal and the game
        self.journal: list[JournalLine] = []

    def game_time(self, at: float) -> float:
        """Return when an earlier happening counts for the game, which never goes back."""
        today = self.live["today"]
        return min(self.now, max(at, today["seen_at"] if today else 0))

    def note(self, transitions: Iterable[Transition]) -> None:
        self.transitions += transitions

    def emit(self, message: Message) -> None:
        self.messages.append(message)

    def count_call(self, *, force_slice: bool = False) -> calls.Earned:
        interval = self.collection["slice_interval"]
        earned = calls.count_call(self.live["counters"], interval, self.now, force=force_slice)
        if earned.sliced:
            self.emit(Sliced())
        if earned.tickets:
            self.give_tickets(earned.tickets)
        return earned

    def give_tickets(self, count: int) -> None:
        self.collection["tickets"] += count
        self.emit(Sound("ticket"))
