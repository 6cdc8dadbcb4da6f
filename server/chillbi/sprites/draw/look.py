"""One frame of a pose, described for any body."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from chillbi.sprites.draw.geometry import Point
from chillbi.sprites.draw.materials import Material
from chillbi.sprites.draw.pen import Pen

Eyes = Literal["open", "teary", "half", "wide", "blank", "arch", "shut", "squeeze", "cross", "wink"]
Mouth = Literal["none", "cat", "flat", "frown", "wobble", "smile", "laugh", "o", "dot", "tongue"]
Arm = Literal["none", "rest", "out", "up", "wave_in", "wave_out", "hug", "chin", "cheek"]
Feet = Literal["stand", "dangle", "step_left", "step_right"]


class Wearer(NamedTuple):
    """What a prop knows of the character that it is drawn for."""

    x: float  # the centre of the face
    y: float
    spread: float
    skin: Material
    beat: int


Prop = Callable[[Pen, Wearer], None]


class Look(NamedTuple):
    eyes: Eyes = "open"
    mouth: Mouth = "cat"
    arms: tuple[Arm, Arm] = ("rest", "rest")
    feet: Feet = "stand"
    glance: Point = (0, 0)  # moves the face over the body
    worried: bool = False
    tint: str = ""  # of the forehead
    squash: float = 1  # of the height; the width makes up for it
    lean: float = 0
    hop: float = 0
    inset: float = 0  # room to leave free on both sides
    cut: float = 0  # the gap between the halves of a sliced body
    held: Prop | None = None  # moves with the body
    scene: Prop | None = None  # stays where it is
    beat: int = 0  # which of their frames the props show
