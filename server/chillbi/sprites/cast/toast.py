"""A slice of toast under a pat of butter."""

from chillbi.sprites.draw.character import Body, Character, Words
from chillbi.sprites.draw.geometry import blob, oval, place, slab, stretch
from chillbi.sprites.draw.materials import BAKED, CRUMB, CRUST, Material
from chillbi.sprites.draw.pen import Patch, Pen

_LOAF = blob(
    "50 22, 74 23, 86 33, 84 46, 78 49, 78 52, 81 76, 79 88, 66 88.5, 34 88.5, 21 88, "
    "19 76, 22 52, 22 49, 16 46, 14 33, 26 23"
)


def _surface(pen: Pen, body: Patch) -> None:
    crumb = pen.part(place(stretch(place(_LOAF, -50, -56), 0.82, 0.85), 48.4, 56.6), CRUMB, 0)
    pen.fill(oval(48, 43, 18, 9), "#EDA653", 0.7, 4.5, crumb)
    pen.fill(blob("37 41, 48 38, 61 39, 59 45, 55 45, 55 51, 50 51, 50 46, 38 47"), "#FFE680")


def _garnish(pen: Pen) -> None:
    pen.part(slab(48, 38, 12, 9, 2.5, -12), Material("#FFFDE0", "#FFF0A0", "#FFCF4D"), 1.2)


CHARACTER = Character(
    rarity=2,
    category="bakery",
    en=Words(
        "Toast",
        "A morning person. Warm, and never burnt out.",
        ("Good morning, whatever the time!", "My butter is slipping.", "Have you eaten?"),
    ),
    ko=Words(
        "토스트",
        "타 버리지 않을 만큼만 열심인 아침형 빵.",
        ("몇 시든 좋은 아침!", "앗, 버터 미끄러져요.", "밥은 먹었어요?"),
    ),
    body=Body(
        outline=_LOAF,
        material=CRUST,
        face=(48.4, 64),
        spread=11.5,
        shoulders=(21, 79),
        skin=BAKED,
        surface=_surface,
        garnish=_garnish,
    ),
)
