"""Squashes, leans and lifts a drawn figure, and keeps the result inside the canvas."""

from typing import NamedTuple

from PIL import Image

from chillbi.sprites.draw.geometry import Path, Point, bounds, place, stretch
from chillbi.sprites.draw.look import Look
from chillbi.sprites.draw.pen import Pen

_SOLE = 94  # the pivot's height
_MARGIN = 2.5


class Placement(NamedTuple):
    """An affine map, as the images of the origin and of a unit step along each axis."""

    origin: Point
    across: Point
    down: Point

    def of(self, point: Point) -> Point:
        (x, y), (a, c), (b, d) = self
        return x + a * point[0] + b * point[1], y + c * point[0] + d * point[1]

    def apply(self, pen: Pen) -> None:
        (x, y), (a, c), (b, d) = self
        x, y, det = x * pen.unit, y * pen.unit, a * d - b * c
        inverse = [v / det for v in (d, -b, b * y - d * x, -c, a, c * x - a * y)]
        # Nearest-neighbour is enough on a supersampled canvas.
        pen.image = pen.image.transform(pen.image.size, Image.Transform.AFFINE, inverse)


def placement(pen: Pen, look: Look) -> Placement:
    """Where the figure on `pen` goes. One too big for the pose gives way instead of clipping."""

    def posed(path: Path) -> Path:
        squashed = stretch(place(path, -50, -_SOLE), look.squash**-0.4, look.squash)
        return place(squashed, 0, -look.hop, 1, look.lean)

    left, top, right, bottom = bounds(posed(_rim(pen)))
    room = 50 - _MARGIN - look.inset - look.cut / 2
    wide = min(1, 2 * room / (right - left))
    x = 50 + max(0, -room - left * wide) - max(0, right * wide - room)
    y = min(_SOLE, 100 - _MARGIN - bottom)
    tall = min(wide**0.5, (y - _MARGIN) / -top)
    origin, *steps = place(stretch(posed([(0, 0), (1, 0), (0, 1)]), wide, tall), x, y)
    return Placement(origin, *place(steps, -origin[0], -origin[1]))


def _rim(pen: Pen) -> Path:
    """The leftmost and rightmost drawn point at each height."""
    alpha = pen.image.resize((100, 100), Image.Resampling.NEAREST).tobytes()[3::4]
    rows = ((y, alpha[y * 100 : y * 100 + 100]) for y in range(100))
    return [
        (x, y + 0.5) for y, row in rows if 255 in row for x in (row.index(255), row.rindex(255) + 1)
    ]
