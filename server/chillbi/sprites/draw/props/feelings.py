"""Signs of moods and states."""

from chillbi.sprites.draw.geometry import (
    CLOUD,
    DROP,
    SPARK,
    arc,
    curve,
    mirror,
    oval,
    place,
    pts,
    rounded,
    slab,
    star,
    stretch,
)
from chillbi.sprites.draw.limbs import paw
from chillbi.sprites.draw.look import Wearer
from chillbi.sprites.draw.materials import CARD, CHEESE, COCOA, NAVY, RED, RICE, STEEL, WATER
from chillbi.sprites.draw.ornaments import bead, charm
from chillbi.sprites.draw.pen import LINE, Pen
from chillbi.sprites.palette import BLUSH, WHITE


def burst(pen: Pen, at: Wearer) -> None:
    rays = (place(pts("0 -44, 0 -51"), 50, 55, 1, turn) for turn in (-56, -41, -26, 26, 41, 56))
    pen.glyph(*rays, w=2.3, colour=CHEESE.base)


def sweat(pen: Pen, at: Wearer) -> None:
    charm(pen, DROP, WATER, at.x + at.spread + 7, at.y - 15, 3.6, -12)


def rain_cloud(pen: Pen, at: Wearer) -> None:
    pen.part(place(CLOUD, 81, 14, 14), STEEL, 1.5)


def low_battery(pen: Pen, at: Wearer) -> None:
    pen.part(slab(29, 15, 4, 5, 1), STEEL, 1.3)
    pen.part(slab(17, 15, 21, 12, 3), RICE, 1.5)
    pen.fill(slab(11, 15, 4.5, 8, 1.5), RED.base)


def vein(pen: Pen, x: float, y: float, size: float = 1) -> None:
    corners = (place(curve("2.4 6.8, 2.4 2.4, 6.8 2.4"), x, y, size, a) for a in range(12, 360, 90))
    pen.glyph(*corners, w=2.2 * size, colour="#FF5F62", edge=1.2)


def temper(pen: Pen, at: Wearer) -> None:
    vein(pen, 84, 22)


def quilt(pen: Pen, at: Wearer) -> None:
    cloth = pen.part(rounded(7, "12 78, 50 80, 88 78, 93 94, 7 94"), NAVY, 1.7)
    pen.line(curve("8 79, 30 81, 70 81, 92 79"), w=5, colour="#E6EAFF", clip=cloth)
    for x in range(18, 90, 16):
        pen.fill(star(x, 88.5, 2.8, x), CHEESE.light)


def zed(pen: Pen, at: Wearer) -> None:
    pen.glyph(place(pts("-1 -1, 1 -1, -1 1, 1 1"), 50, 50, 4.6, 10), w=2.2, colour="#C3CBFF")


def snore(pen: Pen, at: Wearer) -> None:
    bead(pen, at.x + 6.5, at.y + 6, 4, WATER, 0.7)


def box(pen: Pen, at: Wearer) -> None:
    top = at.y + 1
    charm(pen, DROP, WATER, at.x - at.spread - 9, top - 16, 3, 12)
    pen.part(rounded(2.5, [(13, top), (87, top), (85, 94), (15, 94)]), CARD, LINE)
    flap = place(rounded(1.5, "14 -.5, 4.5 8, 8.5 12, 15 5"), 0, top)
    for side in (-1, 1):
        pen.part(flap if side < 0 else mirror(flap), CARD, 1.5)
        paw(pen, at, at.x + side * (at.spread + 5), top + 1)
    pen.fill(place(pts("-5 0, 5 0, 5 11, 2.5 9.5, 0 11, -2.5 9.5, -5 11"), 50, top), "#FFF0D0", 0.9)
    arrow = pts("0 7, 0 0, -2 2, 0 0, 2 2")
    pen.line(place(arrow, 70, 81), place(arrow, 77, 81), w=1.1, colour=COCOA.base)


def knife(pen: Pen, at: Wearer) -> None:
    x, y = 70, 30
    pen.part(place(slab(21, -3.5, 15, 5.5, 2.5), x, y, 0.75), COCOA, 1.3)
    steel = pen.part(place(rounded(2, "-24 -6.5, 14 -6.5, 14 7, -12 7, -20 3"), x, y, 0.75), STEEL)
    pen.line(place(pts("-22 2, -12 5.6, 14 5.6"), x, y, 0.75), w=1.6, colour=WHITE, clip=steel)


def slash(pen: Pen, at: Wearer) -> None:
    pen.part(place(stretch(SPARK, 4, 19), 76, 46, 1, -18), WATER._replace(base=WHITE), 1.1)


def cut_slice(pen: Pen, at: Wearer) -> None:
    """Draw a smiling slice of the pet's dough."""
    pen.part(oval(51.5, 51, 8, 7), at.skin._replace(base=at.skin.shade), 1.4)
    pen.flat(oval(50, 50, 8, 7), at.skin.light, 1)
    eyes = (arc(50 + side * 3.2, 49.6, 1.3, 1.4, 180, 360) for side in (-1, 1))
    pen.line(*eyes, arc(50, 51.2, 1.5, 1.6, 0, 180), w=0.9)
    pen.dots(pts("45 52, 55 52"), 1.2, BLUSH, 0.8)
