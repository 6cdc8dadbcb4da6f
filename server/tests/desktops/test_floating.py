"""The real pet over a real terminal, on each desktop. Screenshots go to `.scratch/desktops`."""

import shlex
import sys

import pytest

from tests.desktops.driver import FILM, run
from tests.desktops.pets import keep, pet_in
from tests.desktops.sessions import EMPTY, Session, stop
from tests.support import SERVER_DIR, wait_until
from tests.terminals.support import reporting_agent
from tests.window.desktop import hook

pytestmark = pytest.mark.desktops

DESKTOPS = {name: name for name in ("picom", "mutter", "kwin", "sway")}
DESKTOPS |= {"wine": "picom", "gnustep": "picom"}
# XWayland 22 does not pass input shapes on, and GNUstep has no say over the window of Tk.
SWALLOW_CLICKS = ("kwin", "sway", "gnustep")
FULL_SCREEN_TERMINALS = {  # native ones on Wayland, which GNOME does not tell of
    "picom": ("xterm", "-fullscreen", "-e"),
    "sway": ("foot", "--fullscreen"),
    "kwin": ("env", "GDK_BACKEND=wayland", "sakura", "--fullscreen", "-e"),
}


@pytest.fixture(scope="module", params=DESKTOPS)
def desktop(request):
    with Session(DESKTOPS[request.param]) as session:
        yield request.param, session


@pytest.fixture
def pet(desktop, home, monkeypatch):
    name, session = desktop
    with pet_in(session, name, home, monkeypatch) as pet:
        yield pet


def wait_for_stillness(session):
    shots = [None]

    def is_still():
        session.xdotool("sleep", 0.3)
        shots.append(session.screenshot().tobytes())
        return shots[-1] == shots[-2]

    wait_until(is_still, "the screen to settle")


def test_the_figure_has_soft_edges_takes_a_click_and_lets_one_beside_it_through(desktop, pet):
    name, session = desktop
    pet.open()
    wait_until(pet.is_on_screen, "the pet's pixels")
    wait_until(lambda: not pet.describe()["panels"], "the greeting to end")
    wait_for_stillness(session)
    alpha, over_both = pet.alpha_on_screen()
    keep(over_both, f"{name}-over-black-and-white")
    levels, area = alpha.histogram(), alpha.width * alpha.height
    assert sum(levels[:8]) > area / 4, "it is a rectangle"
    assert sum(levels[248:]) > area / 6, "it is not solid"
    assert sum(levels[16:240]) > 150 and sum(map(bool, levels[16:240])) > 60, "its edges are hard"

    session.click(*pet.belly)
    pet.rect("bubble")
    assert session.heard() == ""
    if name != "wine":  # which ignores WS_EX_NOACTIVATE; tests/windows checks the way back
        session.xdotool("key", "a")
        assert wait_until(session.heard, "the key") == "a"

    beside = (12, alpha.height // 2)
    assert alpha.getpixel(beside) < 8
    if name not in SWALLOW_CLICKS:
        body = pet.body
        # More than one try: on GNOME the shape may first have to be restored.
        wait_until(
            lambda: session.click(body.x + beside[0], body.y + beside[1]) or "*" in session.heard(),
            "a click beside it to reach the terminal",
        )


def test_the_menu_and_the_collection_take_the_keyboard_and_give_it_back(desktop, pet):
    name, session = desktop
    pet.own("mochi", "melon", tickets=2)
    pet.open()
    pet.describe({"type": "say", "text": "All 42 tests pass. 안녕!"})
    pet.wait_for_speech("42")
    pet.hover()
    wait_for_stillness(session)
    keep(session.screenshot(), f"{name}-bubble")

    def is_typed_in_terminal():
        session.xdotool("key", "a", "sleep", 0.1)
        return session.heard()

    for panel, open_it in (
        ("menu", lambda: session.click(*pet.belly, 3)),
        ("collection", lambda: (pet.hover(), session.click(*pet.spot("toolbar", "collection")))),
    ):
        open_it()
        pet.rect(panel)
        wait_for_stillness(session)
        session.forget()
        session.xdotool("key", "Down")
        wait_until(lambda panel=panel: pet.panel(panel)["hovered"], "the key to choose something")
        wait_for_stillness(session)
        keep(session.screenshot(), f"{name}-{panel}")
        session.xdotool("key", "Escape")
        pet.wait_until_closed(panel)
        assert set(wait_until(is_typed_in_terminal, "the keyboard to go back")) == {"a"}


def test_it_steps_aside_for_a_full_screen_window(desktop, pet):
    name, session = desktop
    if name in ("wine", "gnustep"):
        pytest.skip("NOT TESTED: Wine and GNUstep do not see X11's windows")
    pet.open()
    wait_until(pet.is_on_screen)
    if name in ("sway", "kwin"):  # a native window, with no agent in it
        film = session.start(*FULL_SCREEN_TERMINALS[name], "cat")
    else:
        film = session.start(sys.executable, "-c", FILM)
    wait_until(lambda: not pet.describe()["shown"] and not pet.is_on_screen(), "it to step aside")
    hook("PermissionRequest")
    wait_until(pet.is_on_screen, "it to call")
    assert not pet.describe()["panels"]
    keep(session.screenshot(), f"{name}-full-screen")
    x, y = pet.belly
    session.move(x - 20, y)
    session.move(x, y)
    assert "shop" in wait_until(lambda: pet.texts("call"), "the text")
    session.move(*EMPTY)
    wait_until(lambda: not pet.describe()["panels"], "the text to go")
    stop(film)
    pet.rect("call")


def test_text_shows_over_an_agents_full_screen_terminal(desktop, pet, home):
    name, session = desktop
    if name not in FULL_SCREEN_TERMINALS:
        pytest.skip("NOT TESTED: its terminals cannot be listed")
    pet.open()
    variables = (f"CHILLBI_HOME={home}", f"PYTHONPATH={SERVER_DIR}")
    agent = shlex.join(["env", *variables, *reporting_agent("shop", "PermissionRequest")])
    terminal = session.start(*FULL_SCREEN_TERMINALS[name], session.script("agent", agent))
    assert "shop" in wait_until(lambda: pet.texts("call"), "the text")
    wait_for_stillness(session)
    assert "shop" in pet.texts("call")
    stop(terminal)


def test_kwin_keeps_no_script_of_a_window_that_was_killed(desktop, pet):
    if desktop[0] != "kwin":
        pytest.skip("only KWin runs a script")
    pet.open()
    question = (
        "org.kde.kwin.Scripting.isScriptLoaded",
        f"string:chillbi-lasting-{pet.process.pid}",
    )

    def is_loaded():
        return run("dbus-send", "--print-reply", "--dest=org.kde.KWin", "/Scripting", *question)

    assert is_loaded().endswith("true")
    pet.close()
    wait_until(lambda: is_loaded().endswith("false"), "the script to go")
