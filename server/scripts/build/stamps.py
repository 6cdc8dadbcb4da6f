"""The motif of each stamp. The collection sets it on a round seal."""

from collections.abc import Callable

from chillbi.sprites.draw import geometry as g
from chillbi.sprites.draw import materials as m
from chillbi.sprites.draw.geometry import arc, blob, curve, disc, oval, place, pts, rounded, slab
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.palette import INK, RAINBOW, WHITE

_W = 4.5  # the outline


def _flag(pen: Pen) -> None:
    pen.part(oval(36, 85, 22, 7), m.LEAF, _W)
    pen.part(rounded(4, "32 15, 90 34, 32 55"), m.RED, _W)
    pen.glyph(pts("31 13, 31 83"), w=4, colour=m.CARD.base, edge=_W)


def _skewer(pen: Pen) -> None:
    pen.glyph(pts("12 88, 87 13"), w=3, colour=m.CARD.base, edge=4)
    for x, material in ((35, m.GRAPE), (52, m.RICE), (69, m.PINK)):
        pen.part(disc(x, 100 - x, 14.5), material, _W)


def _flask(pen: Pen) -> None:
    glass = pen.part(rounded(8, "40 14, 60 14, 60 40, 88 88, 12 88, 40 40"), m.SNOW, _W)
    pen.fill(slab(50, 74, 90, 42, 1), m.LEAF.base, clip=glass)
    pen.part(slab(50, 14, 32, 8, 4), m.SNOW, 4)
    pen.line(place(g.TICK, 50, 71, 11), w=7, colour=WHITE)


def _stopwatch(pen: Pen) -> None:
    pen.glyph(
        pts("50 26, 50 13"),
        pts("42 12, 58 12"),
        pts("74 32, 80 26"),
        w=5,
        colour=m.RED.base,
        edge=4,
    )
    pen.part(disc(50, 57, 33), m.WATER, _W)
    pen.flat(rounded(1.5, "56 34, 35 61, 48 61, 44 80, 66 52, 53 52"), m.GOLD.base, 3)


def _retry(pen: Pen) -> None:
    ring, head = arc(48, 54, 29, 29, 15, 305), rounded(3, "76 15, 85 47, 52 43")
    pen.paint(pen.mask(head, w=2 * _W), INK)
    pen.glyph(ring, w=12, colour=m.ORANGE.base, edge=_W)
    pen.fill(head, m.ORANGE.base)


def _juggling(pen: Pen) -> None:
    pen.line(arc(50, 60, 30, 33, 200, 230), arc(50, 60, 30, 33, 310, 340), w=4)
    for x, y, material in ((50, 26, m.ROSE), (25, 71, m.WATER), (75, 71, m.CHEESE)):
        pen.part(disc(x, y, 16), material, _W)
        pen.fill(oval(x - 5, y - 6, 5, 3, -40), WHITE)


def _teacup(pen: Pen) -> None:
    pen.glyph(oval(76, 57, 11, 10), w=3, colour=m.MINT.base, edge=3.5)
    pen.part(slab(47, 85, 70, 7, 3.5), m.MINT, _W)
    pen.part(rounded(5, arc(46, 43, 31, 38, 0, 180)), m.MINT, _W)
    pen.fill(place(g.HEART, 46, 60, 9), m.ROSE.base)
    wisp = curve("0 10, -6 17, 5 22, 0 29")
    pen.line(place(wisp, 36, 0), place(wisp, 56, 0), w=_W)


def _sunset(pen: Pen) -> None:
    rays = (place(pts("0 -36, 0 -43"), 50, 62, 1, turn) for turn in range(-64, 65, 32))
    pen.glyph(*rays, w=3.5, colour=m.GOLD.base, edge=3.2)
    pen.part(disc(50, 60, 24), m.ORANGE, _W)
    pen.part(slab(50, 76, 80, 20, 10), m.LILAC, _W)
    pen.line(pts("38 73, 62 73"), pts("44 80, 56 80"), w=3, colour=m.GOLD.light)


def _parasol(pen: Pen) -> None:
    pen.glyph(pts("48 40, 60 84"), w=3, colour=WHITE, edge=4)
    pen.part(arc(56, 90, 30, 11, 180, 360), m.CRUMB, _W)
    canopy = pen.part(place(arc(0, 0, 39, 32, 180, 360), 50, 47, 1, -15), m.ROSE, _W)
    for side in (-1, 1):
        stripe = g.stretch(curve("0 -33, 8 -20, 8 2") + curve("24 2, 22 -20, 0 -33"), side)
        pen.fill(place(stripe, 50, 47, 1, -15), WHITE, clip=canopy)


def _calendar(pen: Pen) -> None:
    page = pen.part(slab(50, 54, 72, 68, 12), m.RICE, _W)
    pen.fill(slab(50, 26, 80, 24, 1), m.RED.base, clip=page)
    pen.glyph(pts("33 13, 33 25"), pts("67 13, 67 25"), w=3, colour=WHITE, edge=3.5)
    pen.line(pts("39 50, 61 50, 48 77"), w=8)


def _name_tag(pen: Pen) -> None:
    def tilted(path: g.Path) -> g.Path:
        return place(path, 50, 50, 1, -18)

    pen.part(tilted(rounded(7, "-44 0, -24 -23, 38 -23, 38 23, -24 23")), m.CHEESE, _W)
    pen.flat(tilted(disc(-25, 0, 3.5)), WHITE, 3)
    pen.line(tilted(curve("-9 7, -4 -14, 1 14, 8 -8, 14 10, 20 -3, 27 4")), w=_W)


def _bow(pen: Pen) -> None:
    for side in (-1, 1):
        tail = rounded(2, "0 0, 8 -2, 28 32, 17 30, 12 39")
        loop = blob("0 0, 0 0, 18 -28, 42 -24, 42 16, 20 18")
        for shape in (tail, loop):
            pen.part(place(g.stretch(shape, side), 50, 46), m.LILAC, _W)
    pen.part(disc(50, 46, 8), m.ROSE, 4)


def _shooting_star(pen: Pen) -> None:
    trails = [place(curve("0 0, -18 6, -32 26"), x, y) for x, y in pts("45 35, 52 46, 59 57")]
    for trail, colour in zip(trails, RAINBOW[::2], strict=True):
        pen.glyph(trail, w=7, colour=colour, edge=3.5)
    pen.part(g.star(62, 39, 32, 14), m.GOLD, _W)


def _hearts(pen: Pen) -> None:
    pen.part(place(g.HEART, 39, 41, 27, -12), m.ROSE, _W)
    pen.fill(oval(24, 33, 6, 4, -50), WHITE)
    pen.part(place(g.HEART, 67, 66, 21, 14), m.PINK, _W)


def _crown(pen: Pen) -> None:
    pen.part(rounded(4, "22 82, 13 34, 34 52, 50 22, 66 52, 87 34, 78 82"), m.GOLD, _W)
    for x, y in pts("14 32, 50 20, 86 32"):
        pen.part(disc(x, y, 5.5), m.WATER, 4)
    pen.part(disc(50, 66, 7), m.ROSE, 3)


STAMPS: dict[str, Callable[[Pen], None]] = {
    "first_turn": _flag,
    "ten_turns": _skewer,
    "red_to_green": _flask,
    "quick_answer": _stopwatch,
    "second_try": _retry,
    "three_at_once": _juggling,
    "good_break": _teacup,
    "on_time": _sunset,
    "day_off": _parasol,
    "week": _calendar,
    "nickname": _name_tag,
    "dressed_up": _bow,
    "five_stars": _shooting_star,
    "best_friend": _hearts,
    "full_cast": _crown,
}
