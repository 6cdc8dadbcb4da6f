"""A Codex sheet as a `SpriteSource`. Toppings would slide about on it, so it wears none."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image

from chillbi.packs.manifest import SpriteSheet
from chillbi.sprites.packs.cells import Cells, scaled
from chillbi.sprites.source import GAZES, Frame

if TYPE_CHECKING:
    from chillbi.sprites.draw.rig import Rig


class SheetSprites:
    def __init__(self, cells: Cells, sheet: SpriteSheet) -> None:
        self._cells, self._sheet = cells, sheet

    @property
    def follows_pointer(self) -> bool:
        return bool(self._sheet.grid.gazes)

    def portrait(self, px: int) -> Image.Image:
        return self._cells.portrait(px)

    def still(self, pose: str, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        return self.rig(px).still(pose)

    def clip(self, pose: str, px: int, toppings: Sequence[str] = ()) -> list[Frame]:
        return self.rig(px).frames(pose, intro=False)

    def gaze(self, direction: int, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        cells = self._cells.some(map(str, self._sheet.grid.gazes[direction % GAZES :][:1]))
        return scaled(cells.popitem()[1], px) if cells else self.portrait(px)

    def rig(self, px: int, toppings: Sequence[str] = ()) -> "Rig":
        # The drawing code stays off the way to the first frame.
        from chillbi.sprites.packs.sheet_rig import SheetRig

        return SheetRig(self._cells, self._sheet, px)
