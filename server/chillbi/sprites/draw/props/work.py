"""What the coding agent is doing. Each sign has a shape and a colour of its own."""

from chillbi.sprites.draw.geometry import (
    CLOUD,
    CROSS,
    HEART,
    TICK,
    arc,
    disc,
    place,
    pts,
    rounded,
    slab,
)
from chillbi.sprites.draw.limbs import paw
from chillbi.sprites.draw.look import Wearer
from chillbi.sprites.draw.materials import CHEESE, CRUMB, LEAF, LILAC, RED, ROSE, STEEL
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.palette import INK, RAINBOW, WHITE

_SIGN = (17, 17, 12.5)  # centre and radius, clear of most headwear


def alert_sign(pen: Pen, x: float, y: float, r: float) -> None:
    pen.part(place(rounded(0.4, "0 -1.22, 1.22 0, 0 1.22, -1.22 0"), x, y, r), CHEESE, r * 0.14)
    pen.line(place(pts("0 -.52, 0 .06"), x, y, r), place(pts("0 .52"), x, y, r), w=r * 0.26)


def done_sign(pen: Pen, x: float, y: float, r: float) -> None:
    pen.part(disc(x, y, r * 0.92), LEAF, r * 0.14)
    pen.line(place(TICK, x, y, r * 0.46), w=r * 0.27, colour=WHITE)


def failed_sign(pen: Pen, x: float, y: float, r: float) -> None:
    pen.part(slab(x, y, r * 1.66, r * 1.66, r * 0.36), RED, r * 0.14)
    pen.line(*(place(stroke, x, y, r * 0.36) for stroke in CROSS), w=r * 0.26, colour=WHITE)


def thought(pen: Pen, at: Wearer) -> None:
    pen.part(disc(84, 33, 2.5), LILAC, 1.3)
    pen.part(place(CLOUD, 78, 15.5, 17), LILAC, 1.5)
    for i in range(3):
        pen.dots([(71 + 7 * i, 15.5)], 2.2, INK if i <= at.beat else WHITE)


def laptop(pen: Pen, at: Wearer) -> None:
    pen.part(rounded(2, "25 85, 70 85, 70 94, 18 94"), STEEL, 1.6)
    keys = (
        place(pts("0 0, 1.4 0"), x - dy / 2, 88 + dy) for x in range(27, 52, 4) for dy in (0, 3)
    )
    pen.line(*keys, colour="#6E76A8")
    for i, x in enumerate((31, 44)):
        down = i == at.beat
        paw(pen, at, x, 85 if down else 79.5, 0 if down else -20)
    pen.part(rounded(3.5, "57 70, 90 70, 85 94, 52 94"), STEEL, 1.6)
    pen.part(place(HEART, 71, 82, 3.8, 6), ROSE, 0)


def alert(pen: Pen, at: Wearer) -> None:
    alert_sign(pen, 18, 18, 12.5)
    waves = (arc(84, 42, r, r, -100, -35) for r in (6, 11)[: 2 - at.beat])
    pen.glyph(*waves, w=1.6, colour=CHEESE.base, edge=1.2)


def confetti(pen: Pen, at: Wearer) -> None:
    for i, (x, y) in enumerate(pts("38 8, 70 8, 82 14, 92 25, 8 39, 93 9")):
        pen.flat(
            slab(x, y + at.beat * 2, 4.6, 2.8, 0.6, i * 50 + at.beat * 60), RAINBOW[i % 5], 1.1
        )
    done_sign(pen, *_SIGN)


def failure(pen: Pen, at: Wearer) -> None:
    failed_sign(pen, *_SIGN)


def plaster(pen: Pen, at: Wearer) -> None:
    x, y = at.x + 9, at.y - 17
    pen.part(slab(x, y, 17, 7, 3, 28), CRUMB, 1.1)
    pen.fill(slab(x, y, 6, 5, 1, 28), WHITE, 0.85)
    gloom = ("-19 -3, -19 5", "-15 -4, -15 6", "-11 -4, -11 3")
    pen.line(*(place(pts(line), x, y) for line in gloom), w=1.2, colour="#6F66B5")
