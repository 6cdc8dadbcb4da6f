"""Defines rectangles on the screen, in pixels."""

from typing import NamedTuple


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def distance_to(self, x: int, y: int) -> int:
        """Return the Manhattan distance to a point, which is 0 for a point inside."""
        return max(self.x - x, x - self.right + 1, 0) + max(self.y - y, y - self.bottom + 1, 0)

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def kept_in(self, outer: "Rect") -> "Rect":
        x = max(outer.x, min(self.x, outer.right - self.width))
        y = max(outer.y, min(self.y, outer.bottom - self.height))
        return self._replace(x=x, y=y)

    def union(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        return Rect(x, y, max(self.right, other.right) - x, max(self.bottom, other.bottom) - y)

    def overlap(self, other: "Rect") -> "Rect | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else None

    def area_over(self, other: "Rect") -> int:
        return part.width * part.height if (part := self.overlap(other)) else 0

    def beside(self, size: tuple[int, int], screen: "Rect", *, left: bool) -> "Rect":
        """Return a place next to this one, bottoms level, on the preferred side if it fits."""
        width, height = size
        room_left, room_right = self.x - screen.x, screen.right - self.right
        if (room_left if left else room_right) < width:
            left = room_left > room_right
        x = self.x - width if left else self.right
        return Rect(x, self.bottom - height, width, height).kept_in(screen)
