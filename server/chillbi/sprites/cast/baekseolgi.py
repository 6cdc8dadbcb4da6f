"""A snow-white steamed block with a heart on top."""

from chillbi.sprites.draw.character import Body, Character, Words
from chillbi.sprites.draw.geometry import HEART, rounded
from chillbi.sprites.draw.materials import RICE, ROSE
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.draw.trim import cube


def _surface(pen: Pen, body: Patch) -> None:
    cube(pen, body, 27, 18, 82, "#FFFEFA")


def _garnish(pen: Pen) -> None:
    pen.part([(51 + x * 8.4 - y * 1.8, 34.4 + y * 5) for x, y in HEART], ROSE, 0)


CHARACTER = Character(
    rarity=2,
    category="tteok",
    en=Words(
        "Baekseolgi",
        "Celebrates everything, even a passing lint check.",
        ("Congratulations! On anything!", "Careful, I crumble.", "This heart is for you."),
    ),
    ko=Words(
        "백설기",
        "작은 일도 백일잔치처럼 축하해 줘요.",
        ("뭐든 축하해요!", "살살요, 부스러져요.", "이 하트 가져요."),
    ),
    body=Body(
        outline=rounded(9, "18 41, 30 27, 82 27, 82 76, 71 88, 18 88"),
        material=RICE,
        face=(45, 65),
        spread=12,
        shoulders=(18, 81),
        surface=_surface,
        garnish=_garnish,
    ),
)
