"""When the pet leaves the screen, and when it comes back."""

import pytest

from tests.window.simulated import NOON, session, state
from tests.window.test_parts import MOCHI, TOTALS


def is_hidden(pet):
    seen = pet.describe()
    assert not (seen["hidden"] and seen["panels"])
    return seen["hidden"]


def hide(pet):
    pet.open_menu()
    pet.click("menu", "hide")


def test_an_hour_away_hides_even_a_call_and_leaves_questions_to_the_terminal(simulate):
    pet = simulate(answer_permissions=True)
    hide(pet)
    pet.show(session("one", "needs_you"))
    pet.tell("permission", id="q", project="shop", tool="Bash", detail="ls")
    pet.tell("say", text="stale by then")
    assert pet.sent[-1].items() >= {"type": "decision", "id": "q", "behavior": None}.items()
    pet.wait(3599)
    assert is_hidden(pet)
    pet.wait(1)
    assert not is_hidden(pet) and pet.panel("call") and pet.speech is None


@pytest.mark.parametrize("way", ["chillbi open", "the laptop slept"])
def test_the_hour_can_end_early(simulate, way):
    pet = simulate()
    hide(pet)
    pet.show()
    if way == "chillbi open":
        pet.tell("show")
    else:
        pet.model.wall_time = lambda: NOON + 3601
        pet.show()
    assert not is_hidden(pet)


def test_it_can_show_only_while_an_agent_is_busy_or_waiting(simulate):
    pet = simulate(only_for_agents=True)
    assert not is_hidden(pet)  # or nobody could reach the settings
    for sessions, hidden in [
        ([session(activity="idle"), session("script", background=True)], True),
        ([session()], False),
        ([session(activity="needs_you")], False),
        ([session(activity="done", waiting_for="question")], False),
        ([session(activity="done")], True),
    ]:
        pet.show(*sessions)
        pet.wait(30)
        assert is_hidden(pet) == hidden, sessions


def test_it_steps_aside_for_a_film_but_not_for_a_terminal_or_a_call(simulate):
    pet = simulate()
    pet.show(session())
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus()
    assert is_hidden(pet)
    pet.show(session(activity="needs_you"))
    assert not is_hidden(pet)
    pet.show(session())
    assert is_hidden(pet)
    pet.move_focus("one")
    assert not is_hidden(pet)
    pet.move_focus()
    pet.desktop.filled = pet.desktop.screen._replace(x=5000)  # another monitor
    pet.move_focus()
    assert not is_hidden(pet)


def test_a_setting_keeps_it_over_a_film(simulate):
    pet = simulate(over_full_screen=True)
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus()
    assert not is_hidden(pet)


SOUNDS = {
    "a request and its reminders": lambda pet: pet.show(session(activity="needs_you")),
    "a long turn": lambda pet: pet.show(session(activity="done", turn_seconds=90)),
    "a failure": lambda pet: pet.show(session(activity="failed")),
    "a tool's sound": lambda pet: pet.tell("sound", name="poke"),
    "green tests": lambda pet: pet.tell("celebrate", project="shop", ticket=False),
    "friendship": lambda pet: pet.tell("friendship", character_id="mochi", level=2, unlocked=""),
    "a pull": lambda pet: pet.tell("pull", **TOTALS, drawn=MOCHI, pulls=[MOCHI]),
    "a break": lambda pet: pet.tell(
        "break", tool="show_meme", flavour="", summary="", stress_before=9, stress=1, boss_alert=0
    ),
}


@pytest.mark.parametrize("cause", SOUNDS)
def test_the_hour_away_is_silent(simulate, cause):
    pet = simulate(sound="all")
    hide(pet)
    pet.show(session())
    SOUNDS[cause](pet)
    pet.wait(3599)
    assert pet.sounds == []
    pet.wait(1)
    pet.show(session(tool="Bash"))
    SOUNDS[cause](pet)
    assert pet.sounds


def test_a_reminder_of_an_earlier_request_is_silent_too(simulate):
    pet = simulate()
    pet.show(session(activity="needs_you"))
    hide(pet)
    pet.wait(400)
    assert pet.sounds == ["attention"]


def test_a_notice_that_came_while_it_was_hidden_is_told_by_the_next_window(simulate):
    restored = state() | {"notice": "The collection was restored."}
    pet = simulate()
    hide(pet)
    pet.tell("state", payload=restored)
    assert simulate(None, restored).speech == ["You should know", "The collection was restored."]
    assert simulate(None, restored).speech is None
