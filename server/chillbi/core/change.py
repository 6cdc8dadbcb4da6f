"""One change of the state."""

from collections.abc import Iterable

from chillbi.jsontext import Json
from chillbi.rules.game import calls
from chillbi.rules.game.state import State
from chillbi.rules.sessions.transitions import Now, Transition


class Change:
    """The state while it is locked, and the events to broadcast once it is saved."""

    def __init__(self, state: State, now: float, awake: float | None = None) -> None:
        self.state = state
        self.collection, self.live = state
        self.now = now
        self.moment = Now(now, awake)
        self.events: list[Json] = []
        self.transitions: list[Transition] = []

    def note(self, transitions: Iterable[Transition]) -> None:
        """Sessions have changed: the journal gets this once the state is saved."""
        self.transitions += transitions

    def emit(self, kind: str, **fields: object) -> None:
        """With `private=True`, guests of the hub do not hear it."""
        self.events.append({"type": kind, **fields})

    def count_call(self, *, force_slice: bool = False) -> calls.Earned:
        interval = self.collection["slice_interval"]
        earned = calls.count_call(self.live["counters"], interval, self.now, force=force_slice)
        if earned.sliced:
            self.emit("slice")
        if earned.tickets:
            self.give_tickets(earned.tickets)
        return earned

    def give_tickets(self, count: int) -> None:
        self.collection["tickets"] += count
        self.emit("sound", name="ticket")
