"""The breaks. Each lasts a few seconds."""

from chillbi.sprites.draw.look import Item, Look, Prop
from chillbi.sprites.draw.particles import NOTE, at, rise
from chillbi.sprites.draw.poses.parts import RED
from chillbi.sprites.draw.props import pastimes, refreshments
from chillbi.sprites.draw.timeline import Key, Pose

_BUSY = Look(arms=("none", "none"))  # the prop draws the paws


def _held(draw: Prop) -> Item:
    return Item(draw, held=True)


def _alternate(first: Look, second: Look, ms: int, *items: Item, bob: float = 0) -> Pose:
    """Loop between two looks. In the second, the props show their next beat and rise by `bob`."""
    moved = (item._replace(beat=1, y=item.y - (0 if item.held else bob)) for item in items)
    first, second = first.plus(*items), second.plus(*moved)
    return Pose(first, loop=(Key(second, ms), Key(first, ms)))


def _dinner() -> Pose:
    sing = Look("arch", "o", ("up", "up"), glance=(0, -1.5), tint=RED, lean=-6, reach=(0, -3, 0, 4))
    left = sing.plus(Item(refreshments.barbecue))
    right = sing._replace(mouth="laugh", lean=6, reach=(0, 4, 0, -3))
    right = right.plus(Item(refreshments.barbecue, beat=1))
    song = rise(NOTE, (12, 38), 2, seconds=1.1, height=30, drift=-6)
    still = left.plus(at(NOTE, 11, 24), at(NOTE, 23, 13, tag=1))
    return Pose(still, loop=(Key(right, 580), Key(left, 580, emit=song)))


def _poses() -> dict[str, Pose]:
    lounge = Look("shut", "smile", lean=-6)
    watch = Look("open", "dot", glance=(1.5, -3))
    laugh = _BUSY._replace(eyes="squeeze", mouth="laugh", glance=(-1.5, -1.5), squash=1.03)
    scroll = _BUSY._replace(eyes="half", glance=(-1.5, -1.5))
    sip = _BUSY._replace(eyes="shut", mouth="none", glance=(0, -3), squash=0.98)
    talk = Look("open", "o", ("out", "none"), worried=True, glance=(-1.5, 0), lean=3)
    ponder = Look("blank", "dot", lean=3)
    browse = Look("open", "smile", ("cheek", "cheek"), glance=(1.5, 0), lean=-2)
    feast = _BUSY._replace(eyes="arch", mouth="laugh", glance=(1.5, -3), squash=1.03)
    leave = Look("arch", "smile", ("none", "up"), glance=(3, 0), lean=3, step=-1)
    return {
        "take_a_break": _alternate(
            lounge,
            lounge._replace(squash=1.03, lean=-4, step=0.8),
            830,
            _held(pastimes.sunglasses),
            Item(refreshments.holiday),
        ),
        "watch_netflix": _alternate(
            watch, watch._replace(mouth="rest", squash=0.97, lean=2), 500, Item(pastimes.television)
        ),
        "show_meme": _alternate(
            laugh, laugh._replace(squash=0.93, lean=-3), 165, Item(pastimes.meme), bob=-1.5
        ),
        "bathroom_break": _alternate(
            scroll,
            scroll._replace(lean=-2, step=0.6),
            580,
            _held(pastimes.phone),
            Item(pastimes.toilet_roll),
        ),
        "coffee_mission": _alternate(
            sip, sip._replace(eyes="arch", squash=1.04, lean=-3), 910, _held(refreshments.coffee)
        ),
        "urgent_call": _alternate(
            talk,
            talk._replace(mouth="flat", squash=0.95, lean=0, reach=(0, -5, 0, 0)),
            330,
            _held(pastimes.handset),
            Item(pastimes.ringing),
        ),
        "deep_thinking": _alternate(
            ponder, ponder._replace(hop=4, lean=-2), 1000, Item(pastimes.cosmos), bob=2
        ),
        "email_organizing": _alternate(
            browse,
            browse._replace(eyes="sparkle", lean=4, squash=1.03),
            660,
            Item(pastimes.shopping),
        ),
        "chimaek": _alternate(
            feast,
            feast._replace(mouth="rest", squash=0.95),
            410,
            Item(refreshments.chicken_and_beer),
        ),
        "company_dinner": _dinner(),
        "leave_work": _alternate(
            leave,
            leave._replace(step=1, lean=7, hop=2.5, reach=(0, 0, 2, 4)),
            330,
            _held(pastimes.briefcase),
            Item(pastimes.way_out),
        ),
    }


POSES = _poses()
