"""A pack's source, and a fallback for when its art turns out to be damaged or gone."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PIL import Image

from chillbi.errors import Refusal
from chillbi.packs.finding import Found
from chillbi.packs.manifest import SpriteSheet
from chillbi.sprites.packs.cells import Cells
from chillbi.sprites.packs.picture import PictureSprites
from chillbi.sprites.packs.sheet import SheetSprites
from chillbi.sprites.source import Frame, SpriteSource

log = logging.getLogger(__name__)

T = TypeVar("T")


def pack_sprites(home: Path, found: Found) -> SheetSprites | PictureSprites:
    """Its methods raise a Refusal if the art cannot be decoded."""
    cells, art = Cells(home, found), found.pack.art
    return SheetSprites(cells, art) if isinstance(art, SpriteSheet) else PictureSprites(cells)


class FallbackSprites:
    """Uses the second source from the first one's first error on."""

    def __init__(self, star: SpriteSource, understudy: SpriteSource) -> None:
        self._source, self._fallback = star, understudy

    @property
    def follows_pointer(self) -> bool:
        return self._source.follows_pointer

    def portrait(self, px: int) -> Image.Image:
        return self._ask(lambda source: source.portrait(px))

    def still(self, pose: str, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        return self._ask(lambda source: source.still(pose, px, toppings))

    def clip(self, pose: str, px: int, toppings: Sequence[str] = ()) -> list[Frame]:
        return self._ask(lambda source: source.clip(pose, px, toppings))

    def gaze(self, direction: int, px: int, toppings: Sequence[str] = ()) -> Image.Image:
        return self._ask(lambda source: source.gaze(direction, px, toppings))

    def _ask(self, request: Callable[[SpriteSource], T]) -> T:
        try:
            return request(self._source)
        except Refusal as refusal:
            log.warning(refusal.reason)
            self._source = self._fallback
            return request(self._source)


Understudied = FallbackSprites  # its name in 1.0
