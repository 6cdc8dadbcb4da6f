"""The built-in cast as a `SpriteSource`.

The drawing code is imported on first use, because `portrait` is on the way to the first frame.
"""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import TYPE_CHECKING

from PIL import Image

from chillbi.sprites import stock
from chillbi.sprites.source import GAZES, Frame

if TYPE_CHECKING:
    from chillbi.sprites.draw.figure import Figure
    from chillbi.sprites.draw.poses import Pose


class BuiltinSprites:
    def __init__(self, character_id: str) -> None:
        self._id = character_id

    @property
    def follows_pointer(self) -> bool:
        return False

    def portrait(self, px: int) -> Image.Image:
        return stock.portrait(self._id, px)

    def still(self, pose: str, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        return self._figure(px, toppings).draw(_timeline(pose).still)

    def clip(self, pose: str, px: int, toppings: Sequence[str] = ()) -> list[Frame]:
        steps, figure = _timeline(pose).steps, self._figure(px, toppings)
        images = {look: figure.draw(look) for look in {look for look, _ in steps}}
        return [Frame(images[look], ms) for look, ms in steps]

    def gaze(self, direction: int, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        angle = tau * direction / GAZES
        look = _timeline("calm").still._replace(glance=(3 * sin(angle), -2.5 * cos(angle)))
        return self._figure(px, toppings).draw(look)

    def _figure(self, px: int, toppings: Sequence[str]) -> "Figure":
        from chillbi.sprites.cast import character
        from chillbi.sprites.draw.figure import Figure

        return Figure(character(self._id).body, px, toppings)


def _timeline(pose: str) -> "Pose":
    from chillbi.sprites.draw.poses import TIMELINES

    if pose not in TIMELINES:
        raise ValueError(f"There is no pose {pose!r}.")
    return TIMELINES[pose]
