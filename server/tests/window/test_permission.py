"""The permission card allows only what was seen whole and clicked on purpose."""

import pytest

from chillbi.rules.sessions.permissions import MAX_DETAIL
from tests.window.simulated import FakeDesktop, session


def ask(pet, detail="touch made.txt", name="q", **more):
    pet.tell("permission", id=name, project="shop", tool="Bash", detail=detail, **more)


def decisions(pet):
    return [(m["id"], m["behavior"]) for m in pet.sent if m["type"] == "decision"]


@pytest.fixture
def pet(simulate):
    return simulate(answer_permissions=True)


def test_each_request_ignores_a_press_that_began_before_its_buttons_were_live(pet):
    ask(pet, name="first")
    ask(pet, name="second")
    pet.wait(0.5)
    pet.click("permission", "allow")
    pet.click("permission", "allow")
    pet.send_input("press")
    pet.wait(0.5)
    pet.send_input("release")
    pet.click("permission", "deny")
    assert decisions(pet) == [("first", "allow"), ("second", "deny")]


def test_a_long_command_must_be_read_to_its_end(pet):
    ask(pet, "echo harmless\n" * 25 + "rm -r work")
    pet.wait(0.5)
    for _ in range(2):
        pet.click("permission", "allow")
        assert not decisions(pet)
        pet.click("permission", "next")
    pet.click("permission", "allow")
    assert decisions(pet) == [("q", "allow")]


def test_one_spin_of_the_wheel_turns_one_page(pet):
    ask(pet, "echo harmless\n" * 15 + "rm -r work\n" + "echo harmless\n" * 15)
    pet.point("permission", "allow")
    for _ in range(8):
        pet.send_input("scroll", steps=1)
        pet.wait(0.1)
    assert "2 / 4" in pet.texts("permission") and not pet.is_enabled("permission", "allow")


def test_nothing_that_opens_later_covers_a_command(simulate):
    pet = simulate(FakeDesktop(scale=2), answer_permissions=True, position=[1000, 450])
    ask(pet, "x" * 400)
    pet.show(session())
    assert pet.panel("badges") and pet.desktop.shown[-1] is pet.surface("permission")


def test_a_command_too_long_to_show_has_no_allow(pet):
    ask(pet, "x" * (MAX_DETAIL + 1))
    pet.wait(0.5)
    assert "allow" not in pet.spots("permission")
    pet.click("permission", "close")
    assert decisions(pet) == [("q", None)]


def test_quiet_mode_leaves_the_question_to_the_terminal(pet):
    ask(pet)
    pet.click("toolbar", "quiet")
    ask(pet, name="later")
    assert decisions(pet) == [("q", None), ("later", None)]
    assert not pet.panel("permission")


def test_an_edit_shows_its_description_and_its_difference_must_be_read_too(pet):
    difference = "\n".join(["-old", *["+new"] * 14, "+\u202e"])
    ask(pet, "/code/a.py", description="Tidy up", preview=difference)
    pet.wait(0.5)
    assert "The agent says: Tidy up" in pet.texts("permission")
    assert "/code/a.py-old+new" in "".join(pet.texts("permission"))
    assert not pet.is_enabled("permission", "allow")
    pet.click("permission", "next")
    assert "U+202E" in pet.texts("permission") and pet.is_enabled("permission", "allow")


def test_the_card_names_the_agent_and_the_machine_that_would_run_it(pet):
    pet.show(session("one", "needs_you", label="shop" * 40, agent_name="Codex", host="box"))
    ask(pet, session="one")
    assert " · Codex @box" in pet.texts("permission")


def test_a_card_that_comes_back_on_screen_ignores_the_first_press_again(pet):
    ask(pet, session="one")
    pet.wait(0.5)
    pet.desktop.filled = pet.desktop.screen
    pet.move_focus()
    assert not pet.panel("permission")
    pet.desktop.filled = None
    pet.move_focus()
    pet.click("permission", "allow")
    assert not decisions(pet)
    pet.wait(0.5)
    pet.click("permission", "allow")
    assert decisions(pet) == [("q", "allow")]


def test_the_limit_counts_the_preview(pet):
    ask(pet, "a.py", preview="x" * MAX_DETAIL)
    assert "allow" not in pet.spots("permission")


@pytest.mark.parametrize("holds", [True, False])
def test_going_to_the_terminal_releases_only_a_hook_that_hides_its_prompt(pet, holds):
    pet.show(session("one", "needs_you"))
    ask(pet, session="one", holds_prompt=holds)
    assert ("after 20 s" in " ".join(pet.texts("permission"))) == holds
    pet.click("permission", "terminal")
    assert pet.terminals.visited == ["one"]
    assert decisions(pet) == [("q", None)] * holds


@pytest.mark.parametrize("way", ["by hand", "chillbi next", "already there"])
def test_any_other_way_to_the_terminal_releases_it_too(pet, way):
    pet.show(session("one", "needs_you"))
    pet.move_focus("one" if way == "already there" else "another")
    ask(pet, session="one", holds_prompt=True)
    if way == "by hand":
        assert not decisions(pet)
        pet.move_focus("one")
    elif way == "chillbi next":
        pet.tell("visited", session="one", failure=None)
    assert decisions(pet) == [("q", None)] and not pet.panel("permission")


def test_the_card_holds_still_off_the_edge_and_others_who_wait_are_named(simulate):
    pet = simulate(answer_permissions=True, position=[0, 700])
    pet.show(session("one", "needs_you"))
    ask(pet, session="one")
    place = pet.rect("permission")
    assert place.x > 0 and not pet.panel("call")
    pet.show(session("one", "needs_you"), session("two", "needs_you"), boss_alert=3)
    ask(pet, name="later", session="two")
    assert pet.body.x > 0 and pet.rect("permission") == place
    assert "two" in pet.texts("call") and not pet.rect("call").overlap(place)
