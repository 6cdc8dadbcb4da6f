"""Packs made on the spot. Each cell of a sheet is a slab in a colour that tells its number."""

import json
import zipfile
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw


def colour_of(row, column):
    return 20 + 20 * row, 30 + 28 * column, 131, 255


def cell_of(colour):
    """The row and column that a pixel came from, or None."""
    red, green, blue = colour[:3]
    row, column = round((red - 20) / 20), round((green - 30) / 28)
    near = all(
        abs(a - b) <= 4
        for a, b in zip(colour_of(row, column), (red, green, blue, 255), strict=True)
    )
    return (row, column) if near else None


def cell_shown(image):
    return cell_of(image.getpixel((image.width // 2, image.height * 6 // 10)))


@cache
def sheet(rows=9, cell=(192, 208), columns=8, kind="WEBP", blank=()):
    width, height = cell
    image = Image.new("RGBA", (columns * width, rows * height))
    draw = ImageDraw.Draw(image)
    for row in range(rows):
        for column in range(columns):
            if (row, column) not in blank and row not in blank:
                x, y = column * width, row * height
                box = (x + width // 6, y + height // 6, x + width * 5 // 6, y + height * 19 // 20)
                draw.rectangle(box, colour_of(row, column))
    return encoded(image, kind, lossless=True, method=0, quality=0)


def small_sheet(**options):
    return sheet(cell=(96, 104), **options)


def encoded(image, kind="PNG", **options):
    data = BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def picture(colour="#E08030", ground=(0, 0, 0, 0), size=240):
    image = Image.new("RGBA", (size, size), ground)
    ImageDraw.Draw(image).ellipse((size // 8, size // 8, size * 7 // 8, size * 7 // 8), colour)
    return image


def manifest(**fields):
    return json.dumps(fields, ensure_ascii=False).encode()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def pack(folder, art=None, **fields):
    return write(folder, {"pet.json": manifest(**fields), "spritesheet.webp": art or small_sheet()})


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def _folder(files):
    return lambda place: write(place / "cat", files())


def _named(art, **fields):
    return lambda place: pack(place / "cat", art(), **fields)


# Each makes a pack in a given folder and returns the path to add. All play the standard rows.
SHAPES = {
    "version 1": _named(sheet, id="cat", spriteVersionNumber=1),
    "version 2": _named(lambda: sheet(11), spriteVersionNumber=2),
    "half size": _named(small_sheet, frame={"width": 192, "height": 208}),
    "misstated version": _named(lambda: small_sheet(rows=11), spriteVersionNumber=1),
    "png named webp": _named(lambda: small_sheet(kind="PNG")),
    "own frame size": _named(lambda: sheet(cell=(64, 64)), frame={"width": 64, "height": 64}),
    "korean id": _named(small_sheet, id="고양이"),
    "frames as counts": _named(small_sheet, animations={"review": {"row": 8, "frames": 3}}),
    "frames as lists": _named(small_sheet, animations={"review": {"frames": [64, 65], "fps": 4}}),
    "unknown animations": _named(small_sheet, animations={"running": {"frames": "fast"}}),
    "avatar.json in snake case, with a BOM": _folder(
        lambda: {
            "avatar.json": b"\xef\xbb\xbf" + manifest(spritesheet_path="art\\Cat.webp"),
            "art/cat.WEBP": small_sheet(),
        }
    ),
    "no manifest": _folder(lambda: {"spritesheet.png": small_sheet(kind="PNG")}),
    "bare sheet": lambda place: write(place, {"cat.png": sheet(11, kind="PNG")}) / "cat.png",
    "zip from a Mac": lambda place: zipped(
        place / "download.zip",
        {
            "cat/": b"",
            "cat/pet.json": manifest(),
            "cat/spritesheet.webp": small_sheet(),
            "__MACOSX/cat/._pet.json": b"\0\5\26\7",
            "__MACOSX/cat/pet.json": b"\0",
        },
    ),
}
