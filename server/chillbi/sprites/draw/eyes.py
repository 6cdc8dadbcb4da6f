"""Draws any style of eye and brow in any expression."""

from math import copysign

from chillbi.sprites.draw.faces import BrowStyle, Expression, Eyes, EyeStyle
from chillbi.sprites.draw.geometry import (
    CROSS,
    SPARK,
    Path,
    Point,
    arc,
    bounds,
    curve,
    disc,
    oval,
    place,
    polar,
    pts,
    stretch,
)
from chillbi.sprites.draw.materials import WATER
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.palette import EYE, INK, WHITE

# For an eye that reaches 4 to each side. The first stroke ends at the outer corner.
_CLOSED: dict[Eyes, list[Path]] = {
    "arch": [arc(0, 1.6, 3.7, 4, 186, 354)],
    "shut": [arc(0, -0.4, 3.9, 2.8, 168, 12)],
    "squeeze": [pts("3 3, -3 0, 3 -3")],
    "cross": [stretch(stroke, 2.8, -3) for stroke in CROSS],
    "dizzy": [[polar(0, 0, turn / 175, turn) for turn in range(30, 781, 25)]],
}
_GLINTS = EyeStyle().glints
_SHUT_AT = 0.75  # of a blink
_LIDS: dict[Eyes, tuple[float, float]] = {"half": (0.28, 0.5), "focus": (0.13, 0.13)}

# How far a brow rises, and how far its outer end turns down.
_BROW_MOVES: dict[Eyes, tuple[float, float]] = {
    "teary": (0.8, 8),
    "half": (-1, 6),
    "focus": (-0.4, -9),
    "sparkle": (1.6, 4),
    "wide": (2.2, 2),
    "blank": (0.6, 6),
    "dizzy": (0.6, 16),
    "arch": (0.6, 6),
    "shut": (-1.2, 6),
    "squeeze": (-1.2, -12),
    "cross": (-0.6, 20),
}
_PLAIN_BROW = BrowStyle(curve("-2.4 -.2, 0 .3, 2.4 -.2"), 8.2)


def draw_eye(pen: Pen, style: EyeStyle, expression: Expression, at: Point, side: int) -> None:
    kind = _kind(expression, side)
    if kind in _CLOSED:
        _closed(pen, style, _CLOSED[kind], at, side, thin=kind == "dizzy")
    elif kind == "open" and style.resting and not expression.worried:
        at = at[0] + expression.gaze[0], at[1] + expression.gaze[1] + expression.blink
        _closed(pen, style, [stretch(style.resting, 1, 1 - expression.blink / 2)], at, side)
    elif expression.blink >= _SHUT_AT:
        _closed(pen, style, [place(stretch(_CLOSED["shut"][0], 1, 0.6), 0, 1)], at, side)
    else:
        _open(pen, _restyled(style, kind), expression, at, side)
        if kind == "teary":
            low = bounds(style.shape)[3]
            pen.part(oval(at[0] + side * 2, at[1] + low + 0.3, 3.2, 1.6), WATER, 0.6)


def draw_brow(
    pen: Pen, style: BrowStyle | None, expression: Expression, at: Point, side: int
) -> None:
    kind = _kind(expression, side)
    if style is None and not expression.worried:
        return
    style = style or _PLAIN_BROW
    rise, turn = _BROW_MOVES.get(kind, (0, 0))
    if expression.worried:  # replaces the brow's own slant, or a proud one could never worry
        (_, inner), (_, outer) = min(style.shape), max(style.shape)
        rise, turn = max(rise, 0), 22 + max(0, inner - outer) * 9
    else:
        rise += style.raised * (side > 0)
    x = at[0] + expression.gaze[0] * 0.5
    y = at[1] - style.height - rise + expression.blink * 0.8 + expression.gaze[1] * 0.5
    path = place(stretch(place(style.shape, 0, 0, 1, turn), side), x, y)
    if style.weight:
        pen.line(path, w=style.weight, colour=style.colour)
    else:
        pen.flat(path, style.colour, style.edge, INK)


def _kind(expression: Expression, side: int) -> Eyes:
    if expression.eyes == "wink":
        return "open" if side < 0 else "squeeze"
    return expression.eyes


def _restyled(style: EyeStyle, kind: Eyes) -> EyeStyle:
    """Return the open eye as an expression changes it, with its own outline, lashes and colours."""
    left, top, right, low = bounds(style.shape)
    wide, tall = (right - left) / 2, (low - top) / 2
    if kind in _LIDS:
        inner, outer = (share + 0.4 * min(style.lid or (0,)) for share in _LIDS[kind])
        glint = disc(-wide * 0.3, top + tall * 0.5, wide * 0.3)  # a lid would cut up a shaped one
        return style._replace(lid=(inner, outer), glints=(glint,))
    if kind == "wide":
        shape = stretch(style.shape, max(1.08, 4.3 / wide), max(1.08, 4.9 / tall))
        pupil = style.pupil * 0.62 or 2.7
        return style._replace(shape=shape, lid=None, pupil=pupil, glints=_GLINTS)
    if kind == "blank":
        if style.pupil:
            return style._replace(pupil=1, glints=())
        shape = place(style.shape, 0, 0, 2.1 / max(wide, tall))
        return style._replace(shape=shape, lid=None, iris=EYE, glints=(), lashes=())
    if kind in ("teary", "sparkle"):
        style = style._replace(
            shape=stretch(style.shape, max(1.1, 3.9 / wide), max(1.1, 4.3 / tall)),
            pupil=style.pupil and min(wide, tall) * 0.85,
        )
        if kind == "sparkle":
            glints = (place(SPARK, -0.4, -0.5, 2.8), disc(2, 2.3, 0.7))
            return style._replace(iris="#FFC94A", glints=glints, lid=None)
        lid = (0.08, 0.34) if style.lid else None
        return style._replace(iris="#8FD0FF", glints=_GLINTS, lid=lid)
    return style


def _closed(
    pen: Pen, style: EyeStyle, strokes: list[Path], at: Point, side: int, thin: bool = False
) -> None:
    size = min(1.2, max(0.8, bounds(style.shape)[2] / 4.15))
    strokes = [stretch(stroke, size, size**0.5) for stroke in strokes]
    weight = 1.15 if thin else style.weight
    pen.line(*(place(stretch(s, side), *at) for s in strokes), w=weight, colour=EYE)
    if len(strokes) == 1 and not thin:
        _lashes(pen, style, strokes[0][-1], at, side, 28)


def _lashes(
    pen: Pen, style: EyeStyle, corner: Point, at: Point, side: int, turn: float = 0
) -> None:
    if style.lashes:
        lashes = (stretch(place(lash, *corner, 1, turn), side) for lash in style.lashes)
        pen.line(*(place(lash, *at) for lash in lashes), w=1.15, colour=EYE)


def _open(pen: Pen, style: EyeStyle, expression: Expression, at: Point, side: int) -> None:
    _, top, wide, low = bounds(style.shape)
    squash, (gaze_x, gaze_y) = 1 - expression.blink, expression.gaze
    travel = 0.4 if style.pupil else 1.3  # a white eye stays, and its pupil moves
    x, y = at[0] + gaze_x * travel, at[1] + gaze_y * travel + low * 0.4 * expression.blink

    def put(path: Path, mirror: int = side) -> Path:
        return place(stretch(path, mirror, squash), x, y)

    shape, corner, lid = style.shape, (wide * 0.8, top * 0.55), []
    if style.lid:
        inner, outer = (top + (low - top) * share for share in style.lid)
        shape = [(u, max(v, inner + (outer - inner) * (u / wide + 1) / 2)) for u, v in shape]
        lid = [(-wide - 0.2, inner), (wide + 0.5, outer)]
        corner = lid[1]
        if style.lid_colour:
            pen.flat(put(style.shape), style.lid_colour, 0.5, INK)

    if style.pupil:
        inside = pen.flat(put(shape), WHITE, 1.05, EYE)
        _pupil(pen, style, inside, _aim(style, expression.gaze, (x, y)))
    else:
        inside = pen.flat(put(shape), EYE, 0)
        pen.fill(put(oval(0, low * 0.6, wide * 0.62, low * 0.32)), style.iris, 0.95, 0.5, inside)
        if style.glints:
            sink = max(0, (lid[0][1] + lid[1][1]) / 2 - top - 0.6) * 0.75 if lid else 0
            glints = (put(place(it, gaze_x * 0.3, sink), 1) for it in style.glints)
            pen.paint(pen.mask(*glints), WHITE, clip=inside)
    if lid:
        pen.line(put(lid), w=style.weight * 0.8, colour=EYE)
    _lashes(pen, style, (corner[0], corner[1] * squash), (x, y), side)


def _aim(style: EyeStyle, gaze: Point, centre: Point) -> Point:
    """Return the pupil's position: as far along the gaze as the eye has room for."""
    _, _, wide, low = bounds(style.shape)
    x, y = (
        at + copysign(max(1, reach - style.pupil - 0.3) * min(1, abs(look)), look)
        for at, reach, look in zip(centre, (wide, low), gaze, strict=True)
    )
    return x, y + (low * min(style.lid) * 0.5 if style.lid else 0)


def _pupil(pen: Pen, style: EyeStyle, inside: Patch, at: Point) -> None:
    r, (x, y) = style.pupil, at
    pupil = pen.mask(oval(x, y, r, r * 1.1)).within(inside)
    pen.paint(pupil, EYE)
    if r > 2.4:
        pen.fill(oval(x, y + r * 0.65, r * 0.6, r * 0.3), style.iris, 0.95, 0.4, pupil)
    if style.glints:
        glints = (place(it, x, y, r / 4.2) for it in style.glints)
        pen.paint(pen.mask(*glints), WHITE, clip=pupil)
