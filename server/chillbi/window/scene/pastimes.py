"""What the pet does by itself while nothing happens: a small act, or a stroll."""

from random import Random

from chillbi.store import catalog
from chillbi.window.desktop.timers import Timer
from chillbi.window.model.model import Model
from chillbi.window.model.prefs import Setting
from chillbi.window.model.settings import REDUCED_MOTION
from chillbi.window.model.words import Phrase
from chillbi.window.scene.mover import Mover
from chillbi.window.scene.player import PosePlayer

STROLL = Setting(
    "stroll",
    False,
    Phrase("Stroll", "산책"),
    note=Phrase("Along the bottom of the screen", "화면 아래쪽을 따라 걸어요"),
)

SHARED_ACTS = ("looking_round", "stretching", "humming")
# An act costs as much CPU as a minute of breathing, so they are few.
FIRST_ACT_SECONDS, ACT_SECONDS = (45, 75), (100, 200)
STROLL_SECONDS = (12, 35)


class Pastimes:
    def __init__(self, model: Model, player: PosePlayer, mover: Mover, rng: Random) -> None:
        self._model, self._player, self._mover, self._rng = model, player, mover, rng
        self._act_timer = Timer(model.loop, self._act)
        self._stroll_timer = Timer(model.loop, self._stroll)
        self._last: str | int | None = None

    def allow(self, allowed: bool) -> None:
        """Allow or forbid pastimes. Forbidding them stops one that is under way."""
        prefs = self._model.prefs
        allowed = allowed and not prefs[REDUCED_MOTION]
        if not allowed:
            self._act_timer.cancel()
            if self._player.gesture and not self.unless_idle(self._player.gesture):
                self._player.stop_gesture()
        elif not self._act_timer.running:
            self._act_timer.start(self._rng.uniform(*FIRST_ACT_SECONDS))
        if not (allowed and prefs[STROLL]):
            self._stroll_timer.cancel()
            self._mover.stop_stroll()
        elif not self._stroll_timer.running:
            self._stroll_timer.start(self._rng.uniform(*STROLL_SECONDS))

    @staticmethod
    def unless_idle(gesture: str | None) -> str | None:
        """Return the gesture, or None if it is a pastime."""
        is_idle = gesture is not None and gesture.startswith(("act", *SHARED_ACTS))
        return None if is_idle else gesture

    def _act(self) -> None:
        self._act_timer.start(self._rng.uniform(*ACT_SECONDS))
        if self._mover.mode == "still" and not self._player.gesture:
            earned = catalog.unlocked(self._model.view.game.friendship.level).acts
            own = range(min(earned, self._player.own_acts))
            # The character's own acts are three times as likely, and none plays twice in a row.
            acts: list[str | int] = [*SHARED_ACTS, *own, *own, *own]
            self._last = self._rng.choice([act for act in acts if act != self._last])
            self._player.play(self._last)

    def _stroll(self) -> None:
        self._stroll_timer.start(self._rng.uniform(*STROLL_SECONDS))
        if self._player.is_moving and not self._player.gesture:  # not while it is out of sight
            self._mover.stroll(self._rng)
