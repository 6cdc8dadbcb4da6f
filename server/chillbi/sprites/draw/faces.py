"""A face's expression, and the style that makes it one character's own.

A style's paths are for the right side, and are mirrored.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from chillbi.sprites.draw.geometry import Path, Point, arc, blob, disc, oval, place, pts, stretch
from chillbi.sprites.draw.pen import Patch, Pen
from chillbi.sprites.palette import BLUSH, EYE, WHITE

Eyes = Literal[
    "open",
    "teary",
    "half",
    "focus",
    "sparkle",
    "wide",
    "blank",
    "dizzy",
    "arch",
    "shut",
    "squeeze",
    "cross",
    "wink",
]
Mouth = Literal[
    "none", "rest", "flat", "frown", "wobble", "pout", "smile", "laugh", "o", "dot", "tongue"
]


class Expression(NamedTuple):
    eyes: Eyes = "open"
    mouth: Mouth = "rest"
    worried: bool = False
    gaze: Point = (0, 0)  # each from -1 to 1; moves the eyes within the face
    blink: float = 0  # from 0, open, to 1, shut


class FaceAt(NamedTuple):
    """Where a face is being drawn, and what it shows."""

    x: float  # midway between the eyes
    y: float
    spread: float
    inside: Patch  # the body, to clip soft paint
    expression: Expression

    def centred(self, path: Path) -> Path:
        return place(path, self.x, self.y)

    def paired(self, path: Path) -> list[Path]:
        """Return a path that is given about the right eye, placed at both eyes."""
        return [place(stretch(path, side), self.x + side * self.spread, self.y) for side in (-1, 1)]


Marks = Callable[[Pen, FaceAt], None]

_CAT_MOUTH = tuple(arc(x, 0.2, 2, 2, 12, 168) for x in (-2, 2))
_CHEEK = oval(5.4, 6.4, 5, 3.1)


class EyeStyle(NamedTuple):
    shape: Path = oval(0, 0, 4.15, 4.7, 12)
    iris: str = "#B06A48"  # the light in the lower half
    glints: tuple[Path, ...] = (disc(-1.25, -1.75, 1.6), disc(1.75, 1.65, 0.75))  # not mirrored
    pupil: float = 0  # if set, the eye is white round a pupil of this radius
    lid: tuple[float, float] | None = None  # the share that it covers at the inner and outer end
    lid_colour: str = ""  # if set, the lid is painted; else the eye is cut off at it
    lashes: tuple[Path, ...] = ()  # from the outer corner
    weight: float = 1.9  # of a closed eye
    resting: Path | None = None  # for eyes that stay closed until something happens


class BrowStyle(NamedTuple):
    shape: Path  # about its own centre
    height: float = 8.5  # above the eye
    weight: float = 1.3  # 0 for a filled shape
    colour: str = EYE
    edge: float = 0  # an outline, for pale brows
    raised: float = 0  # how much higher the right one is


class MouthStyle(NamedTuple):
    strokes: tuple[Path, ...] = _CAT_MOUTH  # at rest
    parted: Path | None = None  # an opening at rest
    grin: Path = blob("-4.6 -.6, 0 .3, 4.6 -.6, 3.6 3.6, 0 5.8, -3.6 3.6")
    teeth: tuple[Path, ...] = ()  # seen in an open mouth
    overbite: tuple[Path, ...] = ()  # teeth seen at rest
    tongue: Path | None = None  # its tip, seen at rest
    lips: str = ""  # their colour
    pursed: Path | None = None  # their shape at rest
    width: float = 1  # of the other mouths
    weight: float = 1.3
    drop: float = 2.4  # below the eyes


def blush(pen: Pen, at: FaceAt, shape: Path = _CHEEK, colour: str = BLUSH) -> None:
    cheeks = pen.mask(*at.paired(shape))
    pen.paint(cheeks, "#FFE9DC", 0.75, 1.2, at.inside)  # pale first: pink on green looks muddy
    pen.paint(cheeks, colour, 0.72, 0.8, at.inside)


def hatched_blush(pen: Pen, at: FaceAt) -> None:
    blush(pen, at)
    spots = (at.x + side * (at.spread + 5.4) + dx for side in (-1, 1) for dx in (-1.2, 1.2))
    hatching = (place(pts(".5 -.8, -.5 .8"), x, at.y + 6.4) for x in spots)
    pen.line(*hatching, w=0.8, colour=WHITE, alpha=0.75, clip=at.inside)


class FaceStyle(NamedTuple):
    eyes: EyeStyle = EyeStyle()
    brows: BrowStyle | None = None  # without them, thin ones appear with worry
    mouth: MouthStyle = MouthStyle()
    under: Marks = hatched_blush  # cheeks, freckles and shadows
    over: Marks | None = None  # glasses, a nose, a moustache
