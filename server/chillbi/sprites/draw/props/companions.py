"""The subagents: little rice balls that stand on one another beside the pet."""

from math import sin, tau

from chillbi.sprites.draw.geometry import arc, oval, place, pts
from chillbi.sprites.draw.look import Item, Wearer
from chillbi.sprites.draw.materials import CRUMB, GRAPE, PINK
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.draw.timeline import Effect
from chillbi.sprites.palette import BLUSH, EYE, WHITE

_X, _GAP = -3, 14.5


def _ball(pen: Pen, at: Wearer) -> None:
    dough = (GRAPE, CRUMB, PINK)[at.beat]
    for side in (-1, 1):
        pen.part(oval(50 + side * 9, 86 - at.beat * 1.5, 2.6, 2.1, -side * 30), dough, 1.2)
        if not at.beat:
            pen.part(oval(50 + side * 4, 91.5, 2.8, 2), dough, 1.2)
    pen.part(oval(50, 84, 9, 7.8), dough, 1.5)
    pen.dots(place(pts("-5 2.6, 6.4 2.6"), 50, 84), 1.5, BLUSH, 0.75)
    pen.dots(place(pts("-2.6 0, 4 0"), 50, 84), 1.35, EYE)
    pen.dots(place(pts("-3 -.5, 3.6 -.5"), 50, 84), 0.5, WHITE)
    pen.line(arc(50.7, 85.4, 1.2, 1.1, 10, 170), w=0.8, colour=EYE)


def companions(count: int) -> Effect:
    """Return the swaying stack, by the share of a round. Higher ones sway later and further."""

    def effect(share: float) -> list[Item]:
        swings = (sin(tau * (share - 0.1 * level)) for level in range(count))
        return [
            Item(_ball, _X - 50 + level * swing, -level * _GAP, swing * (4 + 2 * level))._replace(
                beat=level, tag=level, pivot=(50, 92)
            )
            for level, swing in enumerate(swings)
        ]

    return effect
