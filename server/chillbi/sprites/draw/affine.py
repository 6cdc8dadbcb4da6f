"""Affine transforms of the plane. `a.then(b)` applies `a` first."""

from math import cos, radians, sin
from typing import NamedTuple

from chillbi.sprites.draw.geometry import Path, Point


class Affine(NamedTuple):
    """The transform x' = a x + b y + c, y' = d x + e y + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 0
    e: float = 1
    f: float = 0

    def of(self, path: Path) -> Path:
        a, b, c, d, e, f = self
        return [(a * x + b * y + c, d * x + e * y + f) for x, y in path]

    def then(self, other: "Affine") -> "Affine":
        (a, b, c, d, e, f), (g, h, i, j, k, m) = other, self
        return Affine(
            a * g + b * j, a * h + b * k, a * i + b * m + c,
            d * g + e * j, d * h + e * k, d * i + e * m + f,
        )  # fmt: skip

    def moved(self, x: float, y: float) -> "Affine":
        a, b, c, d, e, f = self
        return Affine(a, b, c + x, d, e, f + y)

    def scaled(self, wide: float, tall: float, about: Point) -> "Affine":
        x, y = about
        return self.then(Affine(wide, 0, x - wide * x, 0, tall, y - tall * y))

    def turned(self, degrees: float, about: Point) -> "Affine":
        if not degrees:
            return self
        (x, y), c, s = about, cos(radians(degrees)), sin(radians(degrees))
        return self.then(Affine(c, -s, x - c * x + s * y, s, c, y - s * x - c * y))

    def inverse(self) -> "Affine":
        a, b, c, d, e, f = self
        det = a * e - b * d
        return Affine(*(v / det for v in (e, -b, b * f - e * c, -d, a, d * c - a * f)))
