"""Feet, arms behind the body, and paws in front of it."""

from math import atan2, degrees, dist

from chillbi.sprites.draw.character import Body
from chillbi.sprites.draw.geometry import FLOOR, Path, Point, arc, disc, oval, place, pts, stretch
from chillbi.sprites.draw.look import Arm, Look, Wearer
from chillbi.sprites.draw.pen import LINE, Pen
from chillbi.sprites.palette import BLUSH

# Root and tip of the right one: from the shoulder for arms, from the face for paws.
_ARMS = {
    "rest": pts("-4 3.5, 3.2 7.5"),
    "out": pts("-3 5, 6 1"),
    "up": pts("-5 3, 5.5 -9"),
    "wave_in": pts("-5 3, 1 -15"),
    "wave_out": pts("-5 3, 8 -10"),
}
_PAWS = {
    "hug": pts("12.5 15.5, 9 16.5"),
    "chin": pts("10 16, 7.5 12"),
    "cheek": pts("21 13, 18.5 10"),
}
_TUCKED: dict[Arm, Arm] = {"rest": "hug", "out": "hug", "up": "cheek"}

# How far below the floor the left and the right foot are, and how much they point down.
_FEET = {
    "stand": ((0.6, 8), (0.6, 8)),
    "dangle": ((2.5, 62), (2.5, 62)),
    "step_left": ((-1.5, -30), (1, 8)),
    "step_right": ((1, 8), (-1.5, -30)),
}


def _arms(body: Body, look: Look) -> list[tuple[int, float, Arm]]:
    arms = [_TUCKED.get(arm, arm) if body.tucked else arm for arm in look.arms]
    return list(zip((-1, 1), body.shoulders, arms, strict=True))


def _limb(root: Point, tip: Point, r: float) -> Path:
    """Round at the tip, open at the root."""
    turn = degrees(atan2(tip[1] - root[1], tip[0] - root[0]))
    shape = [(0, -r * 1.1), *arc(dist(root, tip), 0, r, r, -90, 90), (0, r * 1.1)]
    return place(shape, *root, 1, turn)


def back_limbs(pen: Pen, body: Body, look: Look) -> None:
    skin, (x, y) = body.skin or body.material, body.face
    for side, (drop, turn) in zip((-1, 1), _FEET[look.feet], strict=True):
        pen.part(oval(x + side * 12, FLOOR + drop, 6, 4.4, side * turn), skin, LINE)
    for side, shoulder, arm in _arms(body, look):
        if arm in _ARMS:
            root, tip = place(stretch(_ARMS[arm], side), shoulder, y)
            pen.part(_limb(root, tip, 4.2), skin, LINE)


def front_limbs(pen: Pen, body: Body, look: Look, at: Wearer) -> None:
    for side, shoulder, arm in _arms(body, look):
        if arm in _PAWS:
            _front_paw(pen, at, *place(stretch(_PAWS[arm], side), at.x, at.y))
        elif arm.startswith("wave"):  # the palm comes forward, so that no body can hide it
            x, y = place(stretch(_ARMS[arm], side), shoulder, body.face[1])[1]
            pen.part(disc(x, y, 5.4), at.skin, 1.7)
            pen.fill(oval(x, y + 1.3, 2.2, 1.8), BLUSH)
            pen.dots(place(pts("-2.7 -1.4, 0 -2.6, 2.7 -1.4"), x, y), 0.9, BLUSH)


def _front_paw(pen: Pen, at: Wearer, root: Point, tip: Point) -> None:
    """Its outline stays open at the root, so that it grows out of the dough."""
    limb = _limb(root, tip, 3.4)
    inside = pen.mask(limb)
    pen.fill(disc(*tip, 4.6), at.skin.base, 1, 0.9, inside)
    pen.fill(oval(tip[0] + 1, tip[1] + 3.4, 4.4, 2), at.skin.shade, 0.7, 1.1, inside)
    pen.line(limb, w=1.6)


def paw(pen: Pen, at: Wearer, x: float, y: float, turn: float = 0) -> None:
    """A paw seen end on, gripping a prop."""
    pen.part(oval(x, y, 4.3, 3.6, turn), at.skin, 1.5)
