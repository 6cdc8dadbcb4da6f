"""A Korean fat macaron, in pearls and a tiara."""

from chillbi.sprites.draw.character import Body, Character, Words
from chillbi.sprites.draw.geometry import blob, place, slab
from chillbi.sprites.draw.materials import LILAC, PINK, SNOW, Material
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.draw.trim import bead, crown, shine
from chillbi.sprites.palette import WHITE

_TOP = blob("50 25, 72 27, 84 38, 84 47, 50 48, 16 47, 16 38, 28 27")
_BOTTOM = blob("50 76, 84 75, 83 85, 68 89, 32 89, 17 85, 16 75")
_OUTLINE = blob(
    "50 25, 72 27, 84 38, 84 46, 78 48, 83 61, 78 74, 84 76, 83 85, 68 89, 32 89, 17 85, "
    "16 76, 22 74, 17 61, 22 48, 16 46, 16 38, 28 27"
)


def _surface(pen: Pen, body: Patch) -> None:
    pen.fill(slab(50, 49, 70, 6, 2), PINK.shade, 0.5, 1.5, body)
    for shell in (_TOP, _BOTTOM):
        pen.part(shell, LILAC, 1.3)
    frill = [(float(x), 45.5) for x in range(20, 81, 4)]
    pen.dots(frill, 2.5, "#8A6CC9")
    pen.dots(place(frill, 0, -0.5), 1.8, "#DCCBFA")


def _garnish(pen: Pen) -> None:
    shine(pen, 31, 34, -26)
    for x in range(20, 81, 6):
        bead(pen, x, 77.5 - ((x - 50) / 20) ** 2, 2.3, SNOW, 0.8)
    crown(pen, 56, 22, 1, 10)


CHARACTER = Character(
    rarity=4,
    category="dessert",
    en=Words(
        "Ttungcaron",
        "Believes that more filling solves most things.",
        ("More cream, darling.", "You may admire the tiara.", "We deserve a treat."),
    ),
    ko=Words(
        "뚱카롱",
        "필링은 많을수록 좋다고 믿는 공주님.",
        ("크림은 다다익선!", "티아라 구경해도 돼요.", "오늘은 달달하게 가요."),
    ),
    body=Body(
        outline=_OUTLINE,
        material=Material(WHITE, "#FFF4EA", "#F7C4CC"),
        face=(50, 61),
        spread=12.5,
        shoulders=(19, 81),
        skin=LILAC,
        brow=14,
        sparkles=((23, 19, 4), (84, 22, 3)),
        twinkles=((70, 37), (29, 82), (66, 83), (40, 36)),
        surface=_surface,
        garnish=_garnish,
    ),
)
