"""Cuts a pack's art into cells: squares in which the pet stands where a built-in one does.

`python -m chillbi.sprites.packs.cutter portrait|cells FOLDER` writes to stdout a PNG of the
portrait, or a zip of every cell's PNG.
"""

import sys
import zipfile
from collections.abc import Collection, Iterable
from io import BytesIO
from pathlib import Path

from PIL import Image

from chillbi.errors import Refusal, quoted
from chillbi.packs.manifest import Pack, Pictures, SpriteSheet, read_pack
from chillbi.poses import POSES
from chillbi.sprites.edges import hard_alpha
from chillbi.sprites.packs.cutout import cut_out
from chillbi.store.pictures import load_picture

PixelBox = tuple[int, int, int, int]

_FEET = 0.94
_MAX_SIDE = 512
_PIXEL_ART = 96  # anything smaller is enlarged without smoothing
# How much of a cell's width and height the art may fill. Signs need the rest.
_SHEET_ROOM, _PICTURE_ROOM = (0.96, 0.85), (0.82, 0.76)


def cut(pack: Pack, *, portrait_only: bool = False) -> dict[str, Image.Image]:
    """Return the cells that play and are not blank, by number or pose, the portrait first."""
    if isinstance(pack.art, SpriteSheet):
        return _cut_sheet(pack.art, portrait_only)
    return _cut_pictures(pack.art)


def _cut_sheet(sheet: SpriteSheet, portrait_only: bool) -> dict[str, Image.Image]:
    image, grid = _decode(sheet.path), sheet.grid
    played = [step.cell for steps in sheet.animations.values() for step in steps]
    seen = hard_alpha(image)
    boxes = {cell: seen.crop(grid.box(cell)).getbbox() for cell in [*played, *grid.gazes]}
    filled = {cell: box for cell, box in boxes.items() if box}
    rest = next((step.cell for step in sheet.animations["idle"] if step.cell in filled), None)
    if rest is None:
        raise Refusal(f"{quoted(sheet.path.name)} has nothing in its `idle` frames.")
    square = _square(filled[rest], filled.values(), _SHEET_ROOM)
    wanted = [rest] if portrait_only else filled
    return {str(cell): _framed(image.crop(grid.box(cell)), square) for cell in wanted}


def _cut_pictures(pictures: Pictures) -> dict[str, Image.Image]:
    images, boxes = {}, {}
    for pose in filter(pictures.__contains__, POSES):  # `calm` comes first
        image = _decode(path := pictures[pose])
        image.thumbnail((_MAX_SIDE, _MAX_SIDE))
        images[pose] = cut_out(image)
        if (box := hard_alpha(images[pose]).getbbox()) is None:
            raise Refusal(f"{quoted(path.name)} is too transparent to be seen.")
        boxes[pose] = box
    cells = {}
    for pose, image in images.items():
        # Pictures drawn on the same canvas stay aligned with each other.
        alike = [box for other, box in boxes.items() if images[other].size == image.size]
        cells[pose] = _framed(image, _square(alike[0], alike, _PICTURE_ROOM))
    return cells


def _decode(path: Path) -> Image.Image:
    try:
        with path.open("rb") as file:
            return load_picture(file, quoted(path.name))
    except OSError as error:
        raise Refusal(f"{quoted(path.name)} cannot be read: {error.strerror}.") from None


def _square(rest: PixelBox, boxes: Collection[PixelBox], room: tuple[float, float]) -> PixelBox:
    """Return one square around all the boxes, so that the pet keeps its size as it moves."""
    left, top, right, bottom = _union(boxes)
    side = round(max((right - left) / room[0], (bottom - top) / room[1]))
    # At rest it stands on the floor, unless another frame would then fall through it.
    end = max(rest[3] + round(side * (1 - _FEET)), bottom)
    start = (left + right - side) // 2
    return start, end - side, start + side, end


def _union(boxes: Iterable[PixelBox]) -> PixelBox:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _framed(image: Image.Image, square: PixelBox) -> Image.Image:
    side = square[2] - square[0]
    if side > 2 * _MAX_SIDE:  # scaled first: the square of a long, thin cell could be vast
        factor = side // _MAX_SIDE
        left, top, side = square[0] // factor, square[1] // factor, side // factor
        image, square = image.reduce(factor), (left, top, left + side, top + side)
    cell = image.crop(square)
    if side < _PIXEL_ART:
        return cell.resize((side * (_MAX_SIDE // side),) * 2, Image.Resampling.NEAREST)
    cell.thumbnail((_MAX_SIDE, _MAX_SIDE))
    return cell


def _png(image: Image.Image) -> bytes:
    data = BytesIO()
    image.save(data, "PNG", compress_level=1, icc_profile=None)
    return data.getvalue()


def _output(part: str, folder: Path) -> bytes:
    cells = cut(read_pack(folder), portrait_only=part == "portrait")
    if part == "portrait":
        return _png(next(iter(cells.values())))
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, image in cells.items():
            archive.writestr(name, _png(image))
    return data.getvalue()


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(_output(sys.argv[1], Path(sys.argv[2])))
    except Refusal as refusal:
        sys.exit(refusal.reason)
