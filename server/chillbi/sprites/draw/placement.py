"""Squashes, turns and lifts an upright figure, and keeps the result inside the picture."""

from math import copysign, cos, radians

from PIL import Image

from chillbi.sprites.draw.affine import Affine
from chillbi.sprites.draw.geometry import Box, Path, bounds
from chillbi.sprites.draw.look import Look
from chillbi.sprites.draw.pen import Patch

SOLE = 94
_ROWS = 24  # at which a rim is measured
_SOLID = bytes([0] * 96 + [255] * 160)
_EDGE_ON = 0.3  # a twirling figure's least width, so that it does not look flat


def placement(look: Look, rim: Path, room: Box) -> Affine:
    """Return the transform for a figure with this rim. One that would not fit is squeezed."""
    _, top, _, bottom = bounds(rim)
    facing = cos(radians(look.twirl))
    wide, tall = look.squash**-0.55, look.squash
    where = Affine().scaled(copysign(max(abs(facing), _EDGE_ON), facing), 1, (50, SOLE))
    if look.feet == "dangle":
        grip = (50, top + 12)
        where = where.scaled(wide, tall, grip).turned(look.roll + look.lean, grip)
    else:
        if look.roll:
            where = where.turned(look.roll, (50, 60))
            where = where.moved(0, bottom - bounds(where.of(rim))[3])
        where = where.scaled(wide, tall, (50, SOLE)).turned(look.lean, (50, SOLE))
    left, top, right, bottom = room
    room = (
        (max(left, look.inset), top, min(right, 100 - look.inset), bottom) if look.inset else room
    )
    return _fitted(where.moved(look.shift, -look.hop), rim, room)


def _fitted(where: Affine, rim: Path, room: Box) -> Affine:
    left, top, right, bottom = bounds(where.of(rim))
    wide = min(1, (room[2] - room[0]) / (right - left))
    where = where.scaled(wide, 1, ((left + right) / 2, 0))
    spare = (right - left) * (1 - wide) / 2
    across = max(0, room[0] - left - spare) - max(0, right - spare - room[2])
    # A hop is lowered before the figure is flattened.
    down = min(max(0, room[1] - top), max(0, SOLE - bottom)) - max(0, bottom - room[3])
    tall = min(1, (bottom + down - room[1]) / (bottom - top))
    return where.moved(across, down).scaled(1, tall, (0, bottom + down))


def rim_of(layer: Patch, unit: float) -> Path:
    """Return the leftmost and rightmost drawn points at several heights."""
    size = width, height = 64, _ROWS
    small = layer.image.getchannel(3).resize(size, Image.Resampling.BOX).point(lambda a: a * 8)
    alpha = small.tobytes().translate(_SOLID)
    across, down = layer.image.width / width, layer.image.height / height
    rows = ((y, alpha[y * width : (y + 1) * width]) for y in range(height))
    rim = [
        ((layer.x + x * across) / unit, (layer.y + (y + (y >= height / 2)) * down) / unit)
        for y, row in rows
        if 255 in row
        for x in (row.index(255), row.rindex(255) + 1)
    ]
    return rim if len(rim) > 2 else [(40, 80), (60, SOLE)]  # a very faint or thin picture
