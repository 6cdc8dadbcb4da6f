"""Prepares images for windows in which a pixel is either opaque or clear."""

from PIL import Image, ImageChops, ImageOps

from chillbi.sprites.palette import INK

_HARD = [0] * 128 + [255] * 128


def hard_alpha(image: Image.Image, mode: str | None = None) -> Image.Image:
    """Return a mask of the pixels that are at least half opaque."""
    return image.getchannel(3).point(_HARD, mode)


def one_bit(image: Image.Image) -> Image.Image:
    """Return a copy with hard alpha, edged in the outline's colour so that no pale fringe shows."""
    alpha = hard_alpha(image)
    padded, core = ImageOps.expand(alpha, 1), alpha
    for x, y in ((0, 1), (2, 1), (1, 0), (1, 2)):
        core = ImageChops.darker(core, padded.crop((x, y, x + image.width, y + image.height)))
    inked = Image.new("RGBA", image.size, INK)
    inked.paste(image, mask=core)
    inked.putalpha(alpha)
    return inked


def on_ink(image: Image.Image) -> Image.Image:
    """Return an RGB copy on a background of the outline's colour, against which no fringe shows."""
    flat = Image.new("RGB", image.size, INK)
    flat.paste(image, mask=image)
    return flat
