"""Each trouble is one silent bubble, and a mark for as long as it lasts."""

import pytest

from tests.window.simulated import NOON, session, state

TROUBLES = [
    ({"context_percent": 86}, {"context_percent": 84}, "context 86% full"),
    ({"failing_runs": 5}, {"failing_runs": 4}, "tests failed 5 times in a row"),
    ({"activity": "thinking", "seconds": 300}, {"seconds": 300}, "silent for 5 min"),
]


@pytest.fixture
def pet(simulate):
    pet = simulate(sound="all")
    pet.tell_details()
    return pet


def heard(pet):
    """Let every bubble pass, and return their texts."""
    found = []
    while texts := pet.texts("bubble"):
        found.append(" ".join(texts))
        speech = pet.model.voice.speech
        while pet.model.voice.speech is speech:
            pet.wait(1)
    return found


def quota(percent, resets_in=3600):
    row = {"agent": "claude", "window": "5h", "used_percent": percent}
    return [row | {"resets_at": NOON + resets_in}]


@pytest.mark.parametrize(("bad", "near", "words"), TROUBLES)
def test_a_trouble_is_told_once_through_a_wobble_and_a_reconnection(pet, bad, near, words):
    pet.show(session("a") | near)
    assert not heard(pet)
    pet.show(session("a") | bad)
    assert heard(pet) == [f"a {words}"]
    pet.show(session("a") | near)
    pet.wait(60)
    pet.show(session("a") | bad)
    pet.tell("disconnected")
    pet.wait(3600)
    pet.tell("connected")
    pet.show(session("a") | bad)
    assert not heard(pet) and not pet.sounds
    pet.click("toolbar", "sessions")
    assert words in pet.texts("sessions")


@pytest.mark.parametrize(("percent", "again"), [(84, 0), (None, 0), (20, 1)])
def test_a_context_is_told_again_only_after_it_has_really_emptied(pet, percent, again):
    pet.show(session("a", context_percent=90))
    heard(pet)
    pet.show(session("a", context_percent=percent))
    pet.wait(900)
    pet.show(session("a", context_percent=90))
    assert len(heard(pet)) == again


def test_what_was_wrong_before_the_window_opened_is_only_marked(simulate):
    rows = [session(str(n)) | bad for n, (bad, _, _) in enumerate(TROUBLES)]
    pet = simulate(None, state(*rows, quota=quota(97)))
    pet.tell_details(**{"0": {"shared_files": [{"name": "a.py", "session": "1"}]}})
    assert not heard(pet)


def test_two_sessions_that_share_files_get_one_bubble_and_a_mark_each(pet):
    pet.show(session("a"), session("b"))
    for names in (["x.py"], ["x.py", "y.py"]):
        a, b = ({"shared_files": [{"name": n, "session": s} for n in names]} for s in "ba")
        pet.tell_details(a=a, b=b)
        assert heard(pet) == ["a edits the same file as b x.py"] * (len(names) == 1)
    pet.click("toolbar", "sessions")
    assert {f"{s} also edits x.py and 1 more" for s in "ab"} <= set(pet.texts("sessions"))


def test_a_quota_is_told_at_each_level_and_once_at_its_reset(pet):
    told = []
    for percent in (79, 80, 79, 81, 94, 95, 94, 99):
        pet.show(quota=quota(percent))
        told += [text.partition(" of")[0] for text in heard(pet)]
    assert told == ["Claude 80%", "Claude 95%"]
    stopped = session("a", "failed", agent="claude", resets_at=NOON + 3630, seconds=99)
    pet.show(stopped, quota=quota(100))
    pet.wait(3700)
    for expected in (["Claude The 5-hour quota has reset."], []):
        pet.show(stopped, quota=quota(100))
        assert heard(pet) == expected
    pet.show(stopped, quota=quota(96, resets_in=20_000))
    assert len(heard(pet)) == 1
    pet.click("toolbar", "sessions")
    assert "its limit has reset" in pet.texts("sessions")


def test_a_limit_that_a_session_hit_is_told_when_it_ends_though_the_row_has_gone(pet):
    pet.show(session("a", "failed", agent="codex", resets_at=NOON + 600, seconds=99))
    pet.show()
    pet.wait(601)
    pet.show()
    assert heard(pet) == ["Codex The limit has reset."]


def test_trouble_waits_out_the_hidden_hour_and_is_dropped_if_it_has_passed(pet):
    pet.open_menu()
    pet.click("menu", "hide")
    pet.show(session("a", failing_runs=5), session("b", failing_runs=5))
    pet.show(session("a"), session("b", failing_runs=6))
    assert not pet.describe()["panels"]
    pet.tell("show")
    assert heard(pet) == ["b tests failed 6 times in a row"]
