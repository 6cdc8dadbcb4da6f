"""Contact sheets, with the hard edges of a shaped window, on a light and a dark desktop."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from chillbi.build.icons import ICONS
from chillbi.sprites import cast, stock
from chillbi.sprites.builtin import BuiltinSprites
from chillbi.sprites.draw.toppings import TOPPINGS
from chillbi.sprites.edges import one_bit
from chillbi.sprites.palette import MUTED
from chillbi.sprites.source import POSES

_DESKTOPS = (("#EEF5F4", MUTED), ("#20222E", "#A9ACC4"))  # ground and label
_LABEL = 20
_MIXES = (
    ("honey_glaze", "spicy_sauce", "jocheong_drip"),
    ("kinako_dust", "matcha_powder", "red_bean_bits"),
    ("jocheong_drip", "condensed_milk", "rainbow_sprinkles"),
    ("sugar_beads", "flower_petals", "resin_stars"),
)

_Cells = dict[str, Image.Image]


def write(folder: Path, px: int) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    written = 0
    for name, columns, cells in _subjects(px):
        _sheet(cells, columns).save(folder / f"{name}.png")
        written += 1
    return written


def _subjects(px: int) -> Iterator[tuple[str, int, _Cells]]:
    yield "cast", 10, {name: stock.portrait(name, px) for name in cast.IDS}
    yield "boss", 5, {f"alert {level}": stock.boss(level, px) for level in stock.BOSS_LEVELS}
    yield "icons", 11, {name.removeprefix("topping_"): stock.icon(name, 96) for name in ICONS}
    for name in cast.IDS:
        sprites = BuiltinSprites(name)
        yield f"poses-{name}", 8, {pose: sprites.still(pose, px) for pose in POSES}
        dressed = {topping: sprites.still("calm", px, [topping]) for topping in TOPPINGS}
        mixed = {f"mix {i}": sprites.still("calm", px, mix) for i, mix in enumerate(_MIXES, 1)}
        yield f"toppings-{name}", 8, dressed | mixed


def _sheet(cells: _Cells, columns: int) -> Image.Image:
    px = next(iter(cells.values())).width
    half = -(-len(cells) // columns) * (px + _LABEL)
    sheet = Image.new("RGB", (columns * px, half * 2))
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(11)
    for top, (ground, ink) in zip((0, half), _DESKTOPS, strict=True):
        sheet.paste(ground, (0, top, sheet.width, top + half))
        for i, (label, image) in enumerate(cells.items()):
            x, y = i % columns * px, top + i // columns * (px + _LABEL)
            hard = one_bit(image)
            sheet.paste(hard, (x, y), hard)
            draw.text((x + px / 2, y + px + 6), label, ink, font, "mm")
    return sheet
