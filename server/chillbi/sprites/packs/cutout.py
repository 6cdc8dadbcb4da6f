"""Removes the background of a picture that has no transparency."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

_LIKE = [255] * 24 + [0] * 232  # by distance from the backdrop's colour, allowing for JPEG's noise
_OUTSIDE = 128
_SMOOTH_FROM = 200  # px; smaller art has no blended edge to trim


def cut_out(image: Image.Image) -> Image.Image:
    """Make a plain backdrop transparent, or else round the picture's corners."""
    if any(image.getchannel("A").histogram()[:128]):
        return image
    shaped = image.copy()
    shaped.putalpha(_subject_mask(image) or _rounded_mask(image.size))
    return shaped


def _subject_mask(image: Image.Image) -> Image.Image | None:
    width, height = image.size
    backdrop = image.crop((0, 0, 1, 1)).resize(image.size)
    red, green, blue, _ = ImageChops.difference(image, backdrop).split()
    like = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(_LIKE)
    # The bottom edge is left out, since a head-and-shoulders picture touches it.
    edges = ((0, 0, width, 1), (0, 0, 1, height), (width - 1, 0, width, height))
    if sum(like.crop(edge).histogram()[255] for edge in edges) < 0.85 * (width + 2 * height):
        return None
    # Only what joins the border goes, so that a white belly stays.
    flooded = ImageOps.expand(like, 1, 255)
    ImageDraw.floodfill(flooded, (0, 0), _OUTSIDE)
    subject = ImageOps.crop(flooded, 1).point(lambda value: 255 * (value != _OUTSIDE))
    if max(image.size) >= _SMOOTH_FROM:
        subject = subject.filter(ImageFilter.MinFilter(3)).filter(ImageFilter.BoxBlur(0.5))
    return subject if subject.histogram()[255] > 0.02 * width * height else None


def _rounded_mask(size: tuple[int, int]) -> Image.Image:
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *size), min(size) // 5, 255)
    return mask
