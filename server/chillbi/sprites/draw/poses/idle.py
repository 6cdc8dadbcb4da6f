"""The small acts that every character does at rest, and its greeting."""

from chillbi.sprites.draw.look import Look
from chillbi.sprites.draw.particles import NOTE, SPARKLE, burst, rise
from chillbi.sprites.draw.poses.parts import jump, settle
from chillbi.sprites.draw.timeline import Key, Pose, blink, ease_out, overshoot


def _looking_round() -> Pose:
    left, right = (Look(mouth="dot", glance=(3 * way, 0), lean=4 * way) for way in (-1, 1))
    keys = (Key(left, 230, ease_out), Key(left, 700), Key(right, 300), Key(right, 700))
    return Pose(left, (*keys, Key(Look(), 230), *blink(Look())))


def _stretching() -> Pose:
    tall = Look("squeeze", "o", ("up", "up"), squash=1.13, reach=(0, -4, 0, -4), droop=-8)
    keys = (
        Key(Look("shut", "dot", squash=0.92), 270),
        Key(tall, 430),
        Key(tall._replace(lean=4), 330),
    )
    return Pose(tall, (*keys, Key(Look("shut", "smile", squash=0.92), 230), settle(Look())))


def _humming() -> Pose:
    left, right = (Look("arch", "dot", lean=5 * way, step=-0.6 * way) for way in (-1, 1))
    tune = rise(NOTE, (84, 36), 2, seconds=1.1, drift=10)
    return Pose(
        left, (Key(left, 270, emit=tune), Key(right, 400), Key(left, 400), Key(Look(), 530))
    )


def _greeting() -> Pose:
    out = Look("arch", "laugh", ("rest", "wave_out"), lean=-3)
    inward = out._replace(arms=("rest", "wave_in"), lean=-7, squash=1.03)
    glitter = burst(SPARKLE, (80, 36), 3, 50, 100, 20, weight=0.3)
    crouch = Key(Look("sparkle", "smile", squash=0.86), 170, ease_out)
    waves = (Key(inward, 165), Key(out, 165)) * 3
    return Pose(out, (crouch, *jump(out, 9, -4, glitter), Key(out, 170, overshoot), *waves))


POSES = {
    "looking_round": _looking_round(),
    "stretching": _stretching(),
    "humming": _humming(),
    "greeting": _greeting(),
}
