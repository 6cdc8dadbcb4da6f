"""Runs of keys that several poses use."""

from math import sin, tau

from chillbi.sprites.draw.look import Look
from chillbi.sprites.draw.particles import PUFF, burst, together
from chillbi.sprites.draw.timeline import Act, Effect, Key, blink, ease_in, ease_out, wobble

RED, BLUE, VIOLET = "#FF8478", "#93B4FF", "#A595F2"  # tints of the forehead


def wave(share: float, times: int = 1, late: float = 0) -> float:
    """Return a sine wave from -1 to 1 that repeats `times` in a round."""
    return sin(tau * (share * times - late))


def breath(look: Look) -> Act:
    full = look._replace(squash=look.squash + 0.02)
    return Key(full, 560), Key(full, 450), Key(look, 720)


def resting(look: Look) -> Act:
    """Return an idle loop of about a dozen frames in twelve seconds. Closed eyes do not blink."""
    lids = blink(look) if look.eyes in ("open", "teary", "half", "wide") else ()
    return (
        Key(look, 1900),
        *breath(look),
        Key(look, 2200),
        *lids,
        Key(look, 4200),
        *lids,
        Key(look, 1400),
    )


def jump(look: Look, height: float, lean: float = 0, emit: Effect | None = None) -> Act:
    """Return the keys from a crouch into the air, and down into the next crouch."""
    ms, depth = round(90 + 7 * height), min(1, 0.35 + height / 22)
    return (
        Key(look._replace(squash=1 + 0.16 * depth, hop=height * 0.25), 65, ease_in, emit),
        Key(look._replace(squash=1, hop=height, lean=lean), ms, ease_out),
        Key(look._replace(squash=1 + 0.1 * depth, lean=lean / 3), ms - 20, ease_in),
        Key(look._replace(squash=1 - 0.2 * depth, reach=(-2, 6, 2, 6)), 65, ease_out),
    )


def dust() -> Effect:
    """Return puffs of dust from under both feet."""
    left, right = (
        burst(PUFF, (50 + 28 * way, 89), 2, 44, 30, 72 * way, seconds=0.5, weight=0)
        for way in (-1, 1)
    )
    return together(left, right)


def settle(look: Look) -> Key:
    return Key(look, 560, wobble)
