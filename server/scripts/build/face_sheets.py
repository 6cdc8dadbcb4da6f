"""Close-ups of the faces, for the contact sheets."""

from PIL import Image

from chillbi.sprites.draw.character import Body
from chillbi.sprites.draw.expression import Expression
from chillbi.sprites.draw.faces import draw_face
from chillbi.sprites.draw.geometry import slab
from chillbi.sprites.draw.pen import Pen

# Between them they show every kind of eyes and mouth.
EXPRESSIONS = {
    "rest": Expression(),
    "gaze": Expression("open", "flat", gaze=(1, -1)),
    "blink": Expression(blink=0.5),
    "smile": Expression("open", "smile"),
    "laugh": Expression("arch", "laugh"),
    "wink": Expression("wink", "smile"),
    "delight": Expression("sparkle", "laugh"),
    "focus": Expression("focus", "pout"),
    "surprise": Expression("wide", "o"),
    "blank": Expression("blank", "none"),
    "hot": Expression("half", "tongue", worried=True),
    "asleep": Expression("shut", "dot"),
    "sad": Expression("teary", "frown", worried=True),
    "strain": Expression("squeeze", "wobble", worried=True),
    "dizzy": Expression("dizzy", "o"),
    "failed": Expression("cross", "wobble"),
}


def bare_face(body: Body, expression: Expression, px: int) -> Image.Image:
    """The face alone, in grey on a plain ground, so that no body helps to tell whose it is."""
    pen = Pen(px * 2)
    draw_face(pen, pen.flat(slab(50, 50, 60, 60, 1), "#F2E6D8", 0), body, expression, (50, 50))
    left = px // 2
    return pen.finish().crop((left, left, left + px, left + px)).convert("L").convert("RGBA")
