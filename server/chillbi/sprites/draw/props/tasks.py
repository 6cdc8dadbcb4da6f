"""The tools of each kind of work. Each kind has an outline and a main colour of its own."""

from chillbi.sprites.draw.geometry import (
    HEART,
    arc,
    curve,
    disc,
    place,
    polar,
    pts,
    rounded,
    slab,
    stretch,
)
from chillbi.sprites.draw.limbs import paw
from chillbi.sprites.draw.look import Wearer
from chillbi.sprites.draw.materials import (
    CHEESE,
    COCOA,
    CRUMB,
    GOLD,
    LEAF,
    MINT,
    RED,
    RICE,
    ROSE,
    SNOW,
    STEEL,
    WATER,
    Material,
)
from chillbi.sprites.draw.ornaments import bead
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.palette import INK, WHITE

_COVER = Material("#8CC8FF", "#4F9BEA", "#3470C4")
_POTION = Material("#D9FFC2", "#7FE08A", "#3FB877")
_SCREEN, _PROMPT = "#2B2A4A", "#8CF5A0"

LINES = 3  # on the page that is being edited
LINE_START, LINE_WIDTH, LINE_GAP = (75, 71), 15, 7


def free_paw(pen: Pen, at: Wearer) -> None:
    paw(pen, at, 50, 50)


def keyboard(pen: Pen, at: Wearer) -> None:
    pen.part(rounded(2, "25 85, 70 85, 70 94, 18 94"), STEEL, 1.6)
    keys = (
        place(pts("0 0, 1.4 0"), x - dy / 2, 88 + dy) for x in range(27, 52, 4) for dy in (0, 3)
    )
    pen.line(*keys, colour="#6E76A8")


def lid(pen: Pen, at: Wearer) -> None:
    pen.part(rounded(3.5, "57 70, 90 70, 85 94, 52 94"), STEEL, 1.6)
    pen.part(place(HEART, 71, 82, 3.8, 6), ROSE, 0)


def brace(pen: Pen, at: Wearer) -> None:
    """Draw a curly bracket, or on beat 1 an angle bracket."""
    curly = curve("2.5 -5, -.5 -5, 0 -1, -3 0, -3 0, 0 1, -.5 5, 2.5 5")
    shape, colour = ((curly, CHEESE.base), (pts("-2 -3.5, 2 0, -2 3.5"), WATER.base))[at.beat]
    pen.glyph(place(shape, 50, 50), w=1.6, colour=colour, edge=1.1)


def spectacles(pen: Pen, at: Wearer) -> None:
    r = min(7.8, at.spread - 2)
    lenses = [disc(at.x + side * at.spread, at.y, r) for side in (-1, 1)]
    pen.line(*lenses, arc(at.x, at.y, at.spread - r, 2, 190, 350), w=1.2, colour=COCOA.shade)


def _spine(at: Wearer) -> tuple[float, float]:
    return at.x, 77


def pages(pen: Pen, at: Wearer) -> None:
    for side in (-1, 1):
        leaves = rounded(1.5, "0 1, 4 -4.5, 19 -7, 20 10, 0 14")
        pen.part(place(stretch(leaves, side), *_spine(at)), RICE, 1.2)


def turning_page(pen: Pen, at: Wearer) -> None:
    """Draw a page in mid-turn. The beat runs from 0 on the right to 4 on the left."""
    edge, lift = ((17, 9), (10, 13), (2, 15), (-9, 13), (-17, 9))[at.beat]
    sheet = [(0, 1), (edge * 0.25 + 1.5, -lift * 0.65), (edge, -lift), (edge * 1.1, 8), (0, 12)]
    pen.flat(place(rounded(1.5, sheet), *_spine(at)), WHITE, 1.1)


def book_cover(pen: Pen, at: Wearer) -> None:
    x, y = _spine(at)
    for side in (-1, 1):
        pen.part(place(stretch(rounded(1.5, "0 2, 22 -3, 21 13, 0 17"), side), x, y), _COVER, 1.4)
    pen.line(
        place(pts("7 5.5, 16 3.5"), x, y), place(pts("7 9.5, 13 8.2"), x, y), colour=GOLD.light
    )
    for side in (-1, 1):
        paw(pen, at, x + side * 22, y + 8, side * 70)


def page(pen: Pen, at: Wearer) -> None:
    """Draw a page. The beat is the number of lines that are written."""
    pen.part(rounded(1.5, "70 59, 89 59, 96 66, 96 94, 70 94"), SNOW, 1.5)
    pen.flat(rounded(0.5, "89 59.5, 89 66, 95.5 66"), SNOW.shade, 0.7)
    pen.line(pts("75 64.5, 84 64.5"), w=2.2, colour=RED.base)
    x, y = LINE_START
    for row in range(LINES):
        line = place([(0, 0), (LINE_WIDTH, 0)], x, y + row * LINE_GAP)
        pen.line(line, w=2.2, colour=LEAF.base if row < at.beat else SNOW.shade)


def pencil(pen: Pen, at: Wearer) -> None:
    """Draw a pencil with its point at (50, 70)."""

    def part(shape: str, material: Material, radius: float = 0.6) -> None:
        pen.part(place(rounded(radius, shape), 50, 70), material, 1.2)

    part("-3.4 -35, 3.4 -35, 3.4 -27, -3.4 -27", ROSE, 2.4)
    part("0 0, -3.4 -8, 3.4 -8", CRUMB)
    part("-3.4 -28, 3.4 -28, 3.4 -8, -3.4 -8", CHEESE)
    pen.line(pts("50 44, 50 61"), w=0.9, colour=CHEESE.shade)
    pen.line(pts("47.3 42.5, 52.7 42.5"), w=2, colour=STEEL.base)
    pen.fill(pts("50 70, 48.6 66.6, 51.4 66.6"), INK)
    paw(pen, at, 46.5, 57, 30)


def terminal(pen: Pen, at: Wearer) -> None:
    """Draw a terminal. The beat is the number of lines of output."""
    frame = pen.part(slab(80, 81, 32, 26, 3.5), STEEL, 1.5)
    pen.fill(slab(80, 83.5, 29, 19, 2.5), _SCREEN, clip=frame)
    for x, colour in ((68.5, RED.base), (72.5, CHEESE.base), (76.5, LEAF.base)):
        pen.dots([(x, 71.2)], 1.2, colour)
    pen.line(pts("69 77.5, 72.5 80, 69 82.5"), w=1.7, colour=_PROMPT)
    rows = ("76 80, 88 80", "69 86, 83 86", "69 90, 90 90")
    for row, colour in zip(rows[: at.beat], (_PROMPT, WHITE, WATER.base), strict=False):
        pen.line(pts(row), w=1.7, colour=colour)


def gear(pen: Pen, at: Wearer) -> None:
    tooth = ((-20, 6.4), (-12, 9.2), (12, 9.2), (20, 6.4))
    rim = [polar(50, 50, r, turn + dt) for turn in range(0, 360, 60) for dt, r in tooth]
    pen.flat(rounded(0.8, rim), CHEESE.base, 1.3)
    pen.flat(disc(50, 50, 2.2), CHEESE.shade, 1)


def flask(pen: Pen, at: Wearer) -> None:
    shape = rounded(3.5, "80 64, 88 64, 88 74, 98 94, 70 94, 80 74")
    glass = pen.part(shape, WATER._replace(base=WATER.light, shade=WATER.base), 1.5)
    pen.fill(slab(84, 88, 32, 16, 1), _POTION.base, clip=glass)
    pen.fill(slab(86, 94, 32, 6, 1), _POTION.shade, 0.8, 1.2, glass)
    pen.dots(pts("80 88, 87 84.5, 89.5 89.5"), 1.3, _POTION.light)
    pen.part(slab(84, 64, 12, 3.4, 1.5), SNOW, 1.2)


def test_tube(pen: Pen, at: Wearer) -> None:
    """Draw a test tube with its mouth at (50, 40)."""
    glass = pen.flat(slab(50, 51, 7, 22, 3.4), WATER.light, 1.3)
    pen.fill(slab(50, 56, 9, 18, 1), ROSE.base, clip=glass)
    pen.line(pts("48.4 45, 48.4 57"), w=1, colour=WHITE, alpha=0.8)
    pen.part(slab(50, 40.5, 9.5, 2.6, 1.2), SNOW, 1.1)
    paw(pen, at, 54.5, 55, 80)


def drip(pen: Pen, at: Wearer) -> None:
    bead(pen, 50, 50, 1.9, ROSE, 0.8)


def fizz(pen: Pen, at: Wearer) -> None:
    bead(pen, 50, 50, 3.2, _POTION, 1)


def goggles(pen: Pen, at: Wearer) -> None:
    visor = slab(at.x, at.y - 0.5, 2 * at.spread + 18, 17, 8)
    pen.glyph(visor + visor[:1], w=1.7, colour=MINT.base, edge=0.8)
    pen.line(place(pts("1 -5, -2 -1"), at.x, at.y), w=1.2, colour=WHITE, alpha=0.9)


def magnifier(pen: Pen, at: Wearer) -> None:
    """Draw a magnifier with its lens at (50, 50)."""
    pen.glyph(pts("50 63, 50 76"), w=3.6, colour=RED.base, edge=1.3)
    pen.fill(disc(50, 50, 11.5), WATER.base, 0.3)
    pen.glyph(disc(50, 50, 11.5), w=2.4, colour=GOLD.base, edge=1.2)
    pen.line(arc(50, 50, 7.4, 7.4, 200, 260), w=1.8, colour=WHITE)
    paw(pen, at, 50, 72)
