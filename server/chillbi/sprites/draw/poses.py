"""Every pose as a timeline of looks.

Each change of frame costs the window some CPU, and each change of silhouette costs the display
server more. So loops hold their frames for long, and move faces and paws rather than outlines.
"""

from typing import NamedTuple

from chillbi.sprites.draw.look import Look
from chillbi.sprites.draw.props import feelings, pastimes, refreshments, work

Step = tuple[Look, int]  # and its milliseconds


class Pose(NamedTuple):
    still: Look
    steps: list[Step]


_BLINK_MS = 130
_RED, _BLUE, _VIOLET = "#FF8478", "#93B4FF", "#A595F2"


def _alternate(first: Look, second: Look, ms: int, rounds: int = 3) -> Pose:
    """Two looks in turn, the second on the props' next beat. Open eyes blink after `rounds`."""
    steps = [(first, ms), (second._replace(beat=1), ms)]
    if first.eyes in ("open", "teary"):
        blink = (first._replace(eyes="shut"), _BLINK_MS)
        steps = [*steps * rounds, (first, ms // 2), blink]
    return Pose(first, steps)


def _breathe(look: Look, ms: int = 1200) -> Pose:
    return _alternate(look, look._replace(squash=look.squash + 0.025), ms, rounds=2)


def _calm() -> Pose:
    rest, rising, full = Look(), Look(squash=1.013), Look(squash=1.026)
    breath = [(rising, 260), (full, 1100), (rising, 260)]
    blink = [(rest, 900), (Look("shut"), _BLINK_MS), (rest, 600)]
    glance = [(rest, 600), (Look(glance=(-2.5, 0)), 1300), (rest, 700)]
    return Pose(rest, [*blink, *breath, (rest, 1500), *breath, *blink, *breath, *glance, *breath])


def _cheer(look: Look, pause: int) -> Pose:
    """Two hops and a rest."""
    up = look._replace(squash=1.05, hop=4, lean=4, beat=1)
    down = look._replace(squash=0.95)
    return Pose(up, [(down, 180), (up, 280), (down, 180), (up, 280), (look, pause)])


def _dangle(way: int) -> Pose:
    look = Look("wide", "o", ("up", "up"), "dangle", (2 * way, -1), squash=1.07, hop=3)
    return _alternate(look._replace(lean=12 * way), look._replace(lean=6 * way), 280)


def _moods() -> dict[str, Pose]:
    happy = Look("open", "smile", ("out", "out"), lean=-3, scene=feelings.hearts)
    startled = Look("wide", "o", ("out", "out"), glance=(0, -2), squash=1.07, scene=feelings.burst)
    hot = Look("half", "tongue", worried=True, tint=_RED, squash=0.93, scene=feelings.sweat)
    weary = Look("half", "dot", glance=(0, 1), squash=0.95, lean=-2, scene=feelings.low_battery)
    nod = weary._replace(eyes="shut", squash=0.91, lean=-5)
    sad = Look("teary", "frown", ("hug", "hug"), worried=True, tint=_BLUE, scene=feelings.rain)
    return {
        "calm": _calm(),
        "happy": _alternate(happy, happy._replace(lean=3, squash=1.02), 900),
        "joyful": _cheer(Look("arch", "laugh", ("up", "up"), scene=feelings.sparkles), 1300),
        "surprised": _alternate(startled, startled._replace(mouth="dot", glance=(2, -2)), 800),
        "panting": _alternate(hot, hot._replace(mouth="o", squash=0.96), 600),
        "drowsy": Pose(weary, [(weary, 1800), (nod, 1600), (nod._replace(mouth="o"), 1100)]),
        "lonely": _breathe(sad._replace(squash=0.94), 1400),
    }


def _activities() -> dict[str, Pose]:
    ponder = Look("open", "flat", ("rest", "chin"), glance=(3, -3), lean=-4, scene=work.thought)
    dots = [(ponder._replace(beat=beat), 600) for beat in range(3)]
    blink = (ponder._replace(eyes="shut", beat=2), _BLINK_MS)
    typing = Look("open", "dot", ("none", "none"), glance=(2, -3), scene=work.laptop)
    call = Look("open", "laugh", ("rest", "wave_out"), glance=(-2, 0), lean=-4, scene=work.alert)
    down = Look("cross", "wobble", tint=_VIOLET, squash=0.84, held=work.plaster, scene=work.failure)
    return {
        "thinking": Pose(dots[2][0], [*dots, *dots, blink]),
        "working": _alternate(typing, typing, 320, rounds=6),
        "needs_you": _alternate(call, call._replace(arms=("rest", "wave_in")), 380, rounds=4),
        "done": _cheer(Look("wink", "laugh", ("up", "up"), scene=work.confetti), 2400),
        "failed": _breathe(down, 1500),
    }


def _breaks() -> dict[str, Pose]:
    busy = Look(arms=("none", "none"))  # the prop draws the paws
    lounge = Look("shut", "smile", lean=-5, held=pastimes.sunglasses, scene=refreshments.holiday)
    watch = Look("open", "dot", glance=(1, -3), scene=pastimes.television)
    laugh = busy._replace(eyes="squeeze", mouth="laugh", glance=(-1, -2), scene=pastimes.meme)
    scroll = busy._replace(
        eyes="half", glance=(-1, -2), held=pastimes.phone, scene=pastimes.toilet_roll
    )
    sip = busy._replace(eyes="shut", mouth="none", glance=(0, -3), held=refreshments.coffee)
    talk = Look("open", "o", ("out", "none"), worried=True, held=pastimes.handset)
    talk = talk._replace(glance=(-2, 0), scene=pastimes.ringing)
    browse = Look("open", "smile", ("cheek", "cheek"), glance=(2, 0), scene=pastimes.shopping)
    feast = busy._replace(eyes="arch", mouth="laugh", glance=(1, -3))
    feast = feast._replace(scene=refreshments.chicken_and_beer)
    sing = Look("arch", "o", ("up", "up"), glance=(0, -2), tint=_RED, scene=refreshments.barbecue)
    leave = Look("arch", "smile", ("none", "up"), "step_left", (3, 0), held=pastimes.briefcase)
    leave = leave._replace(lean=3, scene=pastimes.way_out)
    return {
        "take_a_break": _breathe(lounge),
        "watch_netflix": _alternate(watch, watch._replace(mouth="cat"), 600),
        "show_meme": _alternate(laugh, laugh._replace(squash=0.95), 420),
        "bathroom_break": _alternate(scroll, scroll, 600),
        "coffee_mission": _alternate(sip, sip._replace(eyes="arch"), 1100),
        "urgent_call": _alternate(talk, talk._replace(mouth="flat"), 500),
        "deep_thinking": _breathe(Look("blank", "dot", lean=3, scene=pastimes.cosmos), 1500),
        "email_organizing": _alternate(browse, browse._replace(eyes="arch"), 800),
        "chimaek": _alternate(feast, feast._replace(mouth="cat"), 650),
        "company_dinner": _alternate(sing, sing._replace(mouth="laugh", lean=4), 650),
        "leave_work": _alternate(leave, leave._replace(feet="step_right", lean=6, hop=1.5), 420),
    }


def _states() -> dict[str, Pose]:
    tense = Look("squeeze", "wobble", ("cheek", "cheek"), worried=True, tint=_RED)
    asleep = Look("shut", "dot", ("none", "none"), squash=0.9, scene=feelings.bedtime)
    peek = Look("wide", "none", ("none", "none"), glance=(-2, -6), inset=12, scene=feelings.box)
    peek = peek._replace(worried=True)
    return {
        "stressed": _breathe(tense._replace(squash=0.95, scene=feelings.temper), 700),
        "asleep": Pose(asleep, [(asleep._replace(beat=1), 2000), (asleep, 13_000)]),
        "hiding": _alternate(peek, peek._replace(glance=(2, -6)), 1000),
        "speaking": _alternate(Look(mouth="smile"), Look(mouth="dot"), 300, rounds=5),
        "dragged_left": _dangle(-1),
        "dragged_right": _dangle(1),
    }


def _gestures() -> dict[str, Pose]:
    squished = Look("squeeze", "smile", ("out", "out"), squash=0.76)
    glad = Look("arch", "smile", scene=feelings.hearts)
    rebound = glad._replace(arms=("up", "up"), mouth="laugh", squash=1.08, hop=2)
    poked = [(squished._replace(squash=0.88), 40), (squished, 120), (rebound, 130)]
    poked += [(glad._replace(squash=0.95), 100), (glad._replace(beat=1), 420)]

    dread = Look("wide", "dot", glance=(0, -2), squash=0.96, scene=feelings.knife)
    chop = Look("squeeze", "none", squash=0.88, scene=feelings.slash)
    apart = Look("wide", "none", ("out", "out"), cut=15)
    popped = Look("arch", "laugh", ("up", "up"), squash=1.08, hop=3, scene=feelings.sparkles)
    near = apart._replace(cut=8)
    sliced = [(dread, 300), (chop, 110), (near, 70), (apart, 450), (near, 70), (popped, 400)]

    flinch = Look("squeeze", "wobble", ("cheek", "cheek"), worried=True, scene=feelings.sweat)
    left, right = flinch._replace(lean=-4, squash=0.9), flinch._replace(lean=4, squash=0.9)
    wince = [(left, 90), (right, 90), (left, 90), (flinch._replace(squash=0.95, beat=1), 420)]
    return {
        "poked": Pose(squished, poked),
        "sliced": Pose(apart, sliced),
        "wince": Pose(left, wince),
    }


TIMELINES = _moods() | _activities() | _breaks() | _states() | _gestures()
