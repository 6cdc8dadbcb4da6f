"""The hub as the window sees it: its latest state, its messages, and the actions sent to it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Protocol

from chillbi.jsontext import Json
from chillbi.window.desktop.protocol import Action, Loop
from chillbi.window.model.signals import Signal
from chillbi.window.model.speech import Voice
from chillbi.window.model.view import Session, View, read_view
from chillbi.window.model.words import Phrase, Words

LOST = Phrase("Reconnecting...", "다시 연결하는 중...")
LOST_NOTE = Phrase(
    "The buttons will work once I'm connected.", "연결되면 버튼을 다시 쓸 수 있어요."
)
REFUSED = Phrase("That didn't work", "앗, 안 됐어요")

Handler = Callable[[Json], object]


class Link(Protocol):
    def start(self) -> None: ...

    def send(self, message: Json) -> bool: ...


def redraw_key(view: View) -> object:
    """What matters of any state. It leaves out the figures that change as time passes."""
    return (
        [session._replace(seconds=0, context_percent=None) for session in view.agents.sessions],
        (view.agents.activity, view.agents.focus),
        (view.shift.boss_alert, view.shift.delay_seconds_left),
        (view.gacha.revision, view.gacha.active_character_id, view.notice),
        (view.game.greeting, view.game.friendship.level),
    )


class Hub:
    def __init__(
        self,
        loop: Loop,
        connect: Callable[[Callable[[Json], None]], Link],
        state: Json,
        voice: Voice,
        words: Words,
        on_change: Action,
    ) -> None:
        self._loop, self._voice, self._words, self._on_change = loop, voice, words, on_change
        self.link = connect(self._receive)
        self.view, self.view_at = read_view(state), loop.now()
        self.is_lost = False
        self._handlers: dict[str, Signal[Json]] = defaultdict(Signal)
        self._watchers: list[Callable[[View], object]] = [redraw_key]
        self._watched: object = None
        self._ages: dict[str, float] = {}  # each session's seconds in the last state
        self._ids = count(1)
        self._pending: dict[int, tuple[Handler | None, Handler | None]] = {}
        self._own: set[str] = set()
        self.on("state", self._take_state)
        self.on("result", self._take_result)
        self.on("connected", self._connected)
        self.on("disconnected", self._disconnected)
        self.on("error", self._error)

    def seconds_of(self, session: Session) -> float:
        """How long it has been in its activity by now."""
        return session.seconds + self._loop.now() - self.view_at

    def on(self, kind: str, handler: Handler) -> None:
        """Handle a type of message. For "state", `view` is already the new one."""
        self._handlers[kind].listen(handler)

    def watch(self, key: Callable[[View], object]) -> None:
        """Also wake for a state that changes this value. It is called on the link's thread."""
        self._watchers.append(key)

    def handle(self, message: Json) -> None:
        if message["type"] in self._handlers:
            self._handlers[message["type"]](message)
            self._on_change()

    def send(
        self,
        action: str,
        then: Handler | None = None,
        refused: Handler | None = None,
        /,
        **arguments: object,
    ) -> bool:
        """Ask the hub to run a tool. A refusal, or the lack of a hub, is told to the user."""
        number = next(self._ids)
        if not self.link.send({"type": "action", "id": number, "action": action, **arguments}):
            self.explain_lost()
            return False
        self._pending[number] = then, refused
        self._own.add(action)
        return True

    def claim(self, action: str) -> bool:
        """Whether this action's event answers the user's own click. True once for each click."""
        own = action in self._own
        self._own.discard(action)
        return own

    def explain_lost(self) -> None:
        self._voice.explain(self._words(LOST), self._words(LOST_NOTE))

    def explain_refusal(self, result: Json) -> None:
        reason = str(result.get("reason", ""))
        self._voice.explain(self._words(REFUSED), reason)

    def _receive(self, message: Json) -> None:
        """On the link's thread. Most states change nothing in sight, and do not wake the loop."""
        watched = None
        if message["type"] == "state":
            view = read_view(message["payload"])
            watched = [key(view) for key in self._watchers]
            message = message | {"began_anew": self._began_anew(view)}
            if watched == self._watched and not message["began_anew"]:
                self.view, self.view_at = view, self._loop.now()
                self._loop.check_clock()
                return
        self._watched = watched
        self._loop.post(partial(self.handle, message))

    def _began_anew(self, view: View) -> list[str]:
        """A session can leave an activity and return between two states. Only its age shows it."""
        before, self._ages = self._ages, {s.id: s.seconds for s in view.agents.sessions}
        return [name for name, age in self._ages.items() if age + 1 < before.get(name, 0)]

    def _take_state(self, message: Json) -> None:
        self.view, self.view_at = read_view(message["payload"]), self._loop.now()

    def _take_result(self, message: Json) -> None:
        then, refused = self._pending.pop(message["id"], (None, None))
        if not message["ok"]:
            self._own.discard(message["action"])
            (refused or self.explain_refusal)(message["result"])
        elif then:
            then(message["result"])

    def _connected(self, _: Json) -> None:
        self.is_lost = False

    def _disconnected(self, _: Json) -> None:
        self.is_lost = True
        self.view = self.view.without_live_parts()
        self._pending.clear()
        self._own.clear()

    def _error(self, message: Json) -> None:
        if message.get("private"):  # it comes in place of a state that cannot be read
            self.view = self.view.without_live_parts()
