"""Keys, shadows, tooltips and the card style."""

from itertools import combinations, pairwise

import pytest

from tests.window.simulated import FakeDesktop, session


def test_the_menu_and_a_dialog_can_be_used_with_the_keys_alone(simulate):
    pet = simulate()
    pet.open_menu()
    pet.press("up")
    assert pet.panel("menu")["hovered"] == "quit"
    pet.press("down", "shift+tab", "up", "up", "enter")
    assert pet.desktop.keyboard is pet.surface("settings") and not pet.panel("menu")
    pet.press("tab", "down", "down", "right", "enter")
    assert pet.describe()["panels"]["settings"]["hovered"] == "view_mode:compact"
    pet.wait_for(px=104)
    pet.press("escape")
    assert pet.desktop.keyboard is None and not pet.panel("settings")


def test_nothing_that_the_user_did_not_open_takes_the_keyboard(simulate):
    pet = simulate(answer_permissions=True)
    pet.show(session("one", "needs_you"), session("two", "done"))
    pet.hover()
    pet.wait(1)
    pet.tell("permission", id="q", project="shop", tool="Bash", detail="ls")
    assert pet.desktop.keyboard is None


def test_the_menu_closes_when_the_keyboard_leaves_and_returns_it_to_a_dialog(simulate):
    pet = simulate()
    pet.open_menu()
    pet.point("menu", "pet")
    pet.send_input("blur")
    assert not pet.panel("menu")
    pet.click("toolbar", "settings")
    pet.open_menu()
    pet.press("escape")
    assert pet.desktop.keyboard is pet.surface("settings")


@pytest.mark.parametrize("scale", [1, 1.5, 2])
@pytest.mark.parametrize("alpha", ["full", "mask", "none"])
def test_corners_and_shadows_follow_what_the_desktop_can_show(simulate, alpha, scale):
    pet = simulate(FakeDesktop((2560, 1440), scale, alpha))
    pet.open_menu()
    rect, surface = pet.rect("menu"), pet.surface("menu")
    margin, opacity = rect.x - surface.rect.x, surface.image.getchannel("A")
    assert (margin > 0) == (alpha == "full")
    assert (opacity.getpixel((margin, margin)) == 255) == (alpha == "none")
    if margin:
        below = [opacity.getpixel((opacity.width // 2, y)) for y in range(-margin, 0)]
        assert 30 < below[0] < 128 and below[-1] < 3 and below == sorted(below, reverse=True)
    pet.click("menu", "quit")
    assert pet.desktop.has_quit


@pytest.mark.parametrize("position", [[9000, 9000], [0, 9000], [9000, 0], [700, 690]], ids=str)
@pytest.mark.parametrize("sessions", [[], [session("a-long-name-for-a-project")]])
def test_no_tooltip_covers_the_pet_or_the_pull_button(simulate, position, sessions):
    pet = simulate(position=position, quiet=True)
    pet.show(*sessions)
    pet.hover()
    pet.wait(1)
    for panel in ("toolbar", "badges"):
        for key in pet.spots(panel):
            pet.point(panel, key)
            tip = pet.rect("tooltip")
            assert not tip.overlap(pet.body), key
            assert sessions or tip.distance_to(*pet.spot("status", "pull")) >= 15, key


def test_quiet_mode_has_a_sign_that_ends_it(simulate):
    pet = simulate(quiet=True)
    pet.show(session("one", "needs_you"))
    assert not pet.panel("call")
    pet.click("badges", "quiet")
    assert pet.panel("call") and "quiet" not in pet.spots("badges")


@pytest.mark.parametrize("position", [[9000, 9000], [0, 0], [700, 500]], ids=str)
@pytest.mark.parametrize("alpha", ["full", "none"])
def test_the_card_and_its_parts_are_one_piece(simulate, alpha, position):
    pet = simulate(FakeDesktop(alpha=alpha), style="card", position=position)
    pet.show(session("one", "needs_you"), session("two", "done"))
    pet.hover()
    parts = sorted([pet.body, *map(pet.rect, ("call", "bubble", "badges", "toolbar"))])
    assert len({(part.x, part.width) for part in parts}) == 1
    assert all(0 < upper.bottom - lower.y <= 20 for upper, lower in pairwise(parts))
    assert all(part.kept_in(pet.desktop.screen) == part for part in parts)


@pytest.mark.parametrize("position", [[9000, 9000], [0, 0], [400, 420]], ids=str)
def test_a_part_with_no_room_on_the_card_stands_beside_it(simulate, position):
    pet = simulate(FakeDesktop((800, 600)), style="card", position=position)
    pet.tell_details(**{name: {"purpose": "Build it", "gist": "Built."} for name in "abcde"})
    pet.show(*(session(name, "needs_you") for name in "abcd"), session("e", "done"))
    pet.hover()
    parts = [pet.body, *map(pet.rect, ("call", "bubble", "badges", "toolbar"))]
    assert all(a.area_over(b) <= 20 * a.width for a, b in combinations(parts, 2))  # a seam
    assert all(part.kept_in(pet.desktop.screen) == part for part in parts)
