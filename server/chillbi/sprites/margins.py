"""The margins around a character's square, which leave room for its hops, signs and companions."""

from typing import NamedTuple

SIDE, TOP, BOTTOM = 20, 24, 2  # in hundredths of the square


class Margins(NamedTuple):
    side: int
    top: int
    bottom: int


def margins(px: int) -> Margins:
    return Margins(*(round(px * share / 100) for share in (SIDE, TOP, BOTTOM)))


def stage_size(px: int) -> tuple[int, int]:
    side, top, bottom = margins(px)
    return px + 2 * side, top + px + bottom
