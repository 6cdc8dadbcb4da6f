"""Feet, arms behind the body, and paws in front of it."""

from math import atan2, degrees, dist

from chillbi.sprites.draw.character import Body
from chillbi.sprites.draw.geometry import FLOOR, Path, Point, arc, oval, place, pts, stretch
from chillbi.sprites.draw.look import Arm, Look, Wearer
from chillbi.sprites.draw.pen import LINE, Pen

# Root and tip of the right one: from the shoulder for arms and waves, from the face for paws.
_ARMS = {"rest": pts("-4 3.5, 3.2 7.5"), "out": pts("-3 5, 6 1"), "up": pts("-5 3, 5.5 -9")}
_WAVES = {"wave_in": pts("-2 3, 1 -14"), "wave_out": pts("-2 3, 8 -10")}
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
    """Their outline stays open at the root, so that they grow out of the dough."""
    for side, shoulder, arm in _arms(body, look):
        if arm in _PAWS:
            root, tip = place(stretch(_PAWS[arm], side), at.x, at.y)
        elif arm in _WAVES:
            root, tip = place(stretch(_WAVES[arm], side), shoulder, body.face[1])
        else:
            continue
        r = 3.4 if arm in _PAWS else 5
        limb = _limb(root, tip, r)
        inside = pen.mask(limb)
        reach = pen.mask([root, tip], w=r * 3, filled=False)
        pen.paint(reach, at.skin.base, clip=inside)
        pen.fill(oval(tip[0] + 1, tip[1] + r, r * 1.3, r * 0.6), at.skin.shade, 0.7, 1.1, inside)
        pen.line(limb, w=1.6 if arm in _PAWS else LINE)


def paw(pen: Pen, at: Wearer, x: float, y: float, turn: float = 0) -> None:
    """A paw seen end on, gripping a prop."""
    pen.part(oval(x, y, 4.3, 3.6, turn), at.skin, 1.5)
