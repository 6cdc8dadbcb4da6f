"""Shows a character's poses and gestures on the stage. It wakes only when the frame changes."""

import logging
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from chillbi.sprites.draw.clips import INTRO_FPS, Clip
from chillbi.sprites.draw.look import Look
from chillbi.sprites.draw.tween import rounded
from chillbi.sprites.library import rig_for
from chillbi.window.desktop.protocol import Action
from chillbi.window.desktop.textures import TextureCache
from chillbi.window.desktop.timers import Timer, Worker
from chillbi.window.scene.animator import AnimationFrame, Animator, as_still
from chillbi.window.scene.physics import Swing
from chillbi.window.scene.pointer import Gaze
from chillbi.window.scene.poses import BUSY_POSES, WATCHFUL
from chillbi.window.scene.reel import Reel
from chillbi.window.scene.stage import Stage

log = logging.getLogger(__name__)

if TYPE_CHECKING:
    from PIL.Image import Image

    from chillbi.sprites.draw.rig import Rig

# Enough for all the busy loops at the usual size, and for three of them at any size.
TEXTURE_BYTES, MIN_TEXTURES = 20_000_000, 56
HELD_SECONDS = 0.15  # a frame that stays longer is drawn with more care
PAUSE_SECONDS = 0.5  # and in a longer one, memory is given back
FORGET_SECONDS = 45  # in one quiet pose, after which the frames of earlier ones are dropped
LATE = ("done", "failed", "joyful", "poked", "wince", "greeting")  # for a character that is slow


class Costume(NamedTuple):
    """All that a rig is made from."""

    character: str | None
    art_revision: int  # changes whenever the character's pictures may have
    toppings: tuple[str, ...]
    keepsake: bool
    px: int


class PosePlayer:
    def __init__(self, home: Path, stage: Stage, on_ready: Action) -> None:
        self._home, self._stage, self._loop = home, stage, stage.desktop
        self._on_ready = on_ready
        self._worker = Worker(self._loop)
        self._timer = Timer(self._loop, self._tick)
        self._reel = Reel(stage, self._note_shown, self._tick)
        self._forget_timer = Timer(self._loop, self._forget)
        self._animator, self._gaze = Animator(), Gaze()
        self._rig: Rig | None = None
        self._clips: dict[tuple[str, int], Clip] = {}
        self._ordered: Costume | None = None
        self.costume: Costume | None = None
        self.pose: str | None = None
        self._subagents = 0
        self._gesture: str | None = None
        self._still, self._visible, self._has_drawn = False, True, False
        self._swing: Swing | None = None
        self._shown: Look | None = None
        self._textures = self._new_cache()

    @property
    def is_moving(self) -> bool:
        return self._timer.running or self._reel.running

    @property
    def gesture(self) -> str | None:
        return self._gesture if self._animator.is_gesturing else None

    @property
    def own_acts(self) -> int:
        return len(self._rig.acts) if self._rig else 0

    def wear(self, costume: Costume) -> None:
        """The last rig goes on until the next is made. Of many in a row only the last is."""
        if costume != self._ordered:
            self._ordered = costume
            self._worker.submit("rig", partial(self._make, costume), partial(self._adopt, costume))

    def hold(self, pose: str, subagents: int, *, still: bool, intro: bool = True) -> None:
        same = pose == self.pose
        if self._rig is None or (same and (subagents, still) == (self._subagents, self._still)):
            return
        if pose in BUSY_POSES:
            self._forget_timer.cancel()
        elif self.pose not in (None, pose):
            self._forget_timer.start(FORGET_SECONDS)
        self.pose, self._subagents, self._still = pose, subagents, still
        clip, intro = self._clip(self._rig, pose, subagents), intro and not same
        delay = self._delay(pose) if intro else 0
        now = self._loop.now()
        self._animator.hold(as_still(clip) if still else clip, now, delay=delay, intro=intro)
        self._timer.start(0)  # in a turn of its own, since making the clip took time too

    def play(self, gesture: str | int) -> None:
        """Once, over the pose: a shared gesture by name, or the character's own act by number."""
        if self._rig is None or not self._visible or self._stage.hidden:
            return
        if isinstance(gesture, int):
            self._gesture, clip = f"act{gesture}", self._rig.act(gesture)
        else:
            self._gesture, clip = gesture, self._clip(self._rig, gesture, 0)
        begins = self._loop.now() + self._delay(self._gesture)
        self._animator.play(as_still(clip) if self._still else clip, begins)
        self._timer.start(0)

    def stop_gesture(self) -> None:
        if self.gesture:
            self._animator.stop_gesture(self._loop.now())
            self._tick()

    def set_swing(self, swing: Swing | None) -> None:
        if swing != self._swing:
            self._swing = swing
            self._tick()

    def set_visible(self, visible: bool) -> None:
        if visible != self._visible:
            self._visible = visible
            self._animator.stop_gesture(self._loop.now())
            self._tick()

    def set_hidden(self, hidden: bool) -> None:
        """Take the pet off the screen, or bring it back."""
        self._stage.set_hidden(hidden)
        self._animator.stop_gesture(self._loop.now())
        self._animator.cancel_blend()
        self._shown = None
        self._tick()

    def notice_pointer(self) -> None:
        """It is known to be near, so there is no need to wait for the next glance."""
        if self._gaze.direction is None and self._watches():
            self._tick()

    def stop_loop(self) -> None:
        """Before the stage's surface is closed. `invalidate_frames` starts it again."""
        self._reel.stop()

    def invalidate_frames(self) -> None:
        """Upload the frames again, since the stage has changed."""
        self._reel.stop()  # first, since its thread sets `_shown`
        self._textures, self._shown = self._new_cache(), None
        self._tick()

    def _clip(self, rig: "Rig", name: str, subagents: int) -> Clip:
        if (name, subagents) not in self._clips:
            self._clips[name, subagents] = rig.clip(name, subagents)
        return self._clips[name, subagents]

    def _forget(self) -> None:
        self._textures.clear()
        self._loop.release_memory()

    def _new_cache(self) -> TextureCache:
        budget = max(TEXTURE_BYTES, MIN_TEXTURES * self._stage.frame_bytes)
        return TextureCache(self._stage.surface, budget)

    def _delay(self, name: str) -> float:
        return self._rig.delay if self._rig and name in LATE and not self._still else 0

    def _make(self, costume: Costume) -> "Rig":
        character, _, toppings, keepsake, px = costume
        try:
            rig = rig_for(self._home, character, px, toppings, keepsake=keepsake)
            rig.warm_up()
        except Exception:  # the pet must keep moving
            log.exception("The character could not be drawn.")
            return rig_for(self._home, None, px)
        return rig

    def _adopt(self, costume: Costume, rig: "Rig") -> None:
        self._reel.stop()
        before, self.costume = self.costume, costume
        self._rig, self._clips = rig, {}
        self._animator, self._textures, self._shown = Animator(), self._new_cache(), None
        pose, self.pose = self.pose, None
        if pose:
            self.hold(pose, self._subagents, still=self._still, intro=False)
        if before and before.character != costume.character and not self._still:
            self.play("arriving")
        self._on_ready()

    def _watches(self) -> bool:
        return bool(
            self._rig
            and self._rig.follows_pointer
            and self.pose in WATCHFUL
            and not (self._still or self._animator.is_gesturing)
        )

    def _tick(self) -> None:
        self._timer.cancel()
        self._reel.stop()
        if (rig := self._rig) is None or self.pose is None or self._stage.hidden:
            return
        now = self._loop.now()
        frame = self._steered(rig, self._animator.target(now), now)
        if self._still or not self._visible:
            self._animator.cancel_blend()
        frame = self._animator.blended(frame, now)
        if self._visible and not self._still and self._shown and frame.look not in self._textures:
            look = rig.affordable(frame.look, self._shown)
            if look is not frame.look:
                frame = AnimationFrame(look, min(frame.until, now + 1 / INTRO_FPS))
        if self._visible and frame.until < inf:
            self._timer.start(frame.until - now)  # first, so that a failure does not stop the next
        if frame.look != self._shown:
            self._show(rig, frame, is_held=frame.until - now > HELD_SECONDS)
        if frame.repeats and self.pose in BUSY_POSES and self._timer.running and not self._swing:
            self._try_reel(frame, now)
        if self._has_drawn and frame.until - now > PAUSE_SECONDS:
            self._has_drawn = False  # it has come to rest, so give back what drawing took
            self._clips.clear()
            rig.release()
            self._loop.release_memory()

    def _try_reel(self, frame: AnimationFrame, now: float) -> None:
        steps = self._animator.round_after(now)
        is_ready = all(
            seconds <= PAUSE_SECONDS and look in self._textures for look, seconds in steps
        )
        if is_ready and frame.look == self._shown:
            self._timer.cancel()
            self._reel.start([(step, self._textures[step.look]) for step in steps], frame.until)

    def _note_shown(self, look: Look) -> None:
        self._shown = self._animator.shown = look

    def _steered(self, rig: "Rig", frame: AnimationFrame, now: float) -> AnimationFrame:
        """With what no clip can know: the swing of a drag, and where the pointer is."""
        look = frame.look
        if self._swing is not None and not self._still:
            angle, speed = self._swing
            if look.feet == "dangle":
                look = look._replace(roll=angle, sway=max(-26, min(26, -speed / 9)))
            else:  # a sheet runs on its own row
                look = look._replace(lean=-angle / 4)
            return AnimationFrame(rounded(look), frame.until, frame.repeats and not angle)
        if self._visible and frame.repeats and self._watches():
            before = self._gaze.direction
            wait = self._gaze.follow(self._loop.pointer(), self._stage.body, now)
            frame = frame._replace(until=min(frame.until, now + wait))
            if self._gaze.direction != before:
                self._animator.blend(now, 0.1)
            if self._gaze.direction:
                return AnimationFrame(rounded(rig.gazing(look, *self._gaze.direction)), frame.until)
        return frame

    def _show(self, rig: "Rig", frame: AnimationFrame, *, is_held: bool) -> None:
        stage, look = self._stage, frame.look
        # The busy loops are many, so they are filtered only where their layers are no finer.
        is_cheap = self.pose not in BUSY_POSES or rig.layers.fineness == 1
        fine = is_held or (frame.repeats and is_cheap)

        def draw() -> "Image":
            self._has_drawn = True
            sprite = rig.draw_staged(look, shadow=stage.shows_shadow, fine=fine)
            return stage.picture(sprite)

        try:
            if frame.repeats or look in self._textures:
                stage.show(self._textures.get(look, draw))
            else:
                stage.show(stage.surface.upload(draw()))
            self._shown = look
        except Exception:  # the pet must keep moving
            log.exception("The character could not be drawn.")
            self._timer.cancel()
            if self.costume and self.costume.character is not None:
                self._rig, default = None, self.costume._replace(character=None)
                then = partial(self._adopt, self.costume)
                self._worker.submit("fallback", partial(self._make, default), then)
