"""The built-in cast as a `SpriteSource`."""

from collections.abc import Sequence

from PIL import Image

from chillbi.sprites import stock
from chillbi.sprites.source import BREAKS, Frame

_LOOKS = dict.fromkeys(BREAKS, "coffee") | {
    "working": "typing",
    "needs_you": "attention",
    "done": "joyful",
    "asleep": "drowsy",
    "speaking": "happy",
    "dragged_left": "surprised",
    "dragged_right": "surprised",
    "poked": "joyful",
    "sliced": "surprised",
    "wince": "stressed",
}


class BuiltinSprites:
    follows_pointer = False

    def __init__(self, character_id: str) -> None:
        self._id = character_id

    def portrait(self, px: int) -> Image.Image:
        return stock.portrait(self._id, px)

    def still(self, pose: str, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        from chillbi.sprites.sketch import render

        return render(self._id, _LOOKS.get(pose, pose), "honey" if toppings else None, px)

    def clip(self, pose: str, px: int, toppings: Sequence[str] = ()) -> list[Frame]:
        return [Frame(self.still(pose, px, toppings), 600), Frame(self.still("calm", px), 400)]

    def gaze(self, direction: int, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        return self.still("calm", px, toppings)
