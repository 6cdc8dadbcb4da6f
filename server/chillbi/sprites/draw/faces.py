"""Eyes, cheeks and mouths."""

from math import cos

from chillbi.sprites.draw.geometry import CROSS, arc, blob, curve, disc, oval, place, pts, stretch
from chillbi.sprites.draw.look import Eyes, Look, Mouth, Wearer
from chillbi.sprites.draw.materials import ROSE, WATER
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.palette import BLUSH, EYE, WHITE

# Drawn for the right eye and mirrored for the left.
_CLOSED_EYES = {
    "arch": [arc(0, 1.6, 3.7, 4, 186, 354)],
    "shut": [arc(0, -0.4, 3.9, 2.8, 12, 168)],
    "squeeze": [pts("3 -3, -3 0, 3 3")],
    "cross": [stretch(stroke, 2.8, 3) for stroke in CROSS],
}
_BROW = curve("-2.6 -9.4, 0 -7.8, 3 -7.4")

_CLOSED_MOUTHS = {
    "cat": [arc(x, 0.2, 2, 2, 12, 168) for x in (-2, 2)],
    "flat": [pts("-2 1.8, 2 1")],
    "frown": [curve("-2.8 3.4, -1.2 1.2, 1.2 1.2, 2.8 3.4")],
    "wobble": [[(t / 2, 3 + cos(t * 0.8)) for t in range(-10, 11)]],
}
_GRIN = blob("-4.6 -.6, 0 .3, 4.6 -.6, 3.6 3.6, 0 5.8, -3.6 3.6")
_OPEN_MOUTHS = {
    "smile": place(_GRIN, 0, 0, 0.85),
    "laugh": place(_GRIN, 0, -0.5, 1.25),
    "o": oval(0, 4, 2.4, 3.2),
    "dot": oval(0, 2, 1.1, 1.2),
    "tongue": oval(0, 2.6, 3.8, 2.6),
}
_TONGUE = blob("-2.6 0, 2.6 0, 3 3, 2 6, -2 6, -3 3")


def face(pen: Pen, body: Patch, look: Look, at: Wearer) -> None:
    for side in (-1, 1):
        x = at.x + side * at.spread
        _cheek(pen, body, x + side * 5.4, at.y + 6.4)
        eye(pen, look.eyes, x, at.y, side, look.glance[0] * 0.6)
        if look.worried:
            pen.line(place(stretch(_BROW, side), x, at.y), w=1.3)
    mouth(pen, look.mouth, at.x, at.y + 2.4)


def _cheek(pen: Pen, body: Patch, x: float, y: float) -> None:
    pen.fill(oval(x, y, 5.4, 3.4), "#FFE9DC", 0.7, 1.2, body)  # pink straight on green is mud
    pen.fill(oval(x, y, 5, 3.1), BLUSH, 0.72, 0.8, body)
    hatching = (place(pts(".5 -.8, -.5 .8"), x + dx, y) for dx in (-1.2, 1.2))
    pen.line(*hatching, w=0.8, colour=WHITE, alpha=0.75, clip=body)


def eye(pen: Pen, kind: Eyes, x: float, y: float, side: int, aside: float = 0) -> None:
    if kind == "wink":
        kind = "open" if side < 0 else "squeeze"
    if kind in _CLOSED_EYES:
        pen.line(*(place(stretch(s, side), x, y) for s in _CLOSED_EYES[kind]), w=1.9, colour=EYE)
    elif kind == "blank":
        pen.dots([(x, y)], 2, EYE)
    elif kind == "wide":
        pen.flat(oval(x, y, 4.6, 5), WHITE, 1.15, EYE)
        pen.fill(oval(x + aside, y, 2.7, 3.1), EYE)
        pen.fill(disc(x + aside - 0.9, y - 1.1, 1), WHITE)
    else:
        _open_eye(pen, kind, x, y, side)


def _open_eye(pen: Pen, kind: Eyes, x: float, y: float, side: int) -> None:
    r, half = 4.7 if kind == "teary" else 4.15, kind == "half"
    ball = arc(0, 0, r, r * 1.13, *((-18, 198) if half else (0, 360)))
    inside = pen.flat(place(ball, x, y, 1, side * 12), EYE, 0)
    reflection = "#8FD0FF" if kind == "teary" else "#B06A48"
    pen.fill(oval(x, y + r * 0.62, r * 0.6, r * 0.32), reflection, 0.95, 0.5, inside)
    pen.fill(disc(x - r * 0.3, y - r * (-0.05 if half else 0.42), r * 0.39), WHITE, clip=inside)
    pen.fill(disc(x + r * 0.42, y + r * 0.4, r * 0.18), WHITE)
    if half:
        pen.line(place(pts("-4.3 -1.4, 4.3 -1.4"), x, y, 1, side * 12), colour=EYE)
    if kind == "teary":
        pen.part(oval(x + side * 2, y + 4.9, 3.2, 1.6), WATER, 0.6)


def mouth(pen: Pen, kind: Mouth, x: float, y: float) -> None:
    if kind in _CLOSED_MOUTHS:
        pen.line(*(place(stroke, x, y) for stroke in _CLOSED_MOUTHS[kind]), w=1.3, colour=EYE)
    elif kind in _OPEN_MOUTHS:
        inside = pen.flat(place(_OPEN_MOUTHS[kind], x, y), "#9C3440", 1.1, EYE)
        pen.fill(oval(x, y + 5.6, 3.4, 2.9), "#FF8E9C", clip=inside)
        if kind == "tongue":
            pen.part(place(_TONGUE, x, y + 3), ROSE, 0.9)
