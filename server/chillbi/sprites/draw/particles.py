"""Small things that fly and fade. Each kind is a prop that is drawn round the square's middle."""

import random
from collections.abc import Callable, Iterator
from math import cos, exp, radians, sin

from chillbi.sprites.draw import geometry as shapes
from chillbi.sprites.draw import materials
from chillbi.sprites.draw.geometry import Path, Point, disc, oval, place, pts, slab, star
from chillbi.sprites.draw.look import Item, Prop, Wearer
from chillbi.sprites.draw.materials import Material
from chillbi.sprites.draw.ornaments import bead, charm
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.draw.timeline import Effect, ease_out, overshoot
from chillbi.sprites.palette import RAINBOW

_GRAVITY, _DRAG = 130, 2.6
_FLYING = 100  # added to a tag, so that a blend does not take it for one that stands still


def _charm(shape: Path, material: Material, size: float) -> Prop:
    return lambda pen, _: charm(pen, shape, material, 50, 50, size)


def _plain(draw: Callable[[Pen], object]) -> Prop:
    def prop(pen: Pen, _: Wearer) -> None:
        draw(pen)

    return prop


def _confetti(pen: Pen, at: Wearer) -> None:
    shape = disc(50, 50, 2) if at.beat % 3 == 2 else slab(50, 50, 5.6, 3, 0.8)
    pen.flat(shape, RAINBOW[at.beat], 0.9)


def _note(pen: Pen, at: Wearer) -> None:
    note = pts("0 4, 0 -5, 4 -2.5"), oval(-2, 4.5, 1.4, 0.9, -20)
    colour = (materials.ROSE.base, materials.WATER.shade)[at.beat % 2]
    pen.glyph(*(place(piece, 50, 50) for piece in note), w=2, colour=colour, edge=1.2)


def _crumb(pen: Pen, at: Wearer) -> None:
    pen.part(slab(50, 50, 3.6, 3, 1.2), at.skin, 0.9)


SPARKLE = _charm(shapes.SPARK, materials.CHEESE, 4.6)
HEART = _charm(shapes.HEART, materials.ROSE, 5)
STAR = _charm(star(0, 0, 1), materials.GOLD, 5)
DROP = _charm(shapes.DROP, materials.WATER, 2.8)
PUFF = _plain(lambda pen: pen.part(place(shapes.CLOUD, 50, 50, 5.5), materials.RICE, 1.1))
PETAL = _plain(lambda pen: pen.part(place(shapes.BLADE, 46, 50, 8), materials.PINK, 1))
SNOW = _plain(lambda pen: pen.part(shapes.flower(50, 50, 3, 6, 0.3), materials.SNOW, 1))
BUBBLE = _plain(lambda pen: bead(pen, 50, 50, 3, materials.WATER, 0.9))
CONFETTI: Prop = _confetti
NOTE: Prop = _note
CRUMB: Prop = _crumb

_COLOURS = {CONFETTI: len(RAINBOW), NOTE: 2}  # each is a beat
_UPRIGHT = (HEART, NOTE, PUFF, BUBBLE)


def at(kind: Prop, x: float, y: float, size: float = 1, turn: float = 0, tag: int = 0) -> Item:
    """Return one particle that stands still at (x, y)."""
    return Item(kind, x - 50, y - 50, turn, size, beat=tag % _COLOURS.get(kind, 1), tag=tag)


def burst(
    kind: Prop,
    origin: Point,
    count: int = 5,
    speed: float = 60,
    spread: float = 120,
    aim: float = 0,
    *,
    seconds: float = 0.8,
    weight: float = 1,
    size: float = 1,
    back: bool = False,
) -> Effect:
    """Throw particles in a fan around `aim`, in degrees from straight up."""
    rng = random.Random(count * 1000 + round(origin[0]))
    thrown = [
        (
            radians(aim + (spread * (i / (count - 1) - 0.5) if count > 1 else 0)),
            speed * rng.uniform(1.15, 1.4) * (1 if i % 2 else 1.25),
            rng.uniform(0.8, 1) * seconds,
            rng.uniform(0.8, 1.1) * size,
            0 if kind in _UPRIGHT else rng.choice((-1, 1)) * rng.uniform(160, 420),
        )
        for i in range(count)
    ]

    def effect(age: float) -> Iterator[Item]:
        flown = (1 - exp(-_DRAG * age)) / _DRAG
        fallen = weight * _GRAVITY * (age - flown) / _DRAG
        for i, (angle, pace, life, scale, spin) in enumerate(thrown):
            if age < life:
                x = origin[0] + sin(angle) * pace * flown
                y = origin[1] - cos(angle) * pace * flown + fallen
                turn = 180 + angle * 57 if kind is DROP else spin * age
                yield _flying(kind, i, x, y, turn, scale, age, life, back)

    return effect


def rise(
    kind: Prop,
    origin: Point,
    count: int = 3,
    *,
    seconds: float = 0.9,
    height: float = 24,
    drift: float = 0,
    size: float = 1,
) -> Effect:
    """Let particles float up one after another, weaving a little."""

    def effect(age: float) -> Iterator[Item]:
        for i in range(count):
            if 0 <= (own := age - i * 0.2) < seconds:
                t, way = own / seconds, 1 - 2 * (i % 2)
                x = origin[0] + drift * t + way * (min(i, 1) * 11 + 2.5 * sin(5 * t))
                y = origin[1] - height * ease_out(t)
                turn, scale = way * 12 * cos(5 * t), size * (1 - 0.15 * (i % 3))
                yield _flying(kind, i, x, y, turn, scale, own, seconds)

    return effect


def together(*effects: Effect) -> Effect:
    return lambda age: [item for effect in effects for item in effect(age)]


def _flying(
    kind: Prop,
    i: int,
    x: float,
    y: float,
    turn: float,
    size: float,
    age: float,
    life: float,
    back: bool = False,
) -> Item:
    """Return a particle that pops in, then shrinks as it fades, since some windows cannot fade."""
    left = min(1, (life - age) / (0.35 * life))
    size *= overshoot(min(1, age / 0.15 + 0.15)) * (0.35 + 0.65 * left)
    beat, tag = i % _COLOURS.get(kind, 1), i + _FLYING
    return Item(kind, x - 50, y - 50, turn, size, min(1, 0.2 + left), beat, back=back, tag=tag)
