"""The card that the pet stands in where it does not float: a rice cake on a plate."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from chillbi.sprites.palette import CHOSEN, HOVER, INK, PAPER, SILHOUETTE, WELL, WHITE
from chillbi.window.paint.sheet import EDGE, Sheet

RADIUS = 20
MIN_WIDTH = 264  # the bubble, the badges and the toolbar dock to it, and are as wide
_OVERSAMPLING = 3


def card_size(px: int, scale: float) -> tuple[int, int]:
    return max(round(px * 1.6), round(MIN_WIDTH * scale)), round(px * 1.3)


@lru_cache(maxsize=1)
def card_ground(px: int, scale: float, style: str, alpha: str) -> Image.Image:
    """For a sprite's square that is centred, with its bottom 6 % of `px` above the card's."""
    size = card_size(px, scale)
    width, height, unit = size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING, px * _OVERSAMPLING
    fade = Image.linear_gradient("L").resize((width, height))
    ground = Image.new("RGB", fade.size, CHOSEN)
    ground.paste(HOVER, mask=fade)
    pen, middle, feet = ImageDraw.Draw(ground), width / 2, height - 0.125 * unit

    def oval(y: float, across: float, down: float, fill: str) -> None:
        across, down = across * unit, down * unit
        pen.ellipse((middle - across, y - down, middle + across, y + down), fill)

    oval(feet - 0.42 * unit, 0.62, 0.62, "#FFF3EC")
    pen.rectangle((0, feet - 0.15 * unit, width, height), WELL)
    oval(feet + 0.005 * unit, 0.55, 0.085, SILHOUETTE)
    oval(feet - 0.015 * unit, 0.55, 0.085, WHITE)
    oval(feet - 0.015 * unit, 0.44, 0.055, PAPER)
    return ground.reduce(_OVERSAMPLING).convert("RGBA")


def clip_to_card(image: Image.Image, scale: float, style: str, alpha: str) -> Image.Image:
    """With the card's corners and outline. An ordinary window has a frame of its own."""
    if style == "managed":
        return image
    inside, outside = _masks(image.size, scale, alpha != "none")
    card = Image.new("RGBA", image.size, INK)
    card.paste(image, mask=ImageChops.darker(inside, image.getchannel("A")))
    card.putalpha(outside)
    return card


@lru_cache(maxsize=1)
def _masks(size: tuple[int, int], scale: float, rounded: bool) -> tuple[Image.Image, Image.Image]:
    sheet = Sheet((size[0] / scale, size[1] / scale), scale, rounded, None)
    box = (0, 0, sheet.width, sheet.height)
    sheet.box(box, RADIUS if rounded else 0, "#FFFFFF", "#000000", EDGE)
    return sheet.image.getchannel("R"), sheet.image.getchannel("A")
