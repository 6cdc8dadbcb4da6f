"""The desktop layer on Xvfb with openbox. One server and one program serve the whole file."""

import json
import os
import shutil
import socket
import sys
import tempfile
import time
from types import SimpleNamespace

import pytest
from PIL import ImageGrab

from tests.desktops.driver import FILM, NOTEPAD, Sample, compositor, run, running, xdotool
from tests.desktops.sample import PINK
from tests.support import SERVER_DIR, Xvfb, need, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs X11")
BLACK, BLUE = (0, 0, 0), (0, 0, 255)
MIDDLE, SOFT, CORNER = (200, 200), (200, 126), (105, 105)  # of a disc of 200 pixels at 100, 100
WITHOUT_XLIB = """
import ctypes, runpy
ctypes.CDLL = lambda name, load=ctypes.CDLL: load(name and "missing-" + name)
runpy.run_module("tests.desktops.sample", run_name="__main__")
"""


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    for program in ("Xvfb", "xdotool", "openbox", "xprop"):
        need(shutil.which(program), f"{program} (Debian: xvfb, xdotool, openbox, x11-utils)")
    folder = tmp_path_factory.mktemp("x11")
    log = folder / "notepad.log"
    with Xvfb() as server, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("CHILLBI_", "XDG_", "GDK_"))]:
            patch.delenv(name)
        patch.setenv("DISPLAY", server.name)
        patch.setenv("HOME", str(folder))
        patch.setenv("PYTHONPATH", str(SERVER_DIR))
        with running("openbox"):
            wait_until(lambda: "=" in run("xprop", "-root", "_NET_WORKAREA"), "openbox")
            notepad = running(sys.executable, "-c", NOTEPAD, log, "900x600+0+0")
            with notepad, Sample() as sample:
                window = wait_until(lambda: xdotool("search", "--onlyvisible", "--name", "notepad"))
                yield SimpleNamespace(name=server.name, sample=sample, window=window, log=log)


@pytest.fixture
def sample(shared, monkeypatch):
    monkeypatch.setenv("DISPLAY", shared.name)
    xdotool("mousemove", 800, 500, "windowactivate", "--sync", shared.window)
    shared.sample.forget()
    shared.log.write_bytes(b"")
    yield shared.sample
    shared.sample.close_all()
    assert shared.sample.errors() == ""


@pytest.fixture
def notepad(shared, sample):
    """What the other program has been sent."""
    return lambda: shared.log.read_text("utf-8").splitlines()


def colour_at(point):
    box = (*point, point[0] + 1, point[1] + 1)
    return ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).getpixel((0, 0))


def wait_for_colour(point, colour):
    wait_until(lambda: colour_at(point) == colour, f"{colour} at {point}")


def wait_for_keyboard(title):
    wait_until(lambda: xdotool("getwindowfocus", "getwindowname") == title, f"the keys at {title}")


def check_clicks(sample, notepad):
    xdotool("mousemove", *MIDDLE, "click", 1)
    assert sample.wait_for("pet", "release") == ["pet", "release", [100, 100]]
    assert notepad() == []
    xdotool("mousemove", *SOFT, "click", 1, "mousemove", *CORNER, "click", 1)
    wait_until(lambda: notepad() == ["click", "click"])
    sample.wait_for("pet", "leave")


@pytest.mark.parametrize("on_top", [True, False])
def test_without_a_compositor_the_window_is_cut_to_shape(sample, notepad, on_top):
    assert sample.conditions()["alpha"] == "mask"
    sample.open("pet", on_top=on_top)
    sample.on("pet", "lift")
    wait_for_colour(MIDDLE, PINK)
    assert colour_at(SOFT) == colour_at(CORNER) == BLACK
    xdotool("key", "a")
    wait_until(lambda: notepad() == ["key a"])
    xdotool("mousemove", *MIDDLE, "click", 1)
    sample.wait_for("pet", "release")
    xdotool("key", "b", "mousemove", *CORNER, "click", 1)
    wait_until(lambda: notepad() == ["key a", "key b", "click"])


def test_a_compositor_that_starts_and_stops_is_followed(sample, notepad):
    need(shutil.which("picom"), "picom (Debian: picom)")
    with compositor(os.environ["DISPLAY"]):
        sample.wait_for("change", "alpha")
        assert sample.conditions()["alpha"] == "full"
        sample.open("pet")
        wait_for_colour(MIDDLE, PINK)
        assert 20 < colour_at(SOFT)[0] < 128 and colour_at(CORNER) == BLACK
        check_clicks(sample, notepad)
        sample.forget()
    sample.wait_for("change", "alpha")
    assert sample.conditions()["alpha"] == "mask"


def test_a_picture_is_replaced_resized_moved_hidden_and_repainted(sample):
    sample.open("pet")
    sample.show("pet", (100, 100), 400, BLUE)
    wait_for_colour((400, 300), BLUE)
    sample.on("pet", "set_cursor", "hand")
    sample.on("pet", "move", (400, 100))
    wait_for_colour((700, 300), BLUE)
    sample.open("cover", at=(500, 200))
    wait_for_colour((600, 300), PINK)
    sample.on("cover", "close")
    wait_for_colour((600, 300), BLUE)
    sample.on("pet", "hide")
    wait_for_colour((600, 300), BLACK)
    sample.show("pet", (100, 100))
    wait_for_colour(MIDDLE, PINK)
    assert ["pet", "hidden", [0, 0]] not in sample.events()


def test_a_surface_has_its_picture_from_the_moment_that_it_appears(sample):
    """The program stops as `show` returns, so it cannot draw in answer to an exposure."""
    with Sample() as frozen:
        frozen.process.stdin.write(b'["open_and_freeze", ["frozen"], {}]\n')
        frozen.process.stdin.flush()
        wait_until(lambda: xdotool("search", "--onlyvisible", "--name", "^frozen$"))
        assert (colour_at(MIDDLE), colour_at(CORNER)) == (PINK, BLACK)


def test_without_xlib_plain_tk_shows_the_card(sample):
    with Sample(program=("-c", WITHOUT_XLIB)) as plain:
        assert (plain.conditions()["alpha"], plain.conditions()["style"]) == ("none", "card")
        plain.open("pet")
        wait_for_colour(MIDDLE, PINK)
        xdotool("mousemove", *CORNER, "click", 1)
        plain.wait_for("pet", "release", [5, 5])


def test_dragging_scrolling_and_the_other_button(sample):
    sample.open("pet")
    xdotool("mousemove", *MIDDLE, "click", 5, "click", 3, "mousedown", 1, "mousemove", 500, 50)
    xdotool("mouseup", 1)
    sample.wait_for("pet", "release")
    for event in (["scroll", 1], ["context", [100, 100]], ["drag", [400, -50]]):
        assert ["pet", *event] in sample.events()


def test_a_tooltip_lets_every_click_through(sample, notepad):
    sample.open("tip", "tooltip")
    wait_for_colour(MIDDLE, PINK)
    xdotool("mousemove", *MIDDLE, "click", 1)
    wait_until(lambda: notepad() == ["click"])


def test_a_menu_takes_the_keyboard_and_gives_it_back(sample, notepad):
    sample.open("menu", "menu")
    sample.on("menu", "take_keyboard")
    wait_for_keyboard("Chillbi keyboard")
    keys = {"Down": "down", "shift+Tab": "shift+tab", "ctrl+comma": "ctrl+,", "space": "space"}
    keys |= {"percent": "%", "bracketleft": "[", "Return": "enter", "Escape": "escape"}
    xdotool("key", *keys)
    sample.wait_for("menu", "key", "escape")
    assert [e[2] for e in sample.events() if e[1] == "key"] == list(keys.values())
    sample.on("menu", "close")
    wait_for_keyboard("notepad")
    xdotool("key", "a")
    wait_until(lambda: notepad() == ["key a"])


def test_a_dialog_loses_the_keyboard_to_a_click_elsewhere_and_a_click_brings_it_back(sample):
    sample.open("menu", "menu", at=(400, 100))
    sample.on("menu", "take_keyboard")
    sample.on("menu", "close")
    sample.open("dialog", "dialog")
    sample.on("dialog", "take_keyboard")
    wait_for_keyboard("Chillbi keyboard")
    xdotool("key", "x")
    sample.wait_for("dialog", "key", "x")
    assert not [event for event in sample.events() if event[1] == "blur"]
    xdotool("mousemove", *CORNER, "click", 1)
    sample.wait_for("dialog", "blur")
    xdotool("mousemove", *MIDDLE, "click", 1)
    wait_for_keyboard("Chillbi keyboard")
    # The window manager gives the keyboard back only if it has heard who took it.
    wait_until(lambda: xdotool("getactivewindow", "getwindowname") == "Chillbi keyboard")
    sample.on("dialog", "hide")
    wait_for_keyboard("notepad")


def test_a_field_edits_pastes_and_keeps_its_keys_from_the_dialog(sample):
    sample.open("dialog", "dialog")
    sample.on("dialog", "take_keyboard")
    wait_for_keyboard("Chillbi keyboard")
    sample.edit("dialog", "old", 6)
    assert sample.typed() == ["old", 3, 0, 3]
    sample.copy("떡🍡[")
    xdotool("key", "ctrl+v", "Left", "Left", "a", "End", "b", "c", "d")
    wait_until(lambda: sample.typed() == ["떡a🍡[bc", 6, 6, 6])
    xdotool("key", "Return", "Escape")
    sample.wait_for("dialog", "key", "escape")
    heard = [event[1:] for event in sample.events() if event[0] == "dialog"]
    assert heard == [["finished", "떡a🍡[bc"], ["key", "escape"]]


def test_a_managed_window_puts_its_picture_where_asked_and_reports_moves(sample):
    sample.open("card", "managed")
    window = wait_until(lambda: xdotool("search", "--onlyvisible", "--name", "^card$"))
    wait_until(lambda: "+100+100" in run("xwininfo", "-id", window).partition("Corners")[2])
    assert ["card", "moved", [0, 0]] not in sample.events()

    def has_moved():  # again if need be: a move while it settles is taken for its title bar's
        xdotool("windowmove", window, 400, 300)
        time.sleep(0.1)
        return any(event[:2] == ["card", "moved"] for event in sample.events())

    wait_until(has_moved, "the move")
    x, y, _, _ = sample.rect("card")
    assert x >= 400 and f"+{x}+{y}" in run("xwininfo", "-id", window).partition("Corners")[2]
    xdotool("windowminimize", window)
    sample.wait_for("card", "hidden")
    xdotool("windowactivate", window)
    sample.wait_for("card", "visible")


def test_all_surfaces_follow_a_switch_of_virtual_desktop(sample):
    sample.open("pet", on_top=False)
    sample.open("bubble", at=(400, 100))
    xdotool("set_desktop", 1)
    try:
        wait_until(lambda: not xdotool("search", "--onlyvisible", "--name", "notepad"))
        wait_for_colour(MIDDLE, PINK)
        wait_for_colour((500, 200), PINK)
    finally:
        xdotool("set_desktop", 0)


def test_a_full_screen_window_is_noticed(sample):
    assert sample.conditions()["full_screen"] is None
    xdotool("key", "F11")
    wait_until(lambda: sample.conditions()["full_screen"] == [0, 0, 1366, 768])
    sample.wait_for("change", "focus")
    xdotool("key", "F11")
    wait_until(lambda: sample.conditions()["full_screen"] is None)


def test_a_full_screen_window_counts_without_the_focus_while_it_is_in_front(sample, shared):
    def wait_for(*windows):
        wait_until(lambda: [w[1:] for w in sample.conditions()["full_screens"]] == list(windows))

    with running(sys.executable, "-c", FILM):
        _, film, _ = wait_until(lambda: sample.conditions()["full_screens"])[0]
        assert film == xdotool("getactivewindow")
        xdotool("windowactivate", "--sync", shared.window)
        wait_for()
        xdotool("windowraise", film)
        wait_for([film, False])
        xdotool("set_desktop_for_window", film, 1)
        wait_for()
        xdotool("set_desktop_for_window", film, 0, "windowraise", film)
        wait_for([film, False])
        xdotool("windowminimize", film)
        wait_for()


def test_hyprland_is_asked_for_its_full_screen_windows(shared, tmp_path):
    """A script and a socket stand in for it, with its documented output."""
    place = {"at": [0, 0], "size": [1366, 768]}
    clients = [
        {"address": "0xmaximised", "fullscreen": 1, "workspace": {"id": 1}, **place},
        {"address": "0xslides", "fullscreen": 2, "workspace": {"id": 2}, **place},
    ]

    def print_as(subject, value):
        (tmp_path / f"hyprctl.{subject}").write_text(json.dumps(value))

    print_as("clients", clients)
    print_as("monitors", [{"activeWorkspace": {"id": 1}}])
    print_as("activewindow", clients[1])
    (tmp_path / "hyprctl").write_text('#!/bin/sh\ncat "$0.$2"\n')
    (tmp_path / "hyprctl").chmod(0o755)
    with tempfile.TemporaryDirectory() as runtime, socket.socket(socket.AF_UNIX) as server:
        os.makedirs(f"{runtime}/hypr/one")  # not in pytest's folder: a socket's path must be short
        server.bind(f"{runtime}/hypr/one/.socket2.sock")
        server.listen()
        environment = {
            "DISPLAY": shared.name,
            "WAYLAND_DISPLAY": "wayland-1",
            "HYPRLAND_INSTANCE_SIGNATURE": "one",
            "XDG_RUNTIME_DIR": runtime,
            "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}",
        }
        with Sample(env=environment) as sample:
            assert sample.conditions()["full_screens"] == []
            print_as("monitors", [{"activeWorkspace": {"id": 2}}])
            with server.accept()[0] as events:
                events.sendall(b"workspace>>2\n")
                found = wait_until(lambda: sample.conditions()["full_screens"])
            assert found == [[[0, 0, 1366, 768], "0xslides", True]]


def test_a_thread_may_ask_about_a_window_that_has_closed_while_tk_draws(sample, shared):
    sample.open("pet")
    sample.ask_if_terminal(shared.window, [0x7FFFFFF, int(shared.window)] * 100)
    for size in range(150, 201):
        sample.show("pet", (100, 100), size, BLUE)
    assert sample.wait_for("terminal")[1] == [False, True] * 100
    wait_for_colour(MIDDLE, BLUE)


def test_changes_of_scale_and_monitors_are_announced(sample):
    need(shutil.which("xrandr"), "xrandr (Debian: x11-xserver-utils)")
    run(
        "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 144"
    )
    sample.wait_for("change", "screens")
    assert sample.conditions()["scale"] == 1.5
    run("xprop", "-root", "-remove", "RESOURCE_MANAGER")
    run("xrandr", "--setmonitor", "left", "800/200x600/150+0+0", "screen")
    wait_until(lambda: sample.conditions()["screens"] == [[0, 0, 800, 600]])
    run("xrandr", "--delmonitor", "left")
    wait_until(lambda: sample.conditions()["screens"] == [[0, 0, 1366, 768]])
