"""Colour filters that show a mood on a pack's picture, whose face cannot change."""

from typing import NamedTuple

from PIL import Image, ImageEnhance


class _Filter(NamedTuple):
    brightness: float
    saturation: float
    tint: str = "#000000"
    strength: float = 0


_FILTERS = {
    "happy": _Filter(1.03, 1.12),
    "joyful": _Filter(1.07, 1.25, "#FFE27A", 0.07),
    "surprised": _Filter(1.12, 0.85, "#FFFFFF", 0.06),
    "panting": _Filter(1, 1.1, "#FF5A4A", 0.14),
    "drowsy": _Filter(0.92, 0.7),
    "lonely": _Filter(0.95, 0.55, "#6C8CE0", 0.14),
    "stressed": _Filter(0.96, 1.15, "#F03A3A", 0.14),
    "asleep": _Filter(0.92, 0.8, "#5A63C0", 0.1),
    "failed": _Filter(0.9, 0.45, "#8A7FD0", 0.1),
}


def filtered(image: Image.Image, pose: str) -> Image.Image:
    if (mood := _FILTERS.get(pose)) is None:
        return image
    colours = ImageEnhance.Color(image.convert("RGB")).enhance(mood.saturation)
    colours = ImageEnhance.Brightness(colours).enhance(mood.brightness)
    colours = Image.blend(colours, Image.new("RGB", image.size, mood.tint), mood.strength)
    colours.putalpha(image.getchannel("A"))
    return colours
