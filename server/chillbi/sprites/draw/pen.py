"""A supersampled canvas. Every operation touches only its own bounding box."""

from itertools import pairwise
from math import ceil, dist, hypot
from typing import NamedTuple

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

from chillbi.sprites.draw.geometry import Path, Point, bounds, oval
from chillbi.sprites.draw.materials import Material
from chillbi.sprites.palette import INK

LINE = 1.9  # a body's outline; props take about 1.4

_Pixels = tuple[int, int, int, int]


class Patch(NamedTuple):
    """A mask or a layer, cut down to the part of the canvas that it covers."""

    image: Image.Image
    x: int
    y: int

    @property
    def box(self) -> _Pixels:
        return self.x, self.y, self.x + self.image.width, self.y + self.image.height

    def window(self, box: _Pixels) -> Image.Image:
        if box == self.box:
            return self.image
        return self.image.crop((box[0] - self.x, box[1] - self.y, box[2] - self.x, box[3] - self.y))

    def within(self, other: "Patch") -> "Patch":
        return self._replace(image=ImageChops.darker(self.image, other.window(self.box)))


class Pen:
    """Draws in a 100 x 100 box. Blurred paint on a body needs a `clip`, or it spills over."""

    def __init__(self, px: int, supersample: int | None = None) -> None:
        self.px = px
        self.supersample = supersample or (4 if px <= 112 else 3 if px <= 224 else 2)
        side = px * self.supersample
        self.unit = side / 100
        self.image = Image.new("RGBa", (side, side))  # premultiplied: scales with no conversion

    def finish(self) -> Image.Image:
        # A box filter, because Lanczos rings round the outline.
        return self.image.reduce(self.supersample).convert("RGBA")

    def mask(self, *paths: Path, w: float = 0, filled: bool = True) -> Patch:
        """Return a mask of the paths' inside, of a stroke of width `w` along them, or both."""
        k = self.unit
        left, top, right, bottom = bounds([point for path in paths for point in path])
        pad = ceil(w * k / 2) + 2
        x, y = int(left * k) - pad, int(top * k) - pad
        image = Image.new("L", (ceil(right * k) + pad - x, ceil(bottom * k) + pad - y))
        draw = ImageDraw.Draw(image)
        for path in paths:
            points = [(u * k - x, v * k - y) for u, v in path]
            if filled:
                draw.polygon(points, 255)
            if w:
                _stroke(draw, points + points[:1] if filled else points, max(0.3, w * k / 2 - 0.5))
        return Patch(image, x, y)

    def covers(self, mask: Patch, point: Point) -> bool:
        x, y = int(point[0] * self.unit), int(point[1] * self.unit)
        return mask.window((x, y, x + 1, y + 1)).getbbox() is not None

    def paint(
        self, mask: Patch, colour: str, alpha: float = 1, blur: float = 0, clip: Patch | None = None
    ) -> None:
        if blur:
            mask = _blurred(mask, blur * self.unit, alpha)
        elif alpha < 1:
            mask = mask._replace(image=_faded(mask.image, alpha))
        if clip:
            mask = mask.within(clip)
        # A picture, since Pillow does not premultiply a plain colour where the canvas is clear.
        paint = Image.new("RGBa", mask.image.size, (*ImageColor.getrgb(colour), 255))
        self.image.paste(paint, mask.box, mask.image)

    def fill(
        self, path: Path, colour: str, alpha: float = 1, blur: float = 0, clip: Patch | None = None
    ) -> None:
        self.paint(self.mask(path), colour, alpha, blur, clip)

    def dots(
        self, spots: Path, r: float, colour: str, alpha: float = 1, clip: Patch | None = None
    ) -> None:
        specks = self.mask(*([spot] for spot in spots), w=2 * r, filled=False)
        self.paint(specks, colour, alpha, 0, clip)

    def line(
        self,
        *paths: Path,
        w: float = 1.5,
        colour: str = INK,
        alpha: float = 1,
        clip: Patch | None = None,
    ) -> None:
        self.paint(self.mask(*paths, w=w, filled=False), colour, alpha, 0, clip)

    def glyph(self, *paths: Path, w: float, colour: str, edge: float = 1.4) -> None:
        """Draw a coloured stroke with a dark outline."""
        self.line(*paths, w=w + 2 * edge)
        self.line(*paths, w=w, colour=colour)

    def flat(self, path: Path, colour: str, w: float = 1.4, edge: str = INK) -> Patch:
        """Draw an outlined shape in one colour, and return the mask of its inside."""
        if w:
            self.paint(self.mask(path, w=2 * w), edge)
        inside = self.mask(path)
        self.paint(inside, colour)
        return inside

    def shade(
        self, mask: Patch, dx: float, dy: float, colour: str, alpha: float, blur: float
    ) -> None:
        """Paint the crescent left uncovered when the mask slides by (dx, dy)."""
        slid = Patch(mask.image, mask.x + round(dx * self.unit), mask.y + round(dy * self.unit))
        covered = _blurred(slid, blur * self.unit, alpha).window(mask.box)
        crescent = ImageChops.subtract(_faded(mask.image, alpha), covered)
        self.paint(mask._replace(image=crescent), colour)

    def part(self, path: Path, material: Material, w: float = 1.4) -> Patch:
        """Draw an outlined shape with light and shadow, and return the mask of its inside."""
        inside = self.flat(path, material.base, w)
        left, top, right, bottom = bounds(path)
        wide, tall = right - left, bottom - top
        size = min(wide, tall)
        light = oval(left + wide * 0.38, top + tall * 0.28, wide * 0.3, tall * 0.26)
        self.fill(light, material.light, 0.9, size * 0.13, inside)
        self.shade(inside, -size * 0.08, -size * 0.13, material.shade, 0.95, size * 0.095)
        if size > 25:
            self.shade(inside, -1.7, -0.9, material.light, 0.7, 0.55)
        return inside


def _stroke(draw: ImageDraw.ImageDraw, points: Path, r: float) -> None:
    """Draw a strip for each segment and a disc for each joint, since Pillow's wide lines crack."""
    points = _thinned(points, min(4, r))
    for (x, y), (u, v) in pairwise(points):
        if (length := hypot(u - x, v - y)) > 1:
            dx, dy = (v - y) * r / length, (x - u) * r / length
            draw.polygon((x + dx, y + dy, u + dx, v + dy, u - dx, v - dy, x - dx, y - dy), 255)
    if r > 3:
        r -= 0.5  # or a disc's rounding leaves bumps on the strips
    for x, y in points:
        draw.ellipse((x - r, y - r, x + r, y + r), 255)


def _thinned(points: Path, gap: float) -> Path:
    """Drop the points that are closer than `gap` to the one before."""
    kept = points[:1]
    for point in points[1:-1]:
        if dist(point, kept[-1]) >= gap:
            kept.append(point)
    return kept + points[1:][-1:]


def _faded(mask: Image.Image, alpha: float) -> Image.Image:
    return Image.blend(Image.new("L", mask.size), mask, alpha)


def _blurred(mask: Patch, radius: float, alpha: float) -> Patch:
    """Blur the mask at a fraction of its size, which looks the same and costs far less."""
    step, pad = max(1, int(radius / 2)), ceil(radius * 2.5)
    left, top, right, bottom = mask.box
    small = mask.window((left - pad, top - pad, right + pad, bottom + pad)).reduce(step)
    small = _faded(small.filter(ImageFilter.GaussianBlur(radius / step)), alpha)
    full = small.resize((small.width * step, small.height * step), Image.Resampling.BILINEAR)
    return Patch(full, left - pad, top - pad)
