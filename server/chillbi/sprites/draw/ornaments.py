"""Details that several characters and props share."""

from chillbi.sprites.draw.geometry import (
    SPARK,
    Path,
    blob,
    curve,
    disc,
    oval,
    place,
    pts,
    rounded,
    scatter,
)
from chillbi.sprites.draw.materials import GOLD, ROSE, WATER, Material
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.palette import WHITE

_GLINT = (blob("-6 1.6, -3 -1.9, 3 -2.2, 6 .6, 3 1.5, -2 1.6"), disc(-8.4, 2.6, 1.25))
_CROWN = rounded(1.2, "-9 5, -12 -6, -5 -1, 0 -9, 5 -1, 12 -6, 9 5")
_BOW = blob("0 0, 0 0, 5 -6, 10 -5, 10 5, 5 6")


def shine(pen: Pen, x: float, y: float, turn: float, size: float = 1) -> None:
    pen.paint(pen.mask(*(place(path, x, y, size, turn) for path in _GLINT)), WHITE)


def charm(
    pen: Pen, shape: Path, material: Material, x: float, y: float, size: float, turn: float = 0
) -> None:
    """Draw a small glossy shape, outlined so that it shows on any desktop."""
    pen.part(place(shape, x, y, size, turn), material, 1.3)
    pen.fill(place(oval(-0.35, -0.15, 0.17, 0.26, 25), x, y, size, turn), WHITE, 0.9)


def bead(pen: Pen, x: float, y: float, r: float, material: Material, w: float = 1.2) -> None:
    pen.part(disc(x, y, r), material, w)
    pen.fill(oval(x - r * 0.33, y - r * 0.38, r * 0.32, r * 0.22, -40), WHITE)


def sparkle(pen: Pen, x: float, y: float, size: float) -> None:
    pen.part(place(SPARK, x, y, size), GOLD, 1.2)


def crown(pen: Pen, x: float, y: float, size: float, turn: float = 0) -> None:
    pen.part(place(_CROWN, x, y, size, turn), GOLD)
    pen.line(place(pts("-8 3.2, 8 3.2"), x, y, size, turn), w=size, colour=GOLD.shade)
    for tip in place(pts("-12 -6, 0 -9, 12 -6"), x, y, size, turn):
        bead(pen, *tip, 1.5 * size, WATER, 1.1)
    bead(pen, *place(pts("0 -.4"), x, y, size, turn)[0], 2 * size, ROSE, 0.7)


def bow(pen: Pen, x: float, y: float, size: float, turn: float, material: Material) -> None:
    for way in (0, 180):
        pen.part(place(_BOW, x, y, size, turn + way), material, 1.3)
        pen.line(place(pts("2 0, 5.5 0"), x, y, size, turn + way), w=0.9, colour=material.shade)
    pen.part(disc(x, y, 2.4 * size), material, 1.2)


def cube(pen: Pen, body: Patch, top: float, left: float, right: float, lid: str) -> None:
    """Draw the top, side and crumbs of a block of steamed rice cake."""
    corner, rim, seam = right - 11, top + 14, "#B9786A"
    side = [(corner, rim), (right + 4, top - 2), (right + 4, 95), (corner, 95)]
    pen.fill(side, "#D08E78", 0.24, 1.1, body)
    cover = [(left - 4, rim), (corner, rim), (right + 4, top - 3), (left - 4, top - 3)]
    pen.fill(cover, lid, 1, 0.6, body)
    fold = [(left + 3, rim), *place(curve("-6 .5, -3 .4, 1 -.6, 8 -10"), corner, rim)]
    pen.line(fold, [(corner, rim + 4), (corner, 82)], w=1.1, colour=seam, alpha=0.5, clip=body)
    crumbs = [
        (x, y) for x, y in scatter(4, (left, rim + 3, right, 87), 5.5) if x > corner or y > 77
    ]
    pen.dots(crumbs, 0.6, seam, 0.33, body)
    pen.line(place(pts("5 4.5, 13 4.8"), left, rim), w=2.2, colour=WHITE, alpha=0.9)
