"""The character on screen: choosing its pose and gestures from the state and the pointer.

The rest of the window uses `layout`, `update`, `reopen` and `describe`.
"""

from math import inf
from random import Random

from chillbi.jsontext import Json
from chillbi.poses import BREAKS, MOODS, TASKS
from chillbi.rules.sessions.activity import Activity
from chillbi.sprites.stock import BOSS_LEVELS
from chillbi.store import catalog
from chillbi.window.desktop.protocol import Input
from chillbi.window.desktop.timers import Timer
from chillbi.window.model.context import Cue
from chillbi.window.model.layout import Layout
from chillbi.window.model.model import Model
from chillbi.window.model.prefs import Setting
from chillbi.window.model.settings import ALWAYS_ON_TOP, QUIET, REDUCED_MOTION
from chillbi.window.model.speech import Speech
from chillbi.window.model.words import Phrase
from chillbi.window.scene.boss import BossMover
from chillbi.window.scene.mover import Mover
from chillbi.window.scene.pastimes import Pastimes
from chillbi.window.scene.player import Costume, PosePlayer
from chillbi.window.scene.pointer import Strokes
from chillbi.window.scene.poses import (
    AT_EASE,
    BUSY_POSES,
    PRIZE,
    UNFINISHED,
    Steadier,
    choose_pose,
    companions,
)
from chillbi.window.scene.stage import Stage
from chillbi.wire.messages import BreakTaken, Sliced, Wince
from chillbi.wire.snapshot import Snapshot

TOLD_SLICE = Setting("told_slice", False)
SLICE = Phrase("Snip! A slice for you", "싹둑! 한 조각 드릴게요")
SLICE_NOTE = Phrase(
    "I share one every few calls, and ten earn a ticket. It only tickles.",
    "호출 몇 번마다 한 조각, 열 조각이면 티켓 한 장! 간지럽기만 해요.",
)

ACT_SECONDS = 6
AWAKE_SECONDS = 8
OUT_SECONDS = 4  # how long a pet at the screen's edge stays out after it was last needed
REPEAT_SECONDS = 4  # a gesture is not repeated within this time
BUSY_SLICE_SECONDS = 300  # a quick agent earns a slice every few seconds
MOOD_SECONDS = 600  # between two intros of one mood
ENDINGS = ("done", "failed", *UNFINISHED.values())
SETBACKS = ("failed", "tests_failed", "untested")


def _pose_apart_from_work(view: Snapshot) -> str:
    pose = choose_pose(view)
    return "working" if pose in BUSY_POSES else pose


class Pet:
    def __init__(self, model: Model, stage: Stage, rng: Random | None = None) -> None:
        self._model, self._stage = model, stage
        self._player = PosePlayer(model.home, stage, self._rig_ready)
        self._mover = Mover(model, stage, self._player.set_swing, self._land)
        self._boss = BossMover(model, self._player.set_boss)
        self._pastimes = Pastimes(model, self._player, self._mover, rng or Random())
        self._steadier, self._strokes = Steadier(), Strokes()
        self._act: str | None = None
        self._introduced: tuple[str, str | None] | None = None  # the last pose, and its session
        self._played_at: dict[str, float] = {}
        self._owes_greeting = False
        self._act_timer = Timer(model.loop, self.update)
        self._awake = Timer(model.loop, self.update)
        self._out = Timer(model.loop, self.update)
        self._next_task = Timer(model.loop, self.update)
        self._save_soon = Timer(model.loop, self._save_position)
        self._awake.start(AWAKE_SECONDS)
        stage.on_input = self._handle
        stage.surface.set_cursor("hand")
        model.cue.listen(self._take_cue)
        model.hub.watch(_pose_apart_from_work)
        model.hub.work_changed.listen(self.update)
        model.hub.on(Sliced, self._slice)
        model.hub.on(Wince, lambda _: self._react("wince"))
        model.hub.on(BreakTaken, lambda message: self._start_break(message.tool))

    @property
    def layout(self) -> Layout:
        return self._stage.layout._replace(dragged=self._mover.mode in ("carried", "flying"))

    def update(self) -> None:
        """Show the costume and the pose that match the current state."""
        model, player = self._model, self._player
        self._arrange()
        player.wear(self._costume())
        if not (self._act_timer.running or (self._act == PRIZE and "popup" in model.taken)):
            self._act = None
        news = choose_pose(
            model.view,
            act="hoping" if model.held_gacha else self._act,  # a pull's capsule is still closed
            speaking="speech" in model.taken,
            awake=self._awake.running or model.hover.active,
        )
        held = self._steady(news)
        if held != model.pose and "card" in model.taken:  # the card names the pose
            model.changed()
        model.pose = held
        has_panel = bool(model.taken.keys() - {"signs"})
        tucked = self._tuck(held, in_use=has_panel or model.hover.active)
        self._show_boss(0 if tucked else model.view.shift.boss_alert)
        is_left_alone = not (has_panel or tucked or model.hover.active or model.pet_is_hidden)
        self._pastimes.allow(held in AT_EASE and is_left_alone)
        pose = self._mover.pose or (self._peeking(held) if tucked else held)
        crew = companions(model.view) if pose == held != "hiding" else 0
        if self._stage.has_companions != bool(crew):
            self._stage.has_companions = bool(crew)
            model.changed()
        if player.costume:
            player.hold(pose, crew, still=model.prefs[REDUCED_MOTION], intro=self._is_new(pose))

    def reopen(self) -> None:
        """Replace the surface, for a new size, style, place or set of screens."""
        self._model.hover.leave(self)
        old = self._stage.surface
        self._stage.open()
        old.close()
        self._stage.surface.set_cursor("hand")
        self._player.invalidate_frames()
        self._player.set_visible(True)
        self._mover.cancel()

    def describe(self) -> Json:
        """Describe what is on screen, for tests."""
        player, worn = self._player, self._player.costume
        kind = "working" if player.pose in TASKS else player.pose
        return {
            "pose": self._pastimes.unless_idle(player.gesture) or kind,
            "held_pose": player.pose,
            "gesture": player.gesture,
            "character": worn and worn.character,
            "toppings": worn and worn.toppings,
            "keepsake": worn and worn.keepsake,
            "px": worn and worn.px,
            "shown": not self._stage.hidden,
            "moving": player.is_moving,
            "boss": self._stage.boss,
            "rect": self._stage.surface.rect,
        }

    def _arrange(self) -> None:
        if self._model.pet_is_hidden != self._stage.hidden:
            self._model.hover.leave(self)
            self._mover.cancel()
            self._player.set_hidden(self._model.pet_is_hidden)
        if (obstacle := self._model.taken.get("dialog")) != self._stage.obstacle:
            self._stage.obstacle = obstacle
            self._go_home()

    def _show_boss(self, alert: int) -> None:
        level = alert if alert in BOSS_LEVELS else 0
        if level != self._stage.boss:
            self._stage.boss = level
            self._boss.show(level)
            self._model.changed()  # the panels make room for him

    def _costume(self) -> Costume:
        view = self._model.view
        character, toppings = view.gacha.active_character_id, view.gacha.active_option_ids
        is_built_in = character is None or character in catalog.characters()
        keepsake = catalog.unlocked(view.game.friendship.level).keepsake
        revision = 0 if is_built_in else view.gacha.revision
        return Costume(character, revision, toppings, keepsake, self._stage.px)

    def _steady(self, pose: str) -> str:
        now = self._model.loop.now()
        held = self._steadier.steady(pose, now)
        if held != pose:
            self._next_task.start(self._steadier.until - now)
        return held

    def _tuck(self, pose: str, *, in_use: bool) -> bool:
        if self._mover.edge and (in_use or pose == "needs_you" or self._act):
            self._out.start(OUT_SECONDS)
        tucked = bool(self._mover.edge) and not self._out.running
        self._mover.tuck(tucked)
        return tucked

    def _peeking(self, pose: str) -> str:
        if pose == "asleep":
            return pose
        side = "left" if self._mover.edge > 0 else "right"
        return f"peeking_busy_{side}" if pose in BUSY_POSES else f"peeking_{side}"

    def _is_new(self, pose: str) -> bool:
        """Return whether to play the pose's intro. A drag or a speech does not cause a replay."""
        if pose == "speaking" or pose.startswith(("dragged", "walking", "peeking")):
            return False
        agents, calls = self._model.view.agents, self._model.calls
        before, self._introduced = self._introduced, (pose, agents.focus)
        if pose == "needs_you":
            return before != self._introduced
        if pose in ENDINGS:
            return calls.claim_reaction(agents.focus)
        if pose == "joyful" and agents.activity == Activity.DONE:
            calls.claim_reaction(agents.focus)  # this cheer stands for the turn's own
        if self._player.pose == pose or (before and before[0] == pose):
            return False
        if pose not in MOODS or self._act:
            return True
        # A mood can flicker with the machine's load, or be caused by the gesture that is playing.
        return not self._player.gesture and self._is_due(pose, MOOD_SECONDS)

    def _is_due(self, name: str, seconds: float) -> bool:
        """Return True at most once in this many seconds for each name."""
        now = self._model.loop.now()
        if due := now - self._played_at.get(name, -inf) >= seconds:
            self._played_at[name] = now
        return due

    def _rig_ready(self) -> None:
        self._model.drew()
        self.update()
        if self._owes_greeting:
            self._take_cue("greet")

    def _take_cue(self, cue: Cue) -> None:
        model = self._model
        if cue == "poked":
            self._player.play("poked")
        elif cue == "cheer":
            self._start_act("joyful")
        elif cue == "prize":
            before = model.pose
            self._start_act(PRIZE)
            if model.pose == before:  # an urgent pose stays, or it was joyful already
                self._player.play("cheering")
        elif cue == "break" and model.pose == "needs_you":
            self._player.play("cheering")
        elif cue == "greet":
            self._owes_greeting = self._player.pose is None
            if not self._owes_greeting:
                self._react("greeting")
        elif cue == "attention":
            self._out.start(AWAKE_SECONDS)
            if model.prefs[ALWAYS_ON_TOP] and not {"question", "menu"} & model.taken.keys():
                self._stage.surface.lift()  # some window managers stack other windows over it
        self._wake()

    def _react(self, gesture: str, gap: float = REPEAT_SECONDS) -> bool:
        """Play a gesture, unless it played recently, the pet is moving or the user is needed."""
        is_occupied = self._mover.pose or self._model.view.agents.activity == Activity.NEEDS_YOU
        if is_occupied or not self._is_due(gesture, gap):
            return False
        self._player.play(gesture)
        self._wake()
        return True

    def _slice(self, _: Sliced) -> None:
        model = self._model
        if model.pose in SETBACKS:  # the pet laughs as it is sliced
            return
        gap = BUSY_SLICE_SECONDS if self._player.pose in BUSY_POSES else REPEAT_SECONDS
        is_unheard = model.prefs[QUIET] or not model.can_show_text
        if self._react("sliced", gap) and not (model.prefs[TOLD_SLICE] or is_unheard):
            model.voice.say(Speech(model.words(SLICE), model.words(SLICE_NOTE)))
            model.prefs.save(TOLD_SLICE, True)

    def _stroke(self) -> None:
        if self._player.gesture != "stroked":
            self._player.play("stroked")
            if not self._model.hub.is_lost:
                self._model.hub.send("poke_pet")

    def _land(self, gesture: str) -> None:
        self._out.cancel()
        # The toolbar and the card would hide a landing, and keep it from tucking in.
        self._model.hover.reset()
        self.update()
        if not (self._mover.edge or self._model.prefs[REDUCED_MOTION]):
            self._player.play(gesture)

    def _start_break(self, tool: str) -> None:
        self._start_act(tool if tool in BREAKS else BREAKS[0])

    def _start_act(self, pose: str) -> None:
        self._act = pose
        self._act_timer.start(ACT_SECONDS)
        self.update()

    def _wake(self) -> None:
        self._awake.start(AWAKE_SECONDS)
        self.update()

    def _go_home(self) -> None:
        self._mover.stop_stroll()
        if self._mover.mode == "still" and not self._stage.managed:
            self._stage.go_home()
            self._model.changed()

    def _handle(self, event: Input) -> None:
        model = self._model
        match event.kind:
            case "enter" | "motion":  # the pet may have appeared under the pointer
                model.hover.enter(self)
                model.hover.moved()
                model.withholding.note_pointer(self, event.on_screen, is_pet=True)
                self._player.notice_pointer()
                if self._strokes.note(event.on_screen[0] / self._stage.px, model.loop.now()):
                    self._stroke()
            case "leave":
                model.hover.leave(self)
                model.withholding.leave(self)
            case "press":
                self._strokes.reset()
                self._mover.press(event.on_screen)
                model.menu_asked((), event.on_screen)
            case "drag":
                self._mover.drag(event.on_screen)
                if self._mover.is_airborne:
                    self._player.stop_gesture()
                    model.withholding.ignore_pointer()
            case "release" if self._mover.release(event.on_screen):
                # A click that was meant for the next slide must not put a terminal in front of it.
                if model.can_show_text or model.withholding.is_pointed_at:
                    model.calls.visit_focus()
                model.commands.pet()
            case "context":
                model.withholding.ignore_pointer()
                model.commands.open_menu(event.on_screen)
            case "key":
                model.commands.press(event.key)
            case "close":
                model.commands.quit()
            case "hidden" | "visible":
                self._player.set_visible(event.kind == "visible")
            case "moved" if self._mover.mode != "carried":
                self._stage.note_moved()
                self._save_soon.start(0.3)
                model.changed()

    def _save_position(self) -> None:
        self._model.changed()
        self._stage.save_place()
