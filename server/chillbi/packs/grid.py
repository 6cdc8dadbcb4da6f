"""How a sheet divides into cells. The image decides, because manifests misstate their version."""

from typing import NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.packs.fields import fields_of, whole
from chillbi.packs.headers import Size

MAX_CELLS = 256  # as in Codex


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
        """The cells that look around, clockwise from straight up."""
        return range(72, 88) if self[:2] == VERSION_2[:2] else range(0)

    def box(self, cell: int) -> tuple[int, int, int, int]:
        row, column = divmod(cell, self.columns)
        left, top = column * self.width, row * self.height
        return left, top, left + self.width, top + self.height


VERSION_1 = Grid(8, 9, 192, 208)
VERSION_2 = Grid(8, 11, 192, 208)


def standard_grid(size: Size) -> Grid | None:
    """Either version's grid, at any scale."""
    for model in (VERSION_1, VERSION_2):
        grid = model._replace(width=size[0] // model.columns, height=size[1] // model.rows)
        in_proportion = abs(grid.width * model.height / model.width - grid.height) < 1
        if grid.size == size and grid.width and in_proportion:
            return grid
    return None


def find_grid(name: str, size: Size, frame: object) -> Grid:
    """`frame` is the manifest's. It overrules a standard grid only by also giving `columns`."""
    stated, standard = fields_of(frame), standard_grid(size)
    width, height = whole(stated.get("width")), whole(stated.get("height"))
    if width and height:
        grid = Grid(size[0] // width, size[1] // height, width, height)
        fits = grid.size == size and 0 < grid.columns * grid.rows <= MAX_CELLS
        if fits and (standard is None or whole(stated.get("columns")) == grid.columns):
            return grid
    if standard is None:
        raise Refusal(
            f"{quoted(name)} is {size[0]}x{size[1]}, which fits no grid. A sheet is 1536x1872 or "
            f"1536x2288, at any scale, or at most {MAX_CELLS} whole cells of its manifest's "
            "`frame`."
        )
    return standard
