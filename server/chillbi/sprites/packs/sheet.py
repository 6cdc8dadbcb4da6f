"""A Codex sheet as a `SpriteSource`. Toppings would slide about on it, so it wears none."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image

from chillbi.packs.manifest import Sheet
from chillbi.sprites import stock
from chillbi.sprites.packs.cells import Cells, scaled
from chillbi.sprites.source import GAZES, Frame

if TYPE_CHECKING:
    from chillbi.sprites.packs.puppet import Puppet

# Every other pose plays `idle`, so that a mood is never taken for the agent's news.
ROW_OF = {
    "dragged_right": "running-right",
    "dragged_left": "running-left",
    "speaking": "waving",
    "joyful": "jumping",
    "sliced": "jumping",
    "done": "jumping",
    "failed": "failed",
    "wince": "failed",
    "needs_you": "waiting",
    "working": "running",
    "thinking": "review",
}
# No row has these, so the portrait acts them.
_ACTED = ("poked", "hiding", "asleep")
# These can go on and on, so each round ends in a pause.
_LASTING = ("joyful", "done", "failed", "needs_you")
# The least time for a frame, on average.
_IDLE_MS, _LASTING_MS = 730, 420


class SheetSprites:
    def __init__(self, cells: Cells, sheet: Sheet) -> None:
        self._cells, self._sheet = cells, sheet

    @property
    def follows_pointer(self) -> bool:
        return bool(self._sheet.grid.gazes)

    def portrait(self, px: int) -> Image.Image:
        return self._cells.portrait(px)

    def still(self, pose: str, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        if pose in _ACTED:
            return self._puppet(pose, px).still()
        frames = self.clip(pose, px)
        # A row begins at rest, and makes its point halfway.
        return frames[len(frames) // 2 if pose in ROW_OF else 0].image

    def clip(self, pose: str, px: int, toppings: Sequence[str] = ()) -> list[Frame]:
        # The drawing code stays off the way to the first frame.
        from chillbi.sprites.packs.filters import filtered
        from chillbi.sprites.packs.puppet import joined

        puppet = self._puppet(pose, px)
        if pose in _ACTED:
            return puppet.clip()
        own_row = self._row(ROW_OF[pose]) if pose in ROW_OF else []
        steps = _paced(own_row, pose) if own_row else _slowed(self._row("idle"))
        if own_row and self._sheet.own_signs:
            props = []
        else:
            props = [_working_sign(px)] if own_row and pose == "working" else puppet.props()
        images: dict[bytes, Image.Image] = {}
        frames = []
        for turn, (cell, ms) in enumerate(steps or [Frame(self.portrait(px), _IDLE_MS)]):
            image = scaled(cell, px) if own_row else filtered(scaled(cell, px), pose)
            if props:
                image.alpha_composite(props[turn * len(props) // max(1, len(steps))])
            frames.append(Frame(images.setdefault(image.tobytes(), image), ms))
        return joined(frames)

    def gaze(self, direction: int, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        cells = self._cells.some(map(str, self._sheet.grid.gazes[direction % GAZES :][:1]))
        return scaled(cells.popitem()[1], px) if cells else self.portrait(px)

    def _row(self, name: str) -> list[Frame]:
        """A blank cell would make the pet flicker, so the one before it stays."""
        steps = self._sheet.animations[name]
        cells = self._cells.some(str(step.cell) for step in steps)
        frames: list[Frame] = []
        for step in steps:
            if image := cells.get(str(step.cell)) or (frames[-1].image if frames else None):
                frames.append(Frame(image, step.ms))
        return frames

    def _puppet(self, pose: str, px: int) -> "Puppet":
        from chillbi.sprites.packs.filters import filtered
        from chillbi.sprites.packs.puppet import Puppet

        return Puppet(filtered(self.portrait(2 * px), pose), pose, px)


def _working_sign(px: int) -> Image.Image:
    """Not the cast's laptop, which would hide the one that many a sheet has drawn."""
    layer = Image.new("RGBA", (px, px))
    layer.paste(stock.icon("badge_working", max(1, px * 28 // 100)), (px * 3 // 100,) * 2)
    return layer


def _slowed(frames: list[Frame]) -> list[Frame]:
    total = sum(frame.ms for frame in frames)
    return [
        Frame(image, max(ms, round(ms * _IDLE_MS * len(frames) / total))) for image, ms in frames
    ]


def _paced(frames: list[Frame], pose: str) -> list[Frame]:
    if pose not in _LASTING:
        return frames
    pause = max(0, _LASTING_MS * len(frames) - sum(frame.ms for frame in frames))
    return [*frames[:-1], Frame(frames[-1].image, frames[-1].ms + pause)]
