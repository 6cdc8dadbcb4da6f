"""What a file in `cast/` fills in."""

from collections.abc import Callable
from typing import NamedTuple

from chillbi.sprites.draw.geometry import Path, Point
from chillbi.sprites.draw.materials import Material
from chillbi.sprites.draw.pen import Patch, Pen


class Words(NamedTuple):
    name: str
    about: str
    lines: tuple[str, ...]  # said when petted


class Body(NamedTuple):
    outline: Path
    material: Material
    face: Point  # midway between the eyes
    spread: float  # from there to an eye
    shoulders: tuple[float, float]  # left and right x
    tucked: bool = False  # too wide for arms at its sides: the paws lie on the belly
    skin: Material | None = None  # of the limbs, if not `material`
    brow: float = 11  # toppings end this far above the eyes
    aura: Callable[[Pen], None] | None = None  # a backdrop that stands still as the body moves
    behind: Callable[[Pen], None] | None = None  # capes and handles, behind the limbs
    surface: Callable[[Pen, Patch], None] | None = None  # the food's texture, under any topping
    garnish: Callable[[Pen], None] | None = None  # highlights and headwear, over any topping
    twinkles: tuple[Point, ...] = ()  # where a rare one glitters as it moves
    sparkles: tuple[
        tuple[float, float, float], ...
    ] = ()  # x, y, size; they yield to a pose's props


class Character(NamedTuple):
    rarity: int
    category: str
    en: Words
    ko: Words
    body: Body
