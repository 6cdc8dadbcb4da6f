"""Draws a soft shadow behind a picture."""

from functools import lru_cache

from PIL import Image, ImageFilter

COLOUR = (40, 20, 16, 0)
OPACITY = 0.34  # under a half, so that a click on the shadow reaches the window below
_SHRINK = 3  # a blur has no detail to lose, so it is made this much smaller


def with_shadow(image: Image.Image, depth: float) -> tuple[Image.Image, int]:
    """Return the picture over its shadow, and the pixels that this adds on each side."""
    margin = round(3.2 * depth)
    outline = Image.new("L", (image.width + 2 * margin, image.height + 2 * margin))
    outline.paste(image.getchannel("A"), (margin, margin + round(0.6 * depth)))
    small = outline.reduce(_SHRINK)
    shadowed = Image.new("RGBA", outline.size, COLOUR)
    shadowed.putalpha(_blurred(small.tobytes(), outline.size, depth))
    shadowed.alpha_composite(image, (margin, margin))
    return shadowed, margin


@lru_cache(maxsize=2)  # a panel keeps its outline from one redraw to the next
def _blurred(small: bytes, size: tuple[int, int], depth: float) -> Image.Image:
    width, height = (-(-side // _SHRINK) for side in size)
    blur = Image.frombytes("L", (width, height), small).filter(
        ImageFilter.GaussianBlur(depth / _SHRINK)
    )
    faint = blur.point([round(level * OPACITY) for level in range(256)])
    covered = (0, 0, size[0] / _SHRINK, size[1] / _SHRINK)
    return faint.resize(size, Image.Resampling.BILINEAR, covered)


def release() -> None:
    _blurred.cache_clear()
