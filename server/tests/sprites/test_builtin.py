"""The built-in cast, through the interface that the window uses."""

import random
import subprocess
import sys
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from chillbi.poses import ACTIVITIES, POSES
from chillbi.sprites import cast, stock
from chillbi.sprites.cast import built_in_rig
from chillbi.sprites.draw.toppings import TOPPINGS

PX = 96


def changed(a, b):
    """The share of the canvas where two sprites differ visibly."""
    flat = [Image.alpha_composite(Image.new("RGBA", a.size, "grey"), it) for it in (a, b)]
    counts = ImageChops.difference(*flat).convert("RGB").convert("L").histogram()
    return sum(counts[16:]) / sum(counts)


def calm(name, px, toppings=()):
    return built_in_rig(name, px, toppings).still("calm")


def clear_of_the_edge(image):
    left, top, right, bottom = image.getchannel("A").getbbox()
    return min(left, top, image.width - right, image.height - bottom) >= 1


@pytest.mark.parametrize("pose", POSES)
def test_no_frame_touches_the_edge(pose):
    rng = random.Random(pose)
    # The fish is the widest and its face is off centre; the king is the tallest.
    name = rng.choice(["bungeoppang", "yakgwa", rng.choice(cast.IDS)])
    rig = built_in_rig(name, PX, rng.sample(list(TOPPINGS), 3))
    still, intro, loop = rig.clip(pose)
    for look in {still, *(step.look for step in (*intro, *loop)[::3])}:
        image = rig.draw(look)
        assert (image.mode, image.size) == ("RGBA", (PX, PX))
        assert clear_of_the_edge(image), name


def test_every_pose_has_a_look_of_its_own():
    stills = {pose: built_in_rig("white_tteok", PX).still(pose) for pose in POSES}
    for a, b in combinations(POSES, 2):
        least = 0.1 if a in ACTIVITIES and b in ACTIVITIES else 0.002
        assert changed(stills[a], stills[b]) > least, (a, b)


@pytest.mark.parametrize("name", cast.IDS)
def test_every_topping_shows_and_stays_on_the_body(name):
    plain = calm(name, 64)
    for topping in TOPPINGS:
        dressed = calm(name, 64, [topping])
        assert changed(plain, dressed) > 0.003, topping
        assert dressed.getchannel("A").getbbox() == plain.getchannel("A").getbbox(), topping


def test_no_topping_hides_another():
    alone = {topping: calm("white_tteok", 64, [topping]) for topping in TOPPINGS}
    for pair in combinations(TOPPINGS, 2):
        both = calm("white_tteok", 64, pair)
        assert all(changed(both, alone[topping]) > 0.003 for topping in pair), pair


def test_the_order_of_toppings_and_unknown_ones_change_nothing():
    wanted = calm("toast", PX, ["honey_glaze", "black_sesame"])
    assert calm("toast", PX, ["black_sesame", "from_the_future", "honey_glaze"]) == wanted


@pytest.mark.parametrize("pose", ["calm", "working"])
def test_frames_that_look_alike_share_a_look(pose):
    rig = built_in_rig("mochi", PX)
    looks = {frame.look for frame in rig.clip(pose).loop}
    assert len({rig.draw(look).tobytes() for look in looks}) == len(looks) > 4


@pytest.mark.parametrize("name", cast.IDS)
def test_the_portrait_is_the_calm_look_with_its_feet_on_the_floor(name):
    portrait = stock.portrait(name, 176)
    assert changed(portrait, calm(name, 176)) < 0.06
    assert portrait.getchannel("A").getbbox()[3] / 176 == pytest.approx(0.94, abs=0.02)


def test_gaze_turns_the_face():
    rig = built_in_rig("melon", PX)
    left, right = (rig.draw(rig.gazing(rig.clip("calm").still, x, 0)) for x in (-1, 1))
    assert changed(left, right) > 0.01


def test_unknown_names_are_refused_by_name():
    with pytest.raises(ValueError, match="'moonwalk'"):
        built_in_rig("mochi", PX).clip("moonwalk")
    with pytest.raises(ValueError, match="'pizza'"):
        built_in_rig("pizza", PX).still("calm")


def test_the_first_frame_needs_no_drawing_code():
    script = (
        "import sys\n"
        "from chillbi.sprites import edges, library, stock\n"
        "edges.one_bit(library.portrait_for(None, 'mochi', 176))\n"
        "stock.icon('star', 20), stock.boss(3, 176)\n"
        "print([m for m in sys.modules if m.endswith(('sprites.draw', 'cast', 'ImageDraw'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"
