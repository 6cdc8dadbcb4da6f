"""The rig of a pack whose art is a sheet. Its rows play as they were drawn, beside our signs."""

from collections.abc import Sequence
from itertools import accumulate
from math import atan2, tau

from PIL import Image

from chillbi.packs.manifest import SpriteSheet
from chillbi.poses import GESTURES, TASKS
from chillbi.sprites.draw.clips import Clip, TimedLook, joined
from chillbi.sprites.draw.look import Item, Look
from chillbi.sprites.draw.props import tasks
from chillbi.sprites.draw.props.companions import companions
from chillbi.sprites.packs.cells import Cells
from chillbi.sprites.packs.filters import filtered
from chillbi.sprites.packs.picture_rig import PictureRig
from chillbi.sprites.source import GAZES

# Every other pose plays `idle`, so that a mood is never taken for the agent's news.
ROW_OF = {
    "dragged_right": "running-right",
    "dragged_left": "running-left",
    "walking_right": "running-right",
    "walking_left": "running-left",
    "speaking": "waving",
    "greeting": "waving",
    "joyful": "jumping",
    "sliced": "jumping",
    "done": "jumping",
    "failed": "failed",
    "wince": "failed",
    "needs_you": "waiting",
    "asking": "waiting",
    "working": "running",
    "editing": "running",
    "running": "running",
    "testing": "running",
    "reading": "review",
    "searching": "review",
    "thinking": "review",
}
# No row has these, so the portrait acts them.
_ACTED = ("poked", "stroked", "landed", "bounced", "arriving", "hiding", "asleep", "peeking")
_IDLE_ACTS = ("looking_round", "stretching", "humming")
_ONCE = (*GESTURES, "greeting")
# These can go on and on, so each round ends in a pause.
_LASTING = ("joyful", "done", "failed", "needs_you", "asking")
# The least time for a frame, on average.
_IDLE_SECONDS, _LASTING_SECONDS = 0.73, 0.42
# Small and in the corner: at full size they would hide the tools that many a sheet has drawn.
_EMBLEMS = {
    "working": tasks.lid,
    "reading": tasks.book_cover,
    "editing": tasks.page,
    "running": tasks.terminal,
    "testing": tasks.flask,
    "searching": tasks.magnifier,
}


class SheetRig(PictureRig):
    """A `Look.cell` is a cell's number, then perhaps a colon and the pose whose filter it takes."""

    def __init__(self, cells: Cells, sheet: SpriteSheet, px: int) -> None:
        super().__init__(self._picture, px)
        self._cells, self._sheet = cells, sheet
        self._filled = cells.names()
        self.follows_pointer = bool(sheet.grid.gazes)

    def gazing(self, look: Look, x: float, y: float) -> Look:
        cell = str(self._sheet.grid.gazes[round(atan2(x, -y) / tau * GAZES) % GAZES])
        return look._replace(cell=cell) if cell in self._filled else look

    def clip(self, name: str, subagents: int = 0) -> Clip:
        if name.startswith(_ACTED + _IDLE_ACTS):
            return super().clip(name, subagents)
        shared = super().clip(name)
        own = self._row(ROW_OF[name]) if name in ROW_OF else []
        if name in _ONCE:
            return Clip(own[len(own) // 2].look, own) if own else shared
        row = _paced(own, name) if own else _slowed(self._row("idle", name))
        row = row or [TimedLook(Look(cell=name), _IDLE_SECONDS)]
        signed = not (own and self._sheet.own_signs)
        props = self._props(name, shared.still, small=bool(own)) if signed or name in TASKS else ()
        crew = companions(subagents)
        loop = [
            TimedLook(look.plus(*props, *crew(i / len(row))), seconds)
            for i, (look, seconds) in enumerate(row)
        ]
        # A row begins at rest, and makes its point halfway.
        still = loop[len(loop) // 2 if own else 0].look
        return Clip(still, _beside(own, shared.intro) if own and signed else (), joined(loop))

    def _props(self, name: str, still: Look, *, small: bool) -> Sequence[Item]:
        if small and name in ("working", *TASKS):
            emblem = Item(_EMBLEMS[name], size=0.68, beat=3)
            x, y = self.layers.middle(self.item(emblem))
            return [emblem._replace(x=13 - x, y=16 - y)]
        return still.items

    def _row(self, name: str, pose: str = "") -> list[TimedLook]:
        """A blank cell would make the pet flicker, so the one before it stays."""
        steps: list[TimedLook] = []
        for cell, ms in self._sheet.animations[name]:
            if str(cell) in self._filled:
                steps.append(TimedLook(Look(cell=f"{cell}:{pose}"), ms / 1000))
            elif steps:
                steps.append(TimedLook(steps[-1].look, ms / 1000))
        return steps

    def _picture(self, name: str) -> Image.Image:
        number, _, pose = name.partition(":")
        if number in self._filled and (found := self._cells.some([number])):
            return filtered(found[number], pose)
        return filtered(self._cells.portrait(self.layers.side), name)


def _beside(row: list[TimedLook], intro: Sequence[TimedLook]) -> list[TimedLook]:
    """The row, round and round, beside the signs and particles of a shared intro."""
    ends = list(accumulate(step.seconds for step in row))
    steps = []
    for (look, seconds), time in zip(intro, accumulate(s.seconds for s in intro), strict=True):
        shown = next(s.look for s, end in zip(row, ends, strict=True) if time % ends[-1] < end)
        steps.append(TimedLook(shown.plus(*look.items), seconds))
    return joined(steps)


def _slowed(row: list[TimedLook]) -> list[TimedLook]:
    total = sum(step.seconds for step in row)
    return [TimedLook(look, max(s, s * _IDLE_SECONDS * len(row) / total)) for look, s in row]


def _paced(row: list[TimedLook], pose: str) -> list[TimedLook]:
    if pose not in _LASTING:
        return row
    pause = max(0, _LASTING_SECONDS * len(row) - sum(step.seconds for step in row))
    return [*row[:-1], TimedLook(row[-1].look, row[-1].seconds + pause)]
