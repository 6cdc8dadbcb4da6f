"""Signs of moods and states."""

from chillbi.sprites.draw.geometry import (
    CLOUD,
    DROP,
    HEART,
    SPARK,
    curve,
    disc,
    mirror,
    place,
    pts,
    rounded,
    slab,
    star,
    stretch,
)
from chillbi.sprites.draw.limbs import paw
from chillbi.sprites.draw.look import Wearer
from chillbi.sprites.draw.materials import CARD, CHEESE, COCOA, NAVY, RED, RICE, ROSE, STEEL, WATER
from chillbi.sprites.draw.pen import LINE, Pen
from chillbi.sprites.draw.trim import bead, charm
from chillbi.sprites.palette import WHITE


def hearts(pen: Pen, at: Wearer) -> None:
    charm(pen, HEART, ROSE, 14, 24 - 2 * at.beat, 6.5, -14)
    charm(pen, HEART, ROSE, 25, 11 - at.beat, 3.6, 12)


def sparkles(pen: Pen, at: Wearer) -> None:
    for i, spot in enumerate(pts("11 31, 87 22, 23 14")):
        charm(pen, SPARK, CHEESE, *spot, 6 if i % 2 == at.beat else 4)


def burst(pen: Pen, at: Wearer) -> None:
    rays = (place(pts("0 -44, 0 -51"), 50, 55, 1, turn) for turn in (-56, -41, -26, 26, 41, 56))
    pen.glyph(*rays, w=2.3, colour=CHEESE.base)


def sweat(pen: Pen, at: Wearer) -> None:
    charm(pen, DROP, WATER, at.x + at.spread + 7, at.y - 15 + 2 * at.beat, 3.6, -12)
    for side in (-1, 1):
        charm(pen, DROP, WATER, 50 + side * (37 + 2 * at.beat), 31, 2.9, side * 35)


def rain(pen: Pen, at: Wearer) -> None:
    for i, x in enumerate((73, 81, 89)):
        charm(pen, DROP, WATER, x, 29 + 4 * ((i + at.beat) % 2), 1.9)
    pen.part(place(CLOUD, 81, 14, 14), STEEL, 1.5)


def low_battery(pen: Pen, at: Wearer) -> None:
    pen.part(slab(29, 15, 4, 5, 1), STEEL, 1.3)
    pen.part(slab(17, 15, 21, 12, 3), RICE, 1.5)
    pen.fill(slab(11, 15, 4.5, 8, 1.5), RED.base)


def vein(pen: Pen, x: float, y: float, size: float = 1) -> None:
    corners = (place(curve("2.4 6.8, 2.4 2.4, 6.8 2.4"), x, y, size, a) for a in range(12, 360, 90))
    pen.glyph(*corners, w=2.2 * size, colour="#FF5F62", edge=1.2)


def temper(pen: Pen, at: Wearer) -> None:
    vein(pen, 84, 22, 1 + 0.2 * at.beat)
    pen.part(disc(20, 32, 2.2), RICE, 1.2)  # steam
    pen.part(place(CLOUD, 14, 23 - 2 * at.beat, 8, -30), RICE, 1.3)


def bedtime(pen: Pen, at: Wearer) -> None:
    quilt = pen.part(rounded(7, "12 78, 50 80, 88 78, 93 94, 7 94"), NAVY, 1.7)
    pen.line(curve("8 79, 30 81, 70 81, 92 79"), w=5, colour="#E6EAFF", clip=quilt)
    for x in range(18, 90, 16):
        pen.fill(star(x, 88.5, 2.8, x), CHEESE.light)
    for spot in ((79, 27, 3.2), (89, 13, 4.6)):
        pen.glyph(place(pts("-1 -1, 1 -1, -1 1, 1 1"), *spot, 10), w=2, colour="#C3CBFF")
    r = 2 + 2 * at.beat
    bead(pen, at.x + 2.5 + r, at.y + 5 + r / 3, r, WATER, 0.7)  # a snore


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
    x, y, turn = at.x + 2, 16, -12
    pen.part(place(slab(21, -3.5, 15, 5.5, 2.5), x, y, 1, turn), COCOA)
    blade = rounded(2, "-24 -6.5, 14 -6.5, 14 7, -12 7, -20 3")
    steel = pen.part(place(blade, x, y, 1, turn), STEEL)
    pen.line(place(pts("-22 2, -12 5.6, 14 5.6"), x, y, 1, turn), w=2, colour=WHITE, clip=steel)
    pen.fill(place(disc(9, -2.5, 1.2), x, y, 1, turn), STEEL.shade)


def slash(pen: Pen, at: Wearer) -> None:
    """The knife is too quick to see."""
    pen.part(place(stretch(SPARK, 7, 33), at.x, 50), WATER._replace(base=WHITE), 1.3)
    for side in (-1, 1):
        charm(pen, SPARK, CHEESE, at.x + side * 15, 22 + side * 4, 3.6)
