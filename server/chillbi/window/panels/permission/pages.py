"""A request's text in pages, with every character in a cell of its own."""

from typing import NamedTuple

from chillbi.sprites.palette import ACCENT, INK, MUTED, WELL, WHITE
from chillbi.window.paint.sheet import Sheet, SheetPoint
from chillbi.window.paint.verbatim import CellRow, lay_out

CELL, ROW, PADDING = 8, 19, 8
TINTS = {"+": "#D8F0D0", "-": "#FFD9D4"}
FAINT = "#B39C8A"
WHITESPACE = (r"\n", r"\t")


class _Row(NamedTuple):
    cells: CellRow
    is_preview: bool = False
    tint: str = ""


class Pages:
    def __init__(self, detail: str, preview: str) -> None:
        self.columns, self._per_page = (60, 12) if preview else (42, 10)
        self._rows = [_Row(line) for line in lay_out(detail, self.columns)]
        lines = preview.split("\n") if preview else []
        is_difference = all(line[:1] in " +-@[" for line in lines) and "\n+" in f"\n{preview}"
        for number, line in enumerate(lines, 1):
            tint = TINTS.get(line[:1], "") if is_difference else ""
            text = line if number == len(lines) else line + "\n"
            self._rows += [
                _Row(cells, True, tint) for cells in lay_out(text, self.columns) if cells
            ]
        self.page = self._furthest = 0

    @property
    def count(self) -> int:
        return (len(self._rows) - 1) // self._per_page + 1

    @property
    def was_read(self) -> bool:
        return self._furthest == self.count - 1

    @property
    def size(self) -> SheetPoint:
        rows = min(self._per_page, len(self._rows))
        return self.columns * CELL + 2 * PADDING + 4, rows * ROW + 2 * PADDING

    def turn(self, pages: int) -> None:
        self.page = min(self.count - 1, max(0, self.page + pages))

    def draw(self, sheet: Sheet, corner: SheetPoint) -> None:
        """Draw the current page. A page counts as read only once it has been drawn."""
        self._furthest = max(self._furthest, self.page)
        (left, top), (width, height) = corner, self.size
        sheet.box((left, top, width, height), 10, WELL)
        rows = self._rows[self.page * self._per_page :][: self._per_page]
        for number, row in enumerate(rows):
            y = top + PADDING + number * ROW
            if row.tint:
                sheet.box((left + 4, y, width - 8, ROW), 0, row.tint)
            if number and row.is_preview and not rows[number - 1].is_preview:
                sheet.box((left, y - 1, width, 1.5), 0, MUTED)
            for column, cells, text, is_escape in row.cells:
                x, size, colour = left + PADDING + 2 + column * CELL, 13, INK
                if is_escape and row.is_preview and text in WHITESPACE:
                    size, colour = 12, FAINT  # expected in a file, and no cause for alarm
                elif is_escape:
                    sheet.box((x, y + 1, cells * CELL, ROW - 2), 4, ACCENT)
                    size, colour = 12, WHITE
                centre = (x + cells * CELL / 2, y + ROW / 2)
                sheet.text(centre, text, size, "mono", colour, align="centre")
