"""Parts that are drawn once and then only moved. Their pixels are premultiplied."""

from collections.abc import Callable, Hashable, Sequence
from math import ceil, floor

from PIL import Image

from chillbi.sprites.draw.affine import Affine
from chillbi.sprites.draw.geometry import Box, Point, bounds
from chillbi.sprites.draw.pen import Patch, Pen

_SHARP_ENOUGH = 240  # px; a larger figure needs no finer layers than its own pixels
_CHEAP_AREA = 130_000  # pixels that can be filtered in any frame, where layers are no finer
_KEPT_SQUARES = 7  # the cache's bound, as an area


class Layers:
    """Layers are `fineness` times as fine as the picture, so that turning them does not blur."""

    def __init__(self, px: int, supersample: int | None = None) -> None:
        self.fineness = 2 if px <= _SHARP_ENOUGH else 1
        self.side = px * self.fineness
        self.unit = self.side / 100
        self._supersample = max(2, (supersample or 0) // self.fineness)
        self._cache: dict[Hashable, Patch] = {}  # the least recently used first
        self._area = 0

    def __contains__(self, key: Hashable) -> bool:
        return key in self._cache

    def pen(self) -> Pen:
        return Pen(self.side, self._supersample)

    def draw(self, draw: Callable[[Pen], object]) -> Patch:
        pen, k = self.pen(), self._supersample
        draw(pen)
        middle = self.side * k // 2  # where an empty layer widens no stack
        left, top, right, bottom = pen.image.getbbox() or (middle,) * 4
        x, y = left // k - 1, top // k - 1  # a clear rim, for the filter to fade into
        box = x * k, y * k, (right // k + 2) * k, (bottom // k + 2) * k
        return Patch(pen.image.crop(box).reduce(k), x, y)

    def get(self, key: Hashable, draw: Callable[[Pen], object]) -> Patch:
        return self.keep(key, lambda: self.draw(draw))

    def keep(self, key: Hashable, make: Callable[[], Patch]) -> Patch:
        if (layer := self._cache.pop(key, None)) is None:
            layer = make()
            self._area += _area(layer)
            self.trim(_KEPT_SQUARES)
        self._cache[key] = layer
        return layer

    def trim(self, squares: float) -> None:
        """Keep the most recently used layers, up to that area."""
        while self._cache and self._area > squares * self.side**2:
            self._area -= _area(self._cache.pop(next(iter(self._cache))))

    def box(self, layer: Patch) -> Box:
        left, top, right, bottom = (edge / self.unit for edge in layer.box)
        return left, top, right, bottom

    def middle(self, layer: Patch) -> Point:
        left, top, right, bottom = self.box(layer)
        return (left + right) / 2, (top + bottom) / 2

    def placed(self, layer: Patch, where: Affine, alpha: float = 1, *, fine: bool = False) -> Patch:
        """Transform a layer. Without `fine` it is six times as quick, but a little ragged."""
        a, b, c, d, e, f = where
        where = Affine(a, b, c * self.unit, d, e, f * self.unit)
        if (a, b, d, e) == (1, 0, 0, 1):
            layer = Patch(layer.image, layer.x + round(where.c), layer.y + round(where.f))
        else:
            x, y, u, v = layer.box
            left, top, right, bottom = bounds(where.of([(x, y), (u, y), (x, v), (u, v)]))
            left, top = floor(left), floor(top)
            size = max(1, ceil(right) - left), max(1, ceil(bottom) - top)
            back = where.moved(-left, -top).inverse().moved(-x, -y)
            fine = fine or (self.fineness == 1 and size[0] * size[1] <= _CHEAP_AREA)
            method = Image.Resampling.BILINEAR if fine else Image.Resampling.NEAREST
            image = layer.image.transform(size, Image.Transform.AFFINE, back, method)
            layer = Patch(image, left, top)
        if alpha < 1:
            clear = Image.new("RGBa", layer.image.size)
            layer = layer._replace(image=Image.blend(clear, layer.image, alpha))
        return layer


def stacked(layers: Sequence[Patch], box: tuple[int, int, int, int] | None = None) -> Patch:
    """Return the layers as one, the first at the back. It covers `box`, or else all of them."""
    if box is None:
        lefts, tops, rights, bottoms = zip(*(layer.box for layer in layers), strict=True)
        box = min(lefts), min(tops), max(rights), max(bottoms)
    left, top, right, bottom = box
    image = Image.new("RGBa", (right - left, bottom - top))
    for depth, layer in enumerate(layers):
        image.paste(layer.image, (layer.x - left, layer.y - top), layer.image if depth else None)
    return Patch(image, left, top)


def _area(layer: Patch) -> int:
    return layer.image.width * layer.image.height
