"""Paths: lists of points, written as text such as "0 0, 10 5". Angles are clockwise degrees."""

import random
from itertools import pairwise
from math import cos, dist, radians, sin

Point = tuple[float, float]
Path = list[Point]
Box = tuple[float, float, float, float]  # left, top, right, bottom

FLOOR = 88  # where a body ends; its feet reach a little lower


def pts(text: str) -> Path:
    return [(float(x), float(y)) for x, y in map(str.split, text.split(","))]


def place(path: Path, x: float, y: float, scale: float = 1, turn: float = 0) -> Path:
    """Scale and turn a path about the origin, then move it."""
    c, s = cos(radians(turn)) * scale, sin(radians(turn)) * scale
    return [(x + u * c - v * s, y + u * s + v * c) for u, v in path]


def stretch(path: Path, wide: float, tall: float = 1) -> Path:
    return [(x * wide, y * tall) for x, y in path]


def mirror(path: Path) -> Path:
    """Return the same path on the other side of the box."""
    return [(100 - x, y) for x, y in path]


def polar(x: float, y: float, r: float, turn: float) -> Point:
    """Return the point `r` away from (x, y), `turn` degrees from straight up."""
    return x + r * sin(radians(turn)), y - r * cos(radians(turn))


def mix(a: Point, b: Point, t: float) -> Point:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t


def bounds(path: Path) -> Box:
    xs, ys = zip(*path, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> Path:
    """Return part of an ellipse. 0 degrees is to the right, and 90 is below."""
    steps = max(4, round(abs(end - start) / (6 if max(rx, ry) > 8 else 15)))
    angles = (radians(start + (end - start) * i / steps) for i in range(steps + 1))
    return [(x + rx * cos(a), y + ry * sin(a)) for a in angles]


def oval(x: float, y: float, rx: float, ry: float, turn: float = 0) -> Path:
    return place(arc(0, 0, rx, ry, 0, 360), x, y, 1, turn)


def disc(x: float, y: float, r: float) -> Path:
    return arc(x, y, r, r, 0, 360)


def _smooth(path: Path, closed: bool) -> Path:
    """Cut corners by Chaikin's method. Points close together make a tight corner."""
    for _ in range(3):
        sides = pairwise(path + path[:1] if closed else path)
        cut = [mix(a, b, t) for a, b in sides for t in (0.25, 0.75)]
        path = cut if closed else [path[0], *cut, path[-1]]
    return path


def blob(text: str) -> Path:
    return _smooth(pts(text), closed=True)


def curve(text: str) -> Path:
    return _smooth(pts(text), closed=False)


def rounded(radius: float, corners: str | Path) -> Path:
    """Return a polygon with rounded corners."""
    ring = pts(corners) if isinstance(corners, str) else corners
    out: Path = []
    for a, b, c in zip(ring[-1:] + ring, ring, ring[1:] + ring[:1], strict=False):
        p, q = (mix(b, end, min(0.5, radius / dist(b, end))) for end in (a, c))
        out += [mix(mix(p, b, n / 8), mix(b, q, n / 8), n / 8) for n in range(9)]
    return out


def slab(x: float, y: float, width: float, height: float, radius: float, turn: float = 0) -> Path:
    """Return a rounded rectangle centred on (x, y)."""
    corners = stretch(pts("-1 -1, 1 -1, 1 1, -1 1"), width / 2, height / 2)
    return place(rounded(radius, corners), x, y, 1, turn)


def flower(x: float, y: float, r: float, petals: int, depth: float, turn: float = 0) -> Path:
    def reach(angle: int) -> float:
        return r * (1 - depth + depth * float(abs(cos(radians(angle) * petals / 2)) ** 0.9))

    return [polar(x, y, reach(a), a + turn) for a in range(0, 360, 3)]


def star(x: float, y: float, r: float, turn: float = 0, waist: float = 0.56) -> Path:
    tips = [polar(x, y, r * (waist if i % 2 else 1), turn + i * 36) for i in range(10)]
    return rounded(r * 0.19, tips)


def scatter(seed: int, box: Box, gap: float, tries: int = 250) -> Path:
    """Return evenly but irregularly spread points, the same for the same seed."""
    rng = random.Random(seed)
    out: Path = []
    for _ in range(tries):
        spot = rng.uniform(box[0], box[2]), rng.uniform(box[1], box[3])
        if all(dist(spot, other) > gap for other in out):
            out.append(spot)
    return out


# About two units across, centred on the origin, ready to `place`.
HEART = blob("0 -.5, 0 -.5, .3 -1, 1 -.9, 1.15 0, .2 .85, 0 1, -.2 .85, -1.15 0, -1 -.9, -.3 -1")
DROP = blob("0 -1.5, 0 -1.5, .5 -.6, 1.1 .3, .55 1.1, -.55 1.1, -1.1 .3, -.5 -.6")
SPARK = rounded(0.2, "0 -1.3, .32 -.32, 1.1 0, .32 .32, 0 1.3, -.32 .32, -1.1 0, -.32 -.32")
CLOUD = stretch(flower(0, 0, 1, 7, 0.18), 1, 0.66)
TICK = pts("-1 .05, -.3 .75, 1 -.7")
CROSS = (pts("-1 -1, 1 1"), pts("1 -1, -1 1"))
# From its root at the origin to its tip one unit to the right.
BLADE = blob("0 0, 0 0, .2 -.36, .65 -.34, 1 0, 1 0, .65 .3, .2 .32")
