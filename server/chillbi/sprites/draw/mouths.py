"""Draws any style of mouth in any expression."""

from math import cos

from chillbi.sprites.draw.faces import Mouth, MouthStyle
from chillbi.sprites.draw.geometry import (
    Path,
    Point,
    blob,
    bounds,
    curve,
    oval,
    place,
    pts,
    stretch,
)
from chillbi.sprites.draw.materials import ROSE
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.palette import EYE, WHITE

_CLOSED: dict[Mouth, list[Path]] = {
    "flat": [pts("-2 1.8, 2 1")],
    "frown": [curve("-2.8 3.4, -1.2 1.2, 1.2 1.2, 2.8 3.4")],
    "wobble": [[(t / 2, 3 + cos(t * 0.8)) for t in range(-10, 11)]],
    "pout": [
        curve("-1 -.2, 1.6 -.2, 1.6 1.5, -.2 1.8"),
        curve("-.2 1.8, 1.6 2.1, 1.6 3.8, -1 3.8"),
    ],
}
_ROUND: dict[Mouth, Path] = {
    "o": oval(0, 3.6, 2.4, 3.2),
    "dot": oval(0, 2, 1.1, 1.2),
    "tongue": oval(0, 2.6, 3.8, 2.6),
}
_GRINS: dict[Mouth, tuple[float, float]] = {"smile": (0, 0.85), "laugh": (-0.5, 1.25)}  # y, scale
_TONGUE = blob("-2.6 0, 2.6 0, 3 3, 2 6, -2 6, -3 3")


def draw_mouth(pen: Pen, style: MouthStyle, kind: Mouth, at: Point) -> None:
    x, y = at
    if kind == "rest":
        if style.parted:
            _opening(pen, style, style.parted, style.teeth, at)
        for tooth in style.overbite:
            pen.flat(place(tooth, x, y), WHITE, 0.75, EYE)
        if style.tongue:
            pen.flat(place(style.tongue, x, y), "#FF8E9C", 0.9, EYE)
        if style.pursed:
            pen.flat(place(style.pursed, x, y), style.lips, 0)
        _strokes(pen, style, list(style.strokes), at)
    elif kind in _CLOSED:
        _strokes(pen, style, [stretch(it, style.width) for it in _CLOSED[kind]], at)
    elif kind in _GRINS:
        lift, size = _GRINS[kind]
        teeth = tuple(place(tooth, 0, lift, size) for tooth in style.teeth)
        _opening(pen, style, place(style.grin, 0, lift, size), teeth, at)
    elif kind in _ROUND:
        _opening(pen, style, stretch(_ROUND[kind], style.width**0.5), style.teeth, at)
        if kind == "tongue":
            pen.part(place(_TONGUE, x, y + 3), ROSE, 0.9)


def _strokes(pen: Pen, style: MouthStyle, strokes: list[Path], at: Point) -> None:
    if not strokes:
        return
    placed = [place(stroke, *at) for stroke in strokes]
    if style.lips:
        pen.line(*placed, w=style.weight + 1.6, colour=style.lips)
    pen.line(*placed, w=style.weight, colour=EYE)


def _opening(pen: Pen, style: MouthStyle, shape: Path, teeth: tuple[Path, ...], at: Point) -> None:
    path = place(shape, *at)
    left, top, right, low = bounds(path)
    if style.lips:
        pen.paint(pen.mask(path, w=4.2), EYE)
        inside = pen.flat(path, "#7A2432", 1.4, style.lips)
    else:
        inside = pen.flat(path, "#9C3440", style.weight * 0.85, EYE)
    if low - top > 3:
        tongue = oval((left + right) / 2, low, (right - left) * 0.36, (low - top) * 0.45)
        pen.fill(tongue, "#FF8E9C", clip=inside)
        if teeth:
            pen.paint(pen.mask(*(place(tooth, *at) for tooth in teeth)), WHITE, clip=inside)
