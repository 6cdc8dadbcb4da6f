"""A single picture, and any that were drawn for its poses, as a `SpriteSource`."""

from collections.abc import Sequence
from math import sin, tau
from typing import TYPE_CHECKING

from PIL import Image

from chillbi.sprites.packs.cells import Cells
from chillbi.sprites.source import GAZES, Frame

if TYPE_CHECKING:
    from chillbi.sprites.packs.puppet import Puppet

# A pose with no picture of its own borrows one of these before it settles for a filter.
_KIN = {
    "joyful": ("happy",),
    "done": ("joyful", "happy"),
    "poked": ("joyful", "happy"),
    "asleep": ("drowsy",),
    "stressed": ("panting",),
    "sliced": ("joyful", "happy"),
    "wince": ("failed", "surprised"),
}


class PictureSprites:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells

    @property
    def follows_pointer(self) -> bool:
        return False

    def portrait(self, px: int) -> Image.Image:
        return self._cells.portrait(px)

    def still(self, pose: str, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        return self._puppet(pose, px, toppings).still()

    def clip(self, pose: str, px: int, toppings: Sequence[str] = ()) -> list[Frame]:
        return self._puppet(pose, px, toppings).clip()

    def gaze(self, direction: int, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        puppet = self._puppet("calm", px, toppings)
        return puppet.draw(puppet.timeline.still._replace(lean=4 * sin(tau * direction / GAZES)))

    def _puppet(self, pose: str, px: int, toppings: Sequence[str]) -> "Puppet":
        # The drawing code stays off the way to the first frame.
        from chillbi.sprites.packs.filters import filtered
        from chillbi.sprites.packs.puppet import Puppet

        choices = (pose, *_KIN.get(pose, ()))
        cells = self._cells.some([*choices, "calm"])
        drawn = next((cells[choice] for choice in choices if choice in cells), None)
        return Puppet(drawn or filtered(cells["calm"], pose), pose, px, toppings)
