"""Which cells each animation plays, and for how long."""

from typing import NamedTuple

from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.packs.fields import fields_of, key_of, number, text, whole
from chillbi.packs.grid import MAX_CELLS, Grid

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


class Step(NamedTuple):
    cell: int  # counted along the rows, from 0
    ms: int


Animations = dict[str, tuple[Step, ...]]


def read_animations(stated: object, grid: Grid) -> tuple[Animations, list[str]]:
    """The table, overruled by what is understood of `stated`; and notes on what is not."""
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


def _steps(name: str, fields: Json, grid: Grid) -> tuple[Step, ...]:
    listed = fields.get("durations", fields.get("framedurationsms"))
    times = [number(ms) or 0 for ms in listed] if isinstance(listed, list) else []
    cells = _cells(name, fields, len(times) or min(len(ROWS[name]), grid.columns), grid)
    if len(times) != len(cells) or not all(times):
        times = _times(ROWS[name], len(cells), number(fields.get("fps")))
    bounded = (round(min(max(ms, _MIN_MS), _MAX_MS)) for ms in times)
    return tuple(map(Step, cells, bounded))


def _times(table: tuple[int, ...], count: int, fps: float | None) -> list[float]:
    if fps:
        return [1000 / fps] * count
    return [*(table[min(i, len(table) - 2)] for i in range(count - 1)), table[-1]]


def _cells(name: str, fields: Json, usual_count: int, grid: Grid) -> list[int]:
    """`frames` is a count along the row, or a list of cells: columns, if a `row` is given."""
    frames = fields.get("frames", fields.get("framecount", usual_count))
    row = whole(fields.get("row", list(ROWS).index(name)))
    if row is None:
        return []
    if isinstance(frames, list):
        cells = [cell for cell in map(whole, frames[:MAX_CELLS]) if cell is not None]
        if len(cells) != len(frames):
            return []
        if "row" in fields and all(cell < grid.columns for cell in cells):
            cells = [row * grid.columns + cell for cell in cells]
    else:
        count = whole(frames) or 0
        cells = [row * grid.columns + i for i in range(count if count <= grid.columns else 0)]
    return cells if all(cell < grid.columns * grid.rows for cell in cells) else []
