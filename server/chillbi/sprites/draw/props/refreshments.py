"""Props of the breaks spent eating and drinking."""

from chillbi.sprites.draw.geometry import (
    CLOUD,
    HEART,
    arc,
    blob,
    curve,
    disc,
    oval,
    place,
    polar,
    pts,
    rounded,
    slab,
)
from chillbi.sprites.draw.limbs import paw
from chillbi.sprites.draw.look import Wearer
from chillbi.sprites.draw.materials import (
    CHEESE,
    COCOA,
    CRUST,
    GOLD,
    GRAPE,
    LEAF,
    NAVY,
    ORANGE,
    PINK,
    RICE,
    ROSE,
    SNOW,
    STEEL,
    WATER,
)
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.palette import WHITE


def holiday(pen: Pen, at: Wearer) -> None:
    """Draw the sun, and a glass of juice."""
    rays = [polar(17, 17, 8.5 if i % 2 else 12.5, (i + at.beat) * 18) for i in range(20)]
    pen.part(rounded(1, rays), ORANGE, 1.3)
    pen.part(disc(17, 17, 6.6), GOLD, 0)
    pen.glyph(pts("82 76, 80 66, 74 65"), w=1.6, colour=ROSE.base, edge=1.1)
    pen.part(disc(90, 74, 4.6), GRAPE, 1.2)
    glass = pen.part(rounded(3, "73 74, 91 74, 88.5 94, 75.5 94"), ORANGE, 1.5)
    pen.fill(slab(82, 75, 20, 6, 1), WATER.light, clip=glass)
    pen.line(pts("77.5 81, 78.5 90"), w=1.5, colour=WHITE, alpha=0.8)


def coffee(pen: Pen, at: Wearer) -> None:
    x, y = at.x, at.y + 10 - 2 * at.beat
    steam = curve("0 -6, -2 -9, 2 -12, 0 -15")
    pen.line(place(steam, x - 2.6, y), place(steam, x + 2.6, y), w=1.3, colour="#CFA68F")
    pen.glyph(oval(x + 11, y + 6, 5, 4.6), w=1.8, colour=WATER.base)
    mug = arc(0, 0, 10, 3.6, 180, 360) + curve("10 0, 10 11, 7 16, -7 16, -10 11, -10 0")
    pen.part(place(mug, x, y), WATER, 1.5)
    pen.part(oval(x, y + 0.2, 7.8, 2.2), COCOA, 0.5)
    pen.fill(place(HEART, x, y + 9, 3), WHITE)
    for side in (-1, 1):
        paw(pen, at, x + side * 11.5, y + 12, side * 25)


def chicken_and_beer(pen: Pen, at: Wearer) -> None:
    x, y, turn = 16, 71 + 1.5 * at.beat, -24
    bone = (pts("0 6, 0 18"), pts("-2.2 19.5"), pts("2.2 19.5"))
    pen.glyph(*(place(piece, x, y, 1, turn) for piece in bone), w=3.8, colour=RICE.base, edge=1.3)
    meat = blob("0 -12, 8 -10, 10.5 -1, 5 5, 3 9, -3 9, -5 5, -10.5 -1, -8 -10")
    pen.part(place(meat, x, y, 1, turn), CRUST, 1.5)
    pen.dots(place(pts("-4 -7, 3 -8, 5 -2, -1 -2, -5 0, 1 4"), x, y, 1, turn), 0.9, COCOA.base)
    paw(pen, at, x + 10.5, y + 10, -24)

    x, y = 80, 83 - 3 * at.beat
    pen.glyph(slab(x + 9.5, y + 1, 9, 11, 4), w=1.8, colour=WATER.light, edge=1.2)
    pen.part(slab(x, y, 17, 21, 3), CHEESE, 1.5)
    pen.line(*(place(pts("0 -3, 0 7"), x + dx, y) for dx in (-4.5, 0, 4.5)), colour=CHEESE.light)
    pen.part(place(CLOUD, x, y - 10, 10), SNOW)
    paw(pen, at, x - 10, y + 6)


def barbecue(pen: Pen, at: Wearer) -> None:
    """Draw pork belly on a grill, and a green bottle."""
    pen.part(rounded(3, "24 85, 70 85, 66 95, 28 95"), STEEL, 1.5)
    pen.part(oval(47, 84, 26, 6.5), NAVY, 1.5)
    for i, x in enumerate((33, 47, 61)):
        y, turn = (80.5, -32) if i == at.beat else (83.5, -12)
        slice_ = pen.flat(slab(x, y, 11, 6, 1.5, turn), PINK.shade, 0.9)
        pen.line(place(pts("-6 0, 6 0"), x, y, 1, turn), colour=RICE.base, clip=slice_)
    bottle = rounded(2.5, "-2.5 -31, 2.5 -31, 3 -23, 7 -18, 7 0, -7 0, -7 -18, -3 -23")
    glass = pen.part(place(bottle, 86, 94), LEAF)
    pen.fill(slab(86, 85, 16, 9, 1), RICE.base, clip=glass)
    pen.dots([(86, 85)], 2, LEAF.shade)
