"""Only work that is really done gets a cheer."""

import pytest

from chillbi.store import catalog
from chillbi.window.model.greetings import CLOSER
from chillbi.window.panels.collection.stamps import EARNED
from tests.window.simulated import session

DONE = session("a", "done", turn_seconds=99)


def says(pet, occasion):
    return pet.model.voice.speech.line in catalog.lines("white_tteok", occasion, "en")


@pytest.mark.parametrize(
    ("tests", "pose", "sound", "note"),
    [
        (None, "done", "done", "done in 1 min"),
        ("passed", "done", "done", "done in 1 min\ntests pass"),
        ("failed", "tests_failed", "failed", "tests failing"),
        ("stale", "untested", "attention", "last edit not tested"),
    ],
)
def test_the_verdict_decides_the_pose_the_sound_and_the_words(simulate, tests, pose, sound, note):
    pet = simulate()
    pet.show(DONE | {"tests": tests})
    assert (pet.model.pose, pet.sounds, pet.speech) == (pose, [sound], ["a", note])
    assert pet.model.voice.speech.icon == f"badge_{pose}"
    assert says(pet, "done") == (pose == "done")
    assert says(pet, "tests_failed") == (tests == "failed")


def test_a_cheer_for_green_tests_ends_with_a_turn_whose_tests_fail(simulate):
    pet = simulate()
    pet.tell("celebrate", project="a", ticket=False)
    pet.show(DONE | {"tests": "failed"})
    assert pet.model.pose == "tests_failed" and pet.speech[1] == "tests failing"


def test_the_pet_does_not_laugh_at_a_slice_while_tests_fail(simulate):
    pet = simulate(reduced_motion=False)
    pet.show(DONE | {"tests": "failed"})
    pet.wait_for_pose("tests_failed")
    pet.tell("slice")
    assert pet.describe()["gesture"] is None


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("stamp", {"id": "first_turn"}, EARNED),
        ("friendship", {"character_id": "mochi", "level": 2, "unlocked": "trick"}, CLOSER),
    ],
)
def test_good_news_waits_until_the_failure_is_gone(simulate, kind, fields, words):
    pet = simulate()
    pet.show(session("a", "thinking"))
    pet.tell(kind, **fields)
    pet.show(DONE | {"tests": "failed"})
    pet.wait(60)
    assert pet.model.voice.speech is None
    pet.show(session("a", "thinking"))
    assert pet.speech[0] == pet.model.words(words)


def test_a_pack_is_honest_too(simulate):
    pet = simulate()
    pet.show(DONE | {"tests": "failed"}, gacha={"active_character_id": "pack:cat"})
    assert pet.model.voice.speech.line == "It stopped, but it isn't done."


@pytest.mark.parametrize(
    ("other", "cheers"),
    [
        (session("b", "needs_you"), False),
        (session("b", "thinking"), False),
        (session("b", "done", waiting_for="question", seconds=99), False),
        (session("b", "done", tests="failed", seconds=99), False),
        (session("b", "idle"), True),
        (session("b", background=True), True),
    ],
)
def test_nobody_says_all_done_while_another_session_is_not(simulate, other, cheers):
    pet = simulate()
    pet.show(DONE, other)
    assert pet.speech[0] == "a" and says(pet, "done") == cheers


def test_a_cheer_is_taken_back_when_another_session_begins_to_wait(simulate):
    pet = simulate()
    pet.show(DONE, session("b", "idle"))
    pet.show(DONE, session("b", "needs_you"))
    assert pet.speech[0] == "a" and not pet.model.voice.speech.line


@pytest.mark.parametrize(
    "later", [{"failing_runs": 1}, {"activity": "done", "tests": "stale"}], ids=str
)
def test_a_cheer_that_waited_behind_the_card_is_dropped_once_it_is_untrue(simulate, later):
    pet = simulate(answer_permissions=True)
    pet.tell("permission", id="q", project="blog", tool="Bash", detail="ls")
    pet.tell("celebrate", project="shop", ticket=False)
    pet.show(session("shop"))
    assert pet.speech[0] == "The tests are green!" and not pet.panel("bubble")
    pet.show(session("shop") | later)
    pet.tell("permission_closed", id="q")
    assert "The tests are green!" not in pet.texts("bubble")
