"""The layout of a sprite sheet: its grid of cells, and which cells each animation plays."""

from typing import NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.packs.fields import fields_of, key_of, number, text, whole_number
from chillbi.store.headers import Size

MAX_CELLS = 256  # as in Codex
# Each row's frame times in ms, from the top of the sheet.
ROWS = {
    "idle": (280, 110, 110, 140, 140, 320),
    "running-right": (120,) * 7 + (220,),
    "running-left": (120,) * 7 + (220,),
    "waving": (140,) * 3 + (280,),
    "jumping": (140,) * 4 + (280,),
    "failed": (140,) * 7 + (240,),
    "waiting": (150,) * 5 + (260,),
    "running": (120,) * 5 + (220,),
    "review": (150,) * 5 + (280,),
}
_NAMES = {key_of(name): name for name in ROWS} | {
    "moveright": "running-right",
    "moveleft": "running-left",
    "wave": "waving",
    "bounce": "jumping",
    "sad": "failed",
}
_MIN_MS, _MAX_MS = 40, 10_000


class Grid(NamedTuple):
    columns: int
    rows: int
    width: int  # of a cell
    height: int

    @property
    def size(self) -> Size:
        return self.columns * self.width, self.rows * self.height

    @property
    def gazes(self) -> range:
        """Return the cells that look around, clockwise from straight up."""
        return range(72, 88) if self[:2] == VERSION_2[:2] else range(0)

    def box(self, cell: int) -> tuple[int, int, int, int]:
        row, column = divmod(cell, self.columns)
        left, top = column * self.width, row * self.height
        return left, top, left + self.width, top + self.height


VERSION_1 = Grid(8, 9, 192, 208)
VERSION_2 = Grid(8, 11, 192, 208)


def standard_grid(size: Size) -> Grid | None:
    """Return the grid of version 1 or 2 that fits this size at some scale, or None."""
    for model in (VERSION_1, VERSION_2):
        grid = model._replace(width=size[0] // model.columns, height=size[1] // model.rows)
        in_proportion = abs(grid.width * model.height / model.width - grid.height) < 1
        if grid.size == size and grid.width and in_proportion:
            return grid
    return None


def find_grid(name: str, size: Size, frame: object) -> Grid:
    """Return the sheet's grid. The image's size decides, since manifests misstate their version.

    The manifest's `frame` overrules a standard grid only if it also gives `columns`.
    """
    stated, standard = fields_of(frame), standard_grid(size)
    width, height = whole_number(stated.get("width")), whole_number(stated.get("height"))
    if width and height:
        grid = Grid(size[0] // width, size[1] // height, width, height)
        fits = grid.size == size and 0 < grid.columns * grid.rows <= MAX_CELLS
        if fits and (standard is None or whole_number(stated.get("columns")) == grid.columns):
            return grid
    if standard is None:
        raise Refusal(
            f"{quoted(name)} is {size[0]}x{size[1]}, which fits no grid. A sheet is 1536x1872 or "
            f"1536x2288, at any scale, or at most {MAX_CELLS} whole cells of its manifest's "
            "`frame`."
        )
    return standard


class TimedCell(NamedTuple):
    cell: int  # counted along the rows, from 0
    ms: int


Animations = dict[str, tuple[TimedCell, ...]]


def read_animations(stated: object, grid: Grid) -> tuple[Animations, list[str]]:
    """Return the standard rows with the manifest's changes, and notes on the unknown ones."""
    if isinstance(stated, list):
        named = ((fields_of(entry), entry) for entry in stated)
        stated = {text(fields.get("name", fields.get("id"))): entry for fields, entry in named}
    animations = {name: _steps(name, {}, grid) for name in ROWS}
    if stated is not None and not isinstance(stated, dict):
        return animations, ["`animations` is not understood, so the standard rows play."]
    notes = []
    # An alias goes first, so that the proper name overrules it.
    for key, entry in sorted((stated or {}).items(), key=lambda pair: pair[0] in ROWS):
        if (name := _NAMES.get(key_of(key))) is None:
            notes.append(f"Chillbi never plays the animation {quoted(key)}.")
            continue
        fields = fields_of(entry) if isinstance(entry, dict) else {"frames": entry}
        if steps := _steps(name, fields, grid):
            animations[name] = steps
        else:
            notes.append(f"The animation {quoted(key)} is not understood: its standard row plays.")
    return animations, notes


def _steps(name: str, fields: Json, grid: Grid) -> tuple[TimedCell, ...]:
    listed = fields.get("durations", fields.get("framedurationsms"))
    times = [number(ms) or 0 for ms in listed] if isinstance(listed, list) else []
    cells = _cells(name, fields, len(times) or min(len(ROWS[name]), grid.columns), grid)
    if len(times) != len(cells) or not all(times):
        times = _times(ROWS[name], len(cells), number(fields.get("fps")))
    bounded = (round(min(max(ms, _MIN_MS), _MAX_MS)) for ms in times)
    return tuple(map(TimedCell, cells, bounded))


def _times(table: tuple[int, ...], count: int, fps: float | None) -> list[float]:
    if fps:
        return [1000 / fps] * count
    return [*(table[min(i, len(table) - 2)] for i in range(count - 1)), table[-1]]


def _cells(name: str, fields: Json, usual_count: int, grid: Grid) -> list[int]:
    """Return the cells that `frames` names: a count, or a list (of columns, if `row` is given)."""
    frames = fields.get("frames", fields.get("framecount", usual_count))
    row = whole_number(fields.get("row", list(ROWS).index(name)))
    if row is None:
        return []
    if isinstance(frames, list):
        cells = [cell for cell in map(whole_number, frames[:MAX_CELLS]) if cell is not None]
        if len(cells) != len(frames):
            return []
        if "row" in fields and all(cell < grid.columns for cell in cells):
            cells = [row * grid.columns + cell for cell in cells]
    else:
        count = whole_number(frames) or 0
        cells = [row * grid.columns + i for i in range(count if count <= grid.columns else 0)]
    return cells if all(cell < grid.columns * grid.rows for cell in cells) else []
