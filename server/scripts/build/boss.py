"""The boss: a bell pepper behind a cubicle wall, who rises and ripens with the alert."""

from typing import NamedTuple

from PIL import Image

from chillbi.sprites.draw.faces import Mouth, MouthStyle
from chillbi.sprites.draw.geometry import (
    CLOUD,
    blob,
    curve,
    disc,
    oval,
    place,
    pts,
    rounded,
    slab,
    stretch,
)
from chillbi.sprites.draw.materials import (
    CHEESE,
    GRAPE,
    LEAF,
    NAVY,
    ORANGE,
    RED,
    RICE,
    STEEL,
    Material,
)
from chillbi.sprites.draw.mouths import draw_mouth
from chillbi.sprites.draw.ornaments import shine
from chillbi.sprites.draw.pen import LINE, Pen
from chillbi.sprites.draw.props.feelings import vein
from chillbi.sprites.palette import EYE, INK, WHITE


class _Temper(NamedTuple):
    skin: Material
    eyes: float  # how high they are
    scowl: float  # the tilt of the brows
    mouth: Mouth


_TEMPERS = {
    1: _Temper(LEAF, 60, -8, "none"),
    2: _Temper(GRAPE, 50, 4, "flat"),
    3: _Temper(CHEESE, 42, 14, "frown"),
    4: _Temper(ORANGE, 35, 22, "wobble"),
    5: _Temper(RED, 32, 30, "o"),
}
_X, _WALL = 33, 68  # left of centre, because the pet covers the right third
_HEAD = blob(
    "0 -16, 5 -21, 16 -21, 23 -10, 21 8, 16 21, 8 22, 6 20, 0 23, -6 20, -8 22, -16 21, -21 8, "
    "-23 -10, -16 -21, -5 -21"
)
_WHISKER = blob("0 -1.8, 4 -2.6, 7 0, 9.5 0, 7 3, 0 1.6")


def draw(level: int, px: int) -> Image.Image:
    pen, temper = Pen(px, 4), _TEMPERS[level]
    y = temper.eyes
    if level >= 3:
        _suit(pen, y + 19)
    _head(pen, temper)
    _wall(pen)
    if level >= 2:
        for side in (-1, 1):
            raised = level == 5 and side < 0
            pen.part(oval(_X + side * 22, _WALL - 8 * raised, 4.8, 4), temper.skin, 1.5)
    if level >= 3:
        _tie(pen, y + 24)
    if level >= 4:
        vein(pen, _X + 19, y - 18, 0.9)
    if level == 5:
        pen.part(place(CLOUD, 10.5, 10, 7.5, -30), RICE, 1.3)  # steam
    return pen.finish()


def _suit(pen: Pen, y: float) -> None:
    pen.part(slab(_X, y + 14, 44, 30, 12), NAVY, LINE)
    pen.flat(place(rounded(1, "-10 0, 10 0, 0 19"), _X, y), WHITE, 1)


def _tie(pen: Pen, y: float) -> None:
    """Draw the tie, which hangs over the wall."""
    pen.part(place(rounded(1.5, "-2 1, 2 1, 4.6 14, 0 19, -4.6 14"), _X, y), RED, 1.2)
    pen.part(slab(_X, y + 1, 5.5, 4.2, 1.5), RED, 1.2)


def _head(pen: Pen, temper: _Temper) -> None:
    y = temper.eyes
    inside = pen.part(place(_HEAD, _X, y), temper.skin, LINE)
    for side in (-1, 1):
        lobe = place(stretch(curve("3 -17, 8 -14, 9 -9"), side), _X, y)
        pen.line(lobe, w=1.2, colour=temper.skin.shade, clip=inside)
    pen.glyph(place(curve("0 -18, 0 -24, 4 -27"), _X, y), w=3.4, colour=LEAF.shade)
    shine(pen, _X - 13, y - 15, -30, 0.6)
    pen.line(place(pts("-21 -1.5, 21 -1.5"), _X, y), w=1.4)
    for side in (-1, 1):
        x = _X + side * 9.5
        pen.flat(slab(x, y, 12.5, 9, 3.5), "#F2FAFF", 1.5)
        pen.fill(disc(x + 2, y + 0.4, 2.3), EYE)  # on the pet
        pen.fill(disc(x + 1.3, y - 0.4, 0.8), WHITE)
        pen.line(place(pts("-4.5 0, 4.5 0"), x, y - 8, 1, -side * temper.scowl), w=2.8, colour=EYE)
    draw_mouth(pen, MouthStyle(), temper.mouth, (_X, y + 11.5))
    for side in (-1, 1):
        pen.fill(place(stretch(_WHISKER, side), _X, y + 9), INK)


def _wall(pen: Pen) -> None:
    pen.part(slab(_X + 1, (_WALL + 93) / 2, 58, 93 - _WALL, 3), STEEL, LINE)
    pen.part(slab(_X + 1, _WALL + 14, 51, 17, 2), Material("#C5D6F2", "#A3B8E0", "#8494C8"), 0)
    pen.flat(slab(18, 82, 11, 11, 1, -7), "#FFF3A8", 0.8)
    pen.line(
        pts("15 84.5, 17 81.5, 19 83.5, 21.5 79"), w=1.1, colour=RED.shade
    )  # a chart, going up
