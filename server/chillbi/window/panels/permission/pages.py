"""Splitting a card's rows into pages, and keeping track of whether all have been shown."""

from collections.abc import Iterable
from typing import Protocol

from chillbi.sprites.palette import WELL
from chillbi.window.paint.sheet import Sheet, SheetPoint

PADDING = 8


class PageRow(Protocol):
    @property
    def height(self) -> float: ...

    def draw(self, sheet: Sheet, left: float, top: float, width: float) -> None: ...


class Pages:
    def __init__(self, rows: Iterable[PageRow], width: float, max_height: float) -> None:
        self._pages: list[list[PageRow]] = [[]]
        heights = [0.0]
        for row in rows:
            if self._pages[-1] and heights[-1] + row.height > max_height:
                self._pages.append([])
                heights.append(0)
            self._pages[-1].append(row)
            heights[-1] += row.height
        self.width, self.height = width, max(heights) + 2 * PADDING
        self.count = len(self._pages)
        self.page = self._shown = 0

    @property
    def was_read(self) -> bool:
        return self._shown == self.count

    def turn(self, pages: int) -> None:
        """Turn the pages, but never past one that has not been drawn."""
        self.page = max(0, min(self.count - 1, self._shown, self.page + pages))

    def draw(self, sheet: Sheet, corner: SheetPoint) -> None:
        """Draw the current page. A page counts as read only once it has been drawn."""
        left, top = corner
        sheet.box((left, top, self.width, self.height), 10, WELL)
        for row in self._pages[self.page]:
            row.draw(sheet, left, top + PADDING, self.width)
            top += row.height
        self._shown = max(self._shown, self.page + 1)
