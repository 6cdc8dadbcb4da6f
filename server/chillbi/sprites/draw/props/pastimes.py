"""Props of the breaks that have no food or drink."""

from chillbi.sprites.draw.geometry import (
    DROP,
    HEART,
    arc,
    curve,
    disc,
    flower,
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
from chillbi.sprites.draw.materials import (
    CHEESE,
    COCOA,
    CRUMB,
    GOLD,
    LEAF,
    LILAC,
    MINT,
    NAVY,
    ORANGE,
    RED,
    RICE,
    ROSE,
    SNOW,
    WATER,
)
from chillbi.sprites.draw.ornaments import charm, sparkle
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.palette import WHITE


def television(pen: Pen, at: Wearer) -> None:
    pen.glyph(pts("74 62, 80 70, 87 60"), w=0.9, colour=SNOW.shade, edge=1)
    pen.part(slab(80, 82, 31, 24, 4), LILAC, 1.6)
    screen = pen.flat(slab(77, 82, 19, 17, 3), (NAVY.base, "#4FA3D9")[at.beat], 1)
    pen.fill(rounded(1.2, "73.5 77, 82.5 82, 73.5 87"), WHITE, clip=screen)
    pen.dots(pts("91.5 77, 91.5 82"), 1.4, NAVY.shade)
    for x, y in pts("12 74, 26 74, 16 70, 22.5 70.5, 19 75"):
        pen.part(flower(x, y, 3.9, 5, 0.25), CRUMB, 1.1)
    tub = pen.part(rounded(2, "8 77, 30 77, 27 94, 11 94"), RICE, 1.5)
    pen.line(
        pts("12 77, 14 94"),
        pts("19 77, 19 94"),
        pts("26 77, 24 94"),
        w=3,
        colour=RED.base,
        clip=tub,
    )


def meme(pen: Pen, at: Wearer) -> None:
    """Draw a picture of a cat, and tears of laughter."""
    for side in (-1, 1):
        charm(pen, DROP, WATER, at.x + side * (at.spread + 8), at.y + 1, 2.3, -side * 60)
    x, y = 81, 82
    pen.part(slab(x, y, 24, 23, 2, 9), RICE, 1.5)
    pen.flat(slab(x + 0.2, y - 1.5, 20, 16.5, 1, 9), WATER.base, 0)
    head = rounded(2, "-8 -9, -3 -4.5, 3 -4.5, 8 -9, 8.5 3, 4 6, -4 6, -8.5 3")
    pen.part(place(head, x, y - 0.5, 0.9, 9), ORANGE, 0.9)
    pen.dots(place(pts("-3.6 0, 3.6 0"), x, y - 1, 1, 9), 1.1, NAVY.shade)
    pen.line(place(pts("-1.6 2.4, 0 3.2, 1.6 2.4"), x, y - 1, 1, 9), w=0.9)
    pen.line(place(pts("-7 9.2, 7 9.2"), x, y, 1, 9), w=1.3, colour=NAVY.light)
    paw(pen, at, x - 13, y + 4)


def phone(pen: Pen, at: Wearer) -> None:
    x, y = at.x - 5, at.y + 17
    pen.part(slab(x, y, 13, 19, 3, -12), NAVY, 1.4)
    pen.dots([(x - 4, y - 5)], 1.4, WATER.base)
    pen.fill(place(HEART, x + 0.5, y + 1, 2.4, -12), WHITE)
    paw(pen, at, x - 8, y + 5, -20)
    paw(pen, at, x + 8, y + 2 - 3 * at.beat, 20)


def toilet_roll(pen: Pen, at: Wearer) -> None:
    pen.part(rounded(1.5, "60 88, 76 85, 76 94, 56 94"), SNOW, 1.3)
    pen.part(arc(82, 74, 11, 4.5, 180, 360) + arc(82, 90, 11, 4.5, 0, 180), SNOW, 1.5)
    pen.flat(oval(82, 74, 10.6, 4.2), WHITE, 0.9)
    pen.flat(oval(82, 74, 3.8, 1.6), COCOA.light, 0.8)
    pen.dots(pts("79 82, 79 85, 79 88, 79 91"), 0.55, NAVY.light)


def handset(pen: Pen, at: Wearer) -> None:
    x, y = at.x + at.spread + 11, at.y + 1
    cord = curve("-1 14, 5 17, 1 21, -1 18, 6 21, 2 26, -3 25")
    pen.glyph(place(cord, x, y), w=1, colour=RED.base, edge=1)
    receiver = rounded(3, "-6 -15, 3 -14, 7 -6, 7 6, 3 14, -6 15, -6 6, 0 5, 0 -5, -6 -6")
    pen.part(place(receiver, x, y), RED, 1.5)
    paw(pen, at, x + 6, y + 1, 70)


def ringing(pen: Pen, at: Wearer) -> None:
    waves = (arc(78, 36, r, r, -85, -15) for r in (6, 11.5, 17)[: 2 + at.beat])
    pen.glyph(*waves, w=1.8, colour=CHEESE.base, edge=1.2)


def cosmos(pen: Pen, at: Wearer) -> None:
    """Draw a planet and stars, for a mind that has wandered."""
    pen.glyph(place(arc(0, 0, 14, 4, 180, 360), 20, 18, 1, -18), w=1.7, colour=GOLD.base, edge=1.1)
    pen.part(disc(20, 18, 8.5), LILAC)
    pen.glyph(place(arc(0, 0, 14, 4, 0, 180), 20, 18, 1, -18), w=1.7, colour=GOLD.base, edge=1.1)
    charm(pen, star(0, 0, 1), GOLD, 84, 16, 6, 24 * at.beat)
    sparkle(pen, 91, 31, 2.4 + at.beat)


def shopping(pen: Pen, at: Wearer) -> None:
    """Draw an envelope, and the shopping bags that show what the email really was."""
    for x, y, tall, paper in ((87, 82, 23, MINT), (75, 85, 18, ROSE)):
        pen.glyph(arc(x, y - tall / 2, 4, 6, 180, 360), w=1, colour=WHITE, edge=1)
        pen.part(slab(x, y, 17, tall, 1.5), paper)
    pen.fill(place(HEART, 75, 85.5, 3.6), WHITE)
    x, y, turn = 19, 19 - 2 * at.beat, -12 + 8 * at.beat
    pen.part(slab(x, y, 23, 16, 2, turn), RICE)
    pen.line(place(pts("-10 -6.5, 0 1.5, 10 -6.5"), x, y, 1, turn), w=1.2)
    pen.part(place(disc(10, -7, 3.2), x, y, 1, turn), RED, 1.1)


def briefcase(pen: Pen, at: Wearer) -> None:
    x, y = 22, 84
    pen.glyph(arc(x, y - 8, 5, 5, 180, 360), w=1.4, colour=COCOA.light, edge=1.1)
    case = pen.part(slab(x, y, 26, 17, 3), COCOA, 1.5)
    pen.line(place(curve("-13 -3, -6 0, 6 0, 13 -3"), x, y), w=1.1, clip=case)
    pen.part(slab(x, y, 4.5, 4.5, 1), GOLD, 0.9)
    paw(pen, at, x + 1, y - 13)


def way_out(pen: Pen, at: Wearer) -> None:
    """Draw a green exit sign."""
    pen.part(slab(81, 14, 27, 16, 3), LEAF, 1.5)
    arrow = pts("-5 0, 4 0, 0 -4, 4 0, 0 4")
    pen.line(place(arrow, 76 + 1.5 * at.beat, 14), w=2.2, colour=WHITE)
    pen.fill(slab(88, 14, 6, 11, 1), WHITE)


def sunglasses(pen: Pen, at: Wearer) -> None:
    pen.line(place(stretch(pts("-1 -2, 1 -2"), at.spread), at.x, at.y), w=1.8)
    for side in (-1, 1):
        x = at.x + side * at.spread
        lens = pen.part(place(rounded(4, "-7.5 -4.5, 7.5 -4.5, 6 5, -6 5"), x, at.y), NAVY, 1.2)
        pen.line(place(pts("-1 -4, -4 2"), x, at.y), w=1.4, colour=WHITE, alpha=0.8, clip=lens)
