"""What the pet says, and how it takes the hub's events."""

import pytest

from chillbi.store import catalog
from tests.window.simulated import NOON, session, state


def test_speech_is_queued_as_typed_and_moves_nothing(simulate):
    pet = simulate()
    place, texts = pet.body, ["안녕 🍡 [exit] $x {", "long " * 39 + "end"]
    for text in texts:
        pet.tell("say", text=text)
    assert pet.speech == [texts[0], ""]
    pet.wait(4)
    assert pet.speech == [texts[1], ""]
    assert pet.rect("bubble").bottom <= pet.body.y and pet.body == place
    pet.click("bubble", "bubble")
    assert not pet.panel("bubble")


def test_green_tests_are_cheered_and_a_suggested_break_is_one_click_away(simulate):
    pet = simulate()
    pet.tell("celebrate", project="shop", ticket=True)
    assert pet.speech == ["The tests are green!", "shop · +1 ticket"]
    pet.wait_for_pose("joyful")
    pet.tell("suggest_break")
    pet.wait(6)
    pet.click("bubble", "bubble")
    assert pet.actions("take_a_break")


def test_an_error_is_told_once(simulate):
    pet = simulate()
    for _ in range(3):
        pet.tell("error", reason="The disk is full.")
    assert pet.speech[1] == "The disk is full."
    pet.click("bubble", "bubble")
    assert pet.speech is None


def test_a_break_that_changes_no_stress_shows_no_figures(simulate):
    pet = simulate()
    pet.tell(
        "break",
        flavour="",
        boss_alert=0,
        tool="show_meme",
        summary="Ha.",
        stress_before=0,
        stress=0,
    )
    assert pet.speech == ["Ha.", ""]


def test_a_burst_is_not_replayed_one_by_one(simulate):
    pet = simulate(sound="all")
    for n in range(270):
        pet.tell("say", text=f"line {n}")
        pet.tell(
            "break",
            flavour="",
            boss_alert=0,
            tool="show_meme",
            summary=f"break {n}",
            stress_before=0,
            stress=0,
        )
        pet.tell("sound", name="ticket")
    said = []
    while pet.speech:
        said.append(pet.speech[0])
        pet.click("bubble", "bubble")
    assert sorted(said) == ["break 269", "line 0", "line 267", "line 268", "line 269"]
    assert sorted(pet.sounds) == ["break", "ticket"]


def test_the_first_appearance_takes_three_bubbles_and_twenty_seconds(simulate):
    pet = simulate(owes_introduction=True)
    said = []
    for _ in range(20):
        said.append((pet.speech[0], bool(pet.panel("toolbar"))))
        pet.wait(1)
    assert pet.speech is None and not pet.panel("toolbar")
    assert list(dict.fromkeys(said)) == [
        ("Hello! I'm White Tteok.", False),
        ("I watch your agents", False),
        ("Point at me for this toolbar", True),
    ]
    assert simulate().speech is None


def test_one_click_ends_the_introduction(simulate):
    pet = simulate(owes_introduction=True)
    pet.click("bubble", "bubble")
    assert pet.speech is None


def test_a_click_on_the_pet_ends_the_introduction_too(simulate):
    pet = simulate(owes_introduction=True)
    pet.hover()
    pet.send_input("press")
    pet.send_input("release")
    pet.wait(8)
    assert pet.speech is None


@pytest.mark.parametrize(
    ("kind", "turns", "said"),
    [
        ("morning", 14, ["Good afternoon!", "Day 9 together.\nYesterday we finished 14 turns."]),
        ("return", 0, ["Welcome back!", "Day 9 together."]),
    ],
)
def test_a_day_is_greeted_once(simulate, kind, turns, said):
    greeting = {"kind": kind, "at": NOON + 0.5, "away_days": 0, "yesterday_turns": turns}
    first = state(game={"days_together": 9, "greeting": greeting})
    pet = simulate(None, first)
    assert pet.speech == said
    assert pet.model.voice.speech.line in catalog.lines("white_tteok", "greeting", "en")
    assert simulate(None, first).speech is None


def test_each_character_has_its_own_words_and_a_pack_has_plain_ones(simulate):
    pet, goguma = simulate(), {"active_character_id": "goguma"}
    for activity in ("done", "failed"):
        pet.show(session("one", activity), gacha=goguma)
        assert " ".join(pet.texts("bubble")[2:]) in catalog.lines("goguma", activity, "en")
    pet.tell(
        "break",
        flavour="",
        boss_alert=0,
        tool="show_meme",
        summary="Ha.",
        stress_before=0,
        stress=0,
    )
    pet.show(session("one", "needs_you"), gacha=goguma)
    assert " ".join(pet.texts("bubble")[1:]) in catalog.lines("goguma", "break", "en")
    assert pet.texts("call")[0] in catalog.lines("goguma", "needs_you", "en")
    pet.show(session("one", "needs_you"), gacha={"active_character_id": "pack_gone"})
    assert pet.texts("call")[0] == "You're needed!"


def test_a_closer_friendship_names_what_it_brings(simulate):
    pet = simulate()
    pet.tell("friendship", character_id="mochi", level=5, unlocked="keepsake")
    assert catalog.keepsake_name("mochi", "en") in pet.speech[1]
