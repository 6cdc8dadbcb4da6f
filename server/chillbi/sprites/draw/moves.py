"""Short runs of keys, from which the characters build their own acts."""

from chillbi.sprites.draw import particles
from chillbi.sprites.draw.limbs import paw
from chillbi.sprites.draw.look import Item, Look, Prop, Wearer
from chillbi.sprites.draw.pen import Pen
from chillbi.sprites.draw.timeline import Act, Ease, Effect, Key, ease_out, linear, smooth, wobble

HEARTS = particles.rise(particles.HEART, (84, 36))
GLITTER = particles.burst(
    particles.SPARKLE, (50, 34), count=4, speed=75, spread=150, weight=0.3, back=True
)


def hold(look: Look, ms: int, stay: int, ease: Ease = smooth, emit: Effect | None = None) -> Act:
    """Reach the look in `ms`, and keep it for `stay`."""
    return Key(look, ms, ease, emit), Key(look, stay)


def alternate(first: Look, second: Look, ms: int, rounds: int) -> Act:
    return (Key(first, ms), Key(second, ms)) * rounds


def jump(top: Look, ms: int = 400, depth: float = 0.14, emit: Effect | None = None) -> Act:
    """Crouch, fly to `top`, and land `ms` later. At the top, any turn is half done."""
    crouch = top._replace(hop=0, lean=0, roll=0, twirl=0, squash=1 - depth)

    def aloft(t: float) -> Key:
        """Return one step of a parabola, since a single ease would stall a turn at the top."""
        height, stretch = 4 * t * (1 - t), 1 + depth * abs(1 - 2 * t)
        look = top._replace(hop=top.hop * height, lean=top.lean * height, squash=stretch)
        look = look._replace(roll=top.roll * 2 * t, twirl=top.twirl * 2 * t)
        return Key(look, ms // steps, linear, emit if t == 0.5 else None)

    steps = 2 * max(2, ms // 130)
    flight = (aloft(n / steps) for n in range(1, steps + 1))
    return Key(crouch, 130, ease_out), *flight, Key(crouch, 60, ease_out)


def settle(look: Look, emit: Effect | None = None) -> Act:
    """Spring back from a squash, and quiver to a stop."""
    sprung = Key(look._replace(squash=look.squash * 1.07), 110, ease_out, emit)
    return sprung, *hold(look, 400, 450 if emit else 150, wobble)


def offer(gift: Prop, pace: float = 1) -> Act:
    """Bring out a gift, which is drawn round (50, 80), and hold it out to the user."""
    shy = Look("open", "dot", ("none", "none"), glance=(0, 1.5), squash=0.94)
    shy = shy.plus(Item(gift, size=0.7, held=True), Item(_paws, held=True))
    glad = Look("arch", "smile", ("none", "none"), glance=(0, -3), squash=1.04, lean=4)
    glad = glad.plus(Item(gift, y=4, size=1.15, held=True), Item(_paws, y=4, held=True))
    return (
        *hold(shy, round(280 / pace), round(350 / pace)),
        Key(glad, round(260 / pace), ease_out, HEARTS),
        *alternate(glad._replace(lean=-4), glad, round(480 / pace), 1),
        Key(glad, 350),
    )


def _paws(pen: Pen, at: Wearer) -> None:
    for side in (-1, 1):
        paw(pen, at, 50 + side * 12, 82, side * 25)
