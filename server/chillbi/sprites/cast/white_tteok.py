"""A plain mound of pounded rice."""

from chillbi.sprites.draw.character import Body, Character, Words
from chillbi.sprites.draw.geometry import blob
from chillbi.sprites.draw.materials import RICE
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.draw.trim import shine


def _garnish(pen: Pen) -> None:
    shine(pen, 31, 44, -40, 1.1)


CHARACTER = Character(
    rarity=2,
    category="tteok",
    en=Words(
        "White Tteok",
        "Plain, warm and always on your side.",
        ("Squish!", "I'm right here.", "You're doing fine.", "Still warm from the steamer."),
    ),
    ko=Words(
        "흰떡",
        "담백하고 따끈한, 언제나 내 편.",
        ("말랑!", "나 여기 있어요.", "잘하고 있어요.", "방금 쪄서 따끈해요."),
    ),
    body=Body(
        outline=blob("50 89, 76 88.5, 87 76, 83 52, 71 35, 50 31, 29 35, 17 52, 13 76, 24 88.5"),
        material=RICE,
        face=(50, 65),
        spread=14,
        shoulders=(17, 83),
        garnish=_garnish,
    ),
)
