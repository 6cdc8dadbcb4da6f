"""Puts a frame together: limbs, body, toppings, face and props."""

from collections.abc import Callable, Sequence
from functools import partial

from PIL import Image

from chillbi.sprites.draw.character import Body
from chillbi.sprites.draw.faces import face
from chillbi.sprites.draw.geometry import FLOOR, SPARK, arc, oval, place, pts
from chillbi.sprites.draw.limbs import back_limbs, front_limbs
from chillbi.sprites.draw.look import Look, Wearer
from chillbi.sprites.draw.pen import LINE, Patch, Pen
from chillbi.sprites.draw.placement import placement
from chillbi.sprites.draw.toppings import dress
from chillbi.sprites.draw.trim import sparkle
from chillbi.sprites.palette import INK, WHITE


class Figure:
    """One character at one size. The costly layers are drawn once and shared by all its frames."""

    def __init__(
        self, body: Body, px: int, toppings: Sequence[str] = (), supersample: int | None = None
    ) -> None:
        self._body, self._toppings = body, toppings
        self._pen = partial(Pen, px, supersample)
        self._skin = body.skin or body.material
        self._torsos: dict[str, Patch] = {}
        self._inside = self._pen().mask(body.outline)
        self._aura, self._behind = self._layer(body.aura), self._layer(body.behind)

    def draw(self, look: Look) -> Image.Image:
        body, pen = self._body, self._pen()
        x, y = body.face[0] + look.glance[0], body.face[1] + look.glance[1]
        at = Wearer(x, y, body.spread, self._skin, look.beat)
        if self._behind:
            pen.stamp(self._behind)
        back_limbs(pen, body, look)
        pen.stamp(self._torso(look.tint))
        for spot in body.twinkles[look.squash > 1 :: 2]:
            pen.fill(place(SPARK, *spot, 3.2), WHITE)
        face(pen, self._inside, look, at)
        front_limbs(pen, body, look, at)
        if look.held:
            look.held(pen, at)

        where = placement(pen, look)
        where.apply(pen)
        x, y = where.of(body.face)
        if look.cut:
            pen = self._halved(pen, x, where.of(self._crown(pen))[1], look.cut)
        if self._aura and not look.inset:  # a halo would give a hiding place away
            figure, pen = pen.layer(), self._pen()
            pen.stamp(self._aura)
            pen.stamp(figure)
        if look.scene:
            look.scene(pen, at._replace(x=x, y=y))
        else:
            for glitter in body.sparkles:
                sparkle(pen, *glitter)
        return pen.finish()

    def _layer(self, draw: Callable[[Pen], None] | None) -> Patch | None:
        if draw is None:
            return None
        pen = self._pen()
        draw(pen)
        return pen.layer()

    def _torso(self, tint: str) -> Patch:
        if tint not in self._torsos:
            body, pen = self._body, self._pen()
            x, y = body.face
            pen.part(body.outline, body.material, LINE)
            if body.surface:
                body.surface(pen, self._inside)
            if tint:
                pen.fill(
                    oval(x, y - 24, 40, 20), WHITE, 0.85, 5, self._inside
                )  # or blue turns grey
                pen.fill(oval(x, y - 26, 38, 17), tint, 0.75, 5, self._inside)
            dress(pen, self._inside, x, y - body.brow, self._toppings)
            if body.garnish:
                body.garnish(pen)
            self._torsos[tint] = pen.layer()
        return self._torsos[tint]

    def _crown(self, pen: Pen) -> tuple[float, float]:
        """The top of the body, straight above the face."""
        x = self._body.face[0]
        return next((x, y) for y in range(FLOOR) if pen.covers(self._inside, (x, y)))

    def _halved(self, whole: Pen, x: float, top: float, gap: float) -> Pen:
        """The figure cut at `x`, its halves held together by stretchy strands."""
        pen, k, side = whole.fresh(), whole.unit, whole.image.width
        middle, reach = (top + FLOOR) / 2, (FLOOR - top) / 2
        for drop in (-0.4, 0.05, 0.5):
            strand = arc(x, middle + reach * drop, gap / 2 + 1, gap / 5, 0, 180)
            pen.glyph(strand, w=2.2, colour=self._body.material.light, edge=1.1)
        for way, start, end in ((-1, 0, round(x * k)), (1, round(x * k), side)):
            half = Patch(
                whole.image.crop((start, 0, end, side)), start + round(way * gap / 2 * k), 0
            )
            pen.stamp(half)
            edge = x + way * gap / 2
            solid = half._replace(image=half.image.getchannel(3))
            pen.line(place(pts("0 0, 0 100"), edge, 0), w=2 * LINE, colour=INK, clip=solid)
            pen.flat(oval(edge, middle, 1.9, reach - 0.5), self._body.material.light)
        return pen
