"""The toppings. Each is clipped to the body above its brow, so that it fits any character."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from chillbi.sprites.draw import geometry as g
from chillbi.sprites.draw.geometry import Path, place
from chillbi.sprites.draw.materials import BEAN, GOLD, Material
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.palette import INK, RAINBOW, WHITE


class ToppingArea(NamedTuple):
    """Where a topping goes. It is number `turn` of `sharers` in its category that are worn."""

    body: Patch
    x: float
    top: float
    brow: float
    turn: int
    sharers: int
    covered: bool  # another kind of topping is already there


class Topping(NamedTuple):
    name_en: str
    name_ko: str
    category: str
    draw: Callable[[Pen, ToppingArea], None]


# The lower edges of the sauces, from the middle of the brow.
_HONEY = g.curve(
    "-60 -3, -33 -3, -27 -5, -27 3, -20 3, -20 -7, -12 -8, -6 -7, -5 1, 2 1, 3 -8, 11 -9, "
    "18 -6, 18 5, 26 5, 26 -4, 60 0"
)
_CHILLI = g.curve(
    "-60 0, -30 2, -24 -1, -20 -7, -14 -1, -8 -2, -4 -8, 2 -3, 9 0, 14 -6, 20 -7, 25 1, 32 2, 60 0"
)
_SYRUP = g.curve(
    "-60 -24, -28 -15, -19 -11, -17 -9, -18 0, -12 0, -13 -10, -6 -10, -3 -9, -4 5, 3 5, 2 -10, "
    "9 -11, 10 -3, 16 -3, 15 -11, 26 -14, 60 -24"
)


def _pour(edge: Path, sauce: Material, pen: Pen, area: ToppingArea) -> Patch:
    """Draw a sauce. A later one ends higher up, so that the earlier one shows beneath it."""
    depth = area.brow - area.top
    lip = g.stretch(edge, 1, min(1, depth / 22))
    y = area.brow + 1.5 * (area.sharers > 1) - area.turn * depth * 0.2
    pool = [*place(lip, area.x, y), (100, 0), (0, 0)]
    pen.fill(place(pool, 0.5, 1.8), sauce.shade, 0.35, 0.9, area.body)
    pen.paint(pen.mask(pool, w=1.7), sauce.shade, clip=area.body)
    wet = area.body.within(pen.mask(pool))
    pen.paint(wet, sauce.base)
    pen.fill(g.oval(area.x - 5, area.top + depth * 0.25, 18, depth * 0.25), sauce.light, 1, 4, wet)
    pen.line(place(lip, area.x - 0.4, y - 2.2), w=1, colour=sauce.light, alpha=0.8, clip=wet)
    return wet


def _honey(pen: Pen, area: ToppingArea) -> None:
    _pour(_HONEY, Material("#FFE585", "#FFAE26", "#C47A1E"), pen, area)


def _jocheong(pen: Pen, area: ToppingArea) -> None:
    _pour(_SYRUP, Material("#DE9A52", "#A85A22", "#6F3617"), pen, area)


def _spicy(pen: Pen, area: ToppingArea) -> None:
    wet = _pour(_CHILLI, Material("#FFB070", "#F7662F", "#BE3520"), pen, area)
    spots = g.scatter(5, (10, area.top, 90, area.brow), 5)
    pen.dots(spots[::2], 0.7, "#B02A1C", clip=wet)
    pen.dots(spots[1::4], 0.8, "#FFF3D0", clip=wet)
    scallions = place(g.pts("-11 -7, 2 -10, 12 -7, -24 -8, 25 -12"), area.x, area.brow)
    rings = [g.oval(x, y, 2.1, 1.6, x * 9) for x, y in scallions]
    pen.line(*rings, w=2.3, colour="#3F7F38", clip=wet)
    pen.line(*rings, w=1.3, colour="#B4EA80", clip=wet)


def _milk(pen: Pen, area: ToppingArea) -> None:
    ends = ((0, area.top - 5), (-9, area.brow + 4))  # it slants as it swings
    swings = ((x + ends[i % 2][0], ends[i % 2][1]) for i, x in enumerate(range(-36, 56, 9)))
    drizzle = place(g.curve(", ".join(f"{x} {y}" for x, y in swings)), area.x, 0)
    pen.line(place(drizzle, 0.2, 0.4), w=5, colour="#BF8D58", clip=area.body)
    pen.line(drizzle, w=3.6, colour="#FFF3CF", clip=area.body)
    pen.line(place(drizzle, -0.5, -0.5), w=1.1, colour=WHITE, clip=area.body)


def _dust(powder: Material, pen: Pen, area: ToppingArea) -> None:
    """Draw a powder. If two are worn, each takes a side."""
    depth = area.brow - area.top
    x = area.x + 30 * (area.turn - (area.sharers - 1) / 2)
    reach = 34 / area.sharers
    for colour, spread in ((powder.light, 0.82), (powder.base, 0.68)):  # pale first, or it muddies
        pen.fill(g.oval(x, area.top, reach, depth * spread), colour, 0.95, 2, area.body)
    grains = g.scatter(3, (x - reach, area.top, x + reach, area.brow), 2.3, 320)
    # They thin out towards the brow.
    kept = [(u, v) for i, (u, v) in enumerate(grains) if (v - area.top) / depth < 1 - i % 5 / 12]
    pen.dots(kept[::3], 0.7, powder.shade, clip=area.body)
    pen.dots(kept[1::3], 0.85, powder.base, clip=area.body)
    pen.dots(kept[2::3], 0.55, powder.light, clip=area.body)


def _spots(pen: Pen, area: ToppingArea, gap: float) -> Path:
    """Return this topping's share of the spots that lie wholly on the body."""
    spots = g.scatter(7, (12, area.top, 88, area.brow - 1), gap, 400)
    around = g.pts("-2.8 0, 2.8 0, 0 -2.8, 0 2.8")
    inside = [s for s in spots if all(pen.covers(area.body, p) for p in place(around, *s))]
    return sorted(inside)[area.turn :: area.sharers]


def _strew(
    piece: Callable[[Pen, float, float, int], None], gap: float, pen: Pen, area: ToppingArea
) -> None:
    room = (gap if area.sharers == 1 else 6.2) + 1.6 * area.covered
    for i, (x, y) in enumerate(_spots(pen, area, room)):
        piece(pen, x, y, i)


def _sesame(pen: Pen, x: float, y: float, i: int) -> None:
    pen.fill(place(g.stretch(g.DROP, 0.8, 1.15), x, y, 1.45, i * 67), "#332A33")
    pen.dots([(x - 0.3, y - 0.3)], 0.35, "#9C93A6")


def _sprinkle(pen: Pen, x: float, y: float, i: int) -> None:
    rod = place(g.pts("0 -1.7, 0 1.7"), x, y, 1, i * 67)
    pen.line(rod, w=3.1, colour=INK, alpha=0.55)
    pen.line(rod, w=2.1, colour=RAINBOW[i % 5])


def _bead(pen: Pen, x: float, y: float, i: int) -> None:
    r = (2.3, 1.7, 2)[i % 3]
    pen.flat(g.disc(x, y, r), ("#DDE4FF", "#FFD9EA", "#D3F5F2")[i % 3], 0.65, "#7B72AB")
    pen.dots([(x - r * 0.3, y - r * 0.35)], r * 0.42, WHITE)


def red_bean(pen: Pen, x: float, y: float, i: int) -> None:
    pen.flat(g.oval(x, y, 2.7, 1.9, i * 53), BEAN.base, 0.6, BEAN.shade)
    pen.line(place(g.pts("-.9 -.6, .7 -.7"), x, y, 1, i * 53 % 60 - 30), w=0.7, colour="#F4C9C0")


_PETAL = g.blob("0 3.4, 0 3.4, -2.8 0, -1.8 -3.4, 0 -1.8, 0 -1.8, 1.8 -3.4, 2.8 0")


def _petal(pen: Pen, x: float, y: float, i: int) -> None:
    pen.flat(place(_PETAL, x, y, 1.1, i * 83), ("#FF9DBE", "#FFE9F0")[i % 2], 0.7, "#C9457A")


def _star(pen: Pen, x: float, y: float, i: int) -> None:
    colour = (GOLD.base, "#8FD8FF", "#D2B5FF")[i % 3]
    pen.flat(g.star(x, y, 3.3, i * 29), colour, 0.55, "#7D5A8C")
    pen.dots([(x - 0.5, y - 0.6)], 0.6, WHITE)


_KINAKO = Material("#FFF3D2", "#E9C484", "#B07A3A")
_MATCHA = Material("#DDF0B0", "#7FB04C", "#4C7F38")

# In the order that they are laid on.
TOPPINGS = {
    "honey_glaze": Topping("Honey Glaze", "꿀", "sauce", _honey),
    "spicy_sauce": Topping("Spicy Sauce", "매운 양념", "sauce", _spicy),
    "jocheong_drip": Topping("Jocheong Drip", "조청", "sauce", _jocheong),
    "kinako_dust": Topping("Kinako Dust", "콩가루", "powder", partial(_dust, _KINAKO)),
    "matcha_powder": Topping("Matcha Powder", "말차 가루", "powder", partial(_dust, _MATCHA)),
    "condensed_milk": Topping("Condensed Milk", "연유", "drizzle", _milk),
    "black_sesame": Topping("Black Sesame", "검은깨", "sprinkle", partial(_strew, _sesame, 5.2)),
    "red_bean_bits": Topping("Red Beans", "팥알", "sprinkle", partial(_strew, red_bean, 6.8)),
    "sugar_beads": Topping("Sugar Beads", "설탕 구슬", "sprinkle", partial(_strew, _bead, 6)),
    "rainbow_sprinkles": Topping(
        "Rainbow Sprinkles", "무지개 스프링클", "sprinkle", partial(_strew, _sprinkle, 6)
    ),
    "flower_petals": Topping("Flower Petals", "꽃잎", "sprinkle", partial(_strew, _petal, 7.6)),
    "resin_stars": Topping("Resin Stars", "반짝 별", "sprinkle", partial(_strew, _star, 7.8)),
}


def dress(pen: Pen, body: Patch, x: float, brow: float, chosen: Sequence[str]) -> None:
    """Lay on the chosen toppings. An id that this version does not know is left out."""
    toppings = [topping for name, topping in TOPPINGS.items() if name in chosen]
    top = body.y / pen.unit
    for topping in toppings:
        kin = [other for other in toppings if other.category == topping.category]
        covered = toppings[0] not in kin
        # Powder lies high on a sauce, so that both show.
        low = brow - (brow - top) * 0.3 * (covered and topping.category == "powder")
        topping.draw(pen, ToppingArea(body, x, top, low, kin.index(topping), len(kin), covered))
