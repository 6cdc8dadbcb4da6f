"""The character's pose and place, with no display."""

import pytest

from chillbi.window.scene.poses import choose_pose
from chillbi.wire import codec
from chillbi.wire.snapshot import Snapshot
from tests.support import wait_until
from tests.window.simulated import session, state


def busy(*activities, **rest):
    return state(*(session(str(n), activity) for n, activity in enumerate(activities)), **rest)


@pytest.mark.parametrize(
    ("given", "act", "pose"),
    [
        ({}, None, "calm"),
        (busy(mood="a_later_mood"), None, "calm"),
        (busy(idle=299), None, "calm"),
        (busy(idle=300), None, "asleep"),
        (busy(mood="lonely", idle=2405), None, "lonely"),
        (busy(mood="lonely", idle=2415), None, "asleep"),
        (busy(stress=79), None, "calm"),
        (busy(stress=80), None, "stressed"),
        (busy("working", idle=9000), None, "working"),
        (busy("done", "working", idle=9000), None, "done"),
        (busy("done", idle=9000), None, "asleep"),
        (state(session(work="testing")), None, "testing"),
        (state(session("one", "done", waiting_for="question")), None, "asking"),
        (busy("working"), "chimaek", "chimaek"),
        (busy("working", delay_seconds_left=3), "chimaek", "hiding"),
        (busy("needs_you", idle=9000, stress=99, delay_seconds_left=3), "chimaek", "needs_you"),
    ],
)
def test_the_pose(given, act, pose):
    assert choose_pose(codec.from_json(Snapshot, given), act=act) == pose


def test_only_the_users_own_pat_interrupts_a_call_and_only_briefly(simulate):
    pet = simulate()
    pet.show(session("one", "needs_you"))
    pet.wait_for_pose("needs_you")
    pet.tell("slice")
    pet.tell(
        "break",
        flavour="",
        boss_alert=0,
        tool="take_a_break",
        summary="Ah.",
        stress_before=50,
        stress=20,
    )
    pet.wait(0.2)
    assert pet.describe()["pose"] == "needs_you"
    pet.click("toolbar", "pet")
    pet.wait_for_pose("poked")
    pet.wait(1)
    assert pet.describe()["pose"] == "needs_you"


def test_a_gesture_plays_once_and_gives_way_again(simulate):
    pet = simulate(reduced_motion=False)
    pet.wait_for_pose("calm")
    pet.tell("wince")
    pet.wait_for_pose("wince")
    pet.wait(3)
    assert pet.describe()["pose"] == "calm"


def test_the_pet_steps_aside_for_a_dialog_and_comes_back(simulate):
    pet = simulate(position=[683, 500])
    place = pet.body
    pet.click("toolbar", "collection")
    pet.answer_inventory()
    wait_until(lambda: pet.rect("collection").overlap(pet.body) is None)
    pet.click("collection", "close")
    assert pet.body == place
