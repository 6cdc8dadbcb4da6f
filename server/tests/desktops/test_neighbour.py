"""The real pet among other windows, as monitors, desktops and compositors change."""

import sys

import pytest

from chillbi.window.geometry import Rect
from tests.desktops.driver import FILM, run, xdotool
from tests.desktops.pets import pet_in
from tests.desktops.sessions import EMPTY, Session, stop
from tests.support import wait_until
from tests.window.desktop import hook

pytestmark = pytest.mark.desktops


@pytest.fixture(scope="module")
def session():
    with Session("openbox") as session:
        yield session


@pytest.fixture
def pet(session, home, monkeypatch):
    with pet_in(session, "linux", home, monkeypatch) as pet:
        yield pet


def edges(pet):
    """Return "soft" or "hard" if the pet floats, and otherwise None.

    Until the pet notices that the compositor has stopped, it stands in a black square, which has
    no soft pixel either.
    """
    alpha = pet.alpha_on_screen()[0]
    soft_pixels = sum(alpha.histogram()[16:240])
    if alpha.getpixel((2, 2)) or not pet.is_on_screen():
        return None
    return "soft" if soft_pixels > 150 else None if soft_pixels else "hard"


def test_its_edges_follow_a_compositor_that_starts_and_stops(pet, session):
    pet.open()
    wait_until(lambda: edges(pet) == "hard", "hard edges")
    compositor = session.start_compositor()
    wait_until(lambda: edges(pet) == "soft", "soft edges")
    stop(compositor)
    wait_until(lambda: edges(pet) == "hard", "hard edges again, and no black square")


def test_it_steps_aside_for_a_film_unless_an_agent_needs_the_user(pet, session):
    pet.open()
    wait_until(pet.is_on_screen)
    film = session.start(sys.executable, "-c", FILM)
    wait_until(lambda: not pet.describe()["shown"] and not pet.is_on_screen(), "it to step aside")
    hook("PermissionRequest")
    wait_until(pet.is_on_screen, "it to call the user")
    hook("SessionEnd")
    wait_until(lambda: not pet.is_on_screen(), "it to step aside again")
    stop(film)
    wait_until(pet.is_on_screen, "it to come back")


def test_it_leaves_a_monitor_that_is_unplugged_during_a_tool_and_returns_with_it(pet):
    pet.open()
    hook("PreToolUse")
    pet.wait_for_pose("working")
    place, left = pet.body, Rect(0, 0, 640, 720)
    run("xrandr", "--setmonitor", "left", "640/170x720/190+0+0", "screen")
    try:
        wait_until(lambda: pet.body.overlap(left) == pet.body and pet.is_on_screen(), "the move")
    finally:
        run("xrandr", "--delmonitor", "left")
    wait_until(lambda: pet.body == place and pet.is_on_screen(), "it to return")


def test_it_follows_a_change_of_scale(pet):
    pet.open()
    height, name = pet.body.height, "RESOURCE_MANAGER"
    run("xprop", "-root", "-f", name, "8s", "-set", name, "Xft.dpi: 144")
    try:
        wait_until(lambda: pet.body.height == height * 1.5 and pet.is_on_screen(), "a larger pet")
    finally:
        run("xprop", "-root", "-remove", name)


@pytest.mark.parametrize("prefs", [{"always_on_top": False}, {"style": "managed"}], ids=str)
def test_it_comes_along_with_its_bubble_to_another_virtual_desktop(pet, session, prefs):
    pet.open(**prefs)
    xdotool("set_desktop", 1)
    try:
        wait_until(lambda: session.screenshot().getpixel(EMPTY) != (0x30,) * 3, "the switch")
        pet.call("pet_say", text="Over here")
        pet.rect("bubble")
        wait_until(pet.is_on_screen, "the pet")
    finally:
        xdotool("set_desktop", 0)
