"""A green grape that carries its little siblings."""

from chillbi.sprites.draw.character import Body, Character, Words
from chillbi.sprites.draw.geometry import curve, oval
from chillbi.sprites.draw.materials import GRAPE, LEAF
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.draw.trim import bead, shine


def _surface(pen: Pen, body: Patch) -> None:
    pen.fill(oval(55, 81, 15, 4.2, -12), "#F4FFA8", 0.85, 2.6, body)  # light through the fruit


def _garnish(pen: Pen) -> None:
    shine(pen, 36, 41, -46, 1.1)
    tendril = curve("49 22, 42 23, 35 20, 35 14, 40 14, 39 19, 32 23, 28 20")
    pen.glyph(tendril, w=1.1, colour=LEAF.light)
    pen.glyph(curve("50 29, 50 21, 53 13"), w=2.8, colour="#B58450")
    for x, y, r in ((68, 21, 6), (72, 32, 6.4), (61, 28, 6.6)):
        bead(pen, x, y, r, GRAPE, 1.5)


CHARACTER = Character(
    rarity=2,
    category="fruit",
    en=Words(
        "Green Grape",
        "The eldest of the bunch, and proud of it.",
        ("Fresh as ever!", "Don't wake the little ones.", "Pop! Just kidding."),
    ),
    ko=Words(
        "청포도",
        "동생들을 업고 다니는 송이의 맏이.",
        ("오늘도 상큼!", "쉿, 동생들 깨요.", "톡! 농담이에요."),
    ),
    body=Body(
        outline=oval(50, 58, 28.5, 30),
        material=GRAPE,
        face=(50, 63),
        spread=12,
        shoulders=(23, 77),
        surface=_surface,
        garnish=_garnish,
    ),
)
