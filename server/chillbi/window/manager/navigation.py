"""Decides which spot of a panel a navigation key moves to."""

from collections.abc import Mapping

from chillbi.window.geometry import Rect

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
KEYS = (*ARROWS, "tab", "shift+tab", "home", "end")


def move(spots: Mapping[str, Rect], current: str | None, key: str) -> str | None:
    """Return the next spot: for Tab in drawing order with "close" last, for an arrow by place."""
    order = sorted(spots, key=lambda name: name == "close")
    if not order:
        return None
    if key in ("home", "end") or current not in spots:
        return order[-1 if key in ("end", "shift+tab", "up") else 0]
    assert current is not None
    if key in ARROWS and (nearest := _nearest(spots, spots[current], *ARROWS[key])):
        return nearest
    if key in ARROWS and (key in ("left", "right") or len({s.x for s in spots.values()}) > 1):
        return current  # only a plain list wraps around
    return order[(order.index(current) + (1 if key in ("tab", "down") else -1)) % len(order)]


def _nearest(spots: Mapping[str, Rect], start: Rect, dx: int, dy: int) -> str | None:
    def gaps(rect: Rect) -> tuple[int, int]:
        """Return the gaps along the arrow and across it, which are negative for an overlap."""
        after_x, before_x = rect.x - start.right, start.x - rect.right
        after_y, before_y = rect.y - start.bottom, start.y - rect.bottom
        if dx:
            return after_x if dx > 0 else before_x, max(after_y, before_y)
        return after_y if dy > 0 else before_y, max(after_x, before_x)

    def distance(name: str) -> tuple[int, int]:
        along, across = gaps(spots[name])
        axis = 1 if dx else 0
        return along + 4 * max(0, across + 1), abs(spots[name].centre[axis] - start.centre[axis])

    ahead = [name for name, rect in spots.items() if gaps(rect)[0] >= -1]
    if dx:  # sideways it stays in its row
        ahead = [name for name in ahead if gaps(spots[name])[1] < 0]
    return min(ahead, key=distance, default=None)
