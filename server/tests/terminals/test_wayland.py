"""Native Wayland terminals, on a real headless Sway and a real KWin."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from chillbi.terminals import focused, is_terminal, managers, visit
from tests.support import need, wait_until
from tests.terminals.support import Terminals

pytestmark = pytest.mark.desktops

TERMINALS = {"sway": "foot", "kwin_wayland": "sakura"}  # foot crashes on a screen of no size
NOBODY = {"user": 65534, "group": 65534}


@pytest.fixture(params=["sway", "kwin_wayland"])
def desk(request, home, monkeypatch):
    for program in (request.param, TERMINALS[request.param], "dbus-daemon"):
        need(shutil.which(program), program)
    home.mkdir()
    # Sway does not run as root, and a socket's path must be short.
    as_user = NOBODY if request.param == "sway" and os.geteuid() == 0 else {}
    with tempfile.TemporaryDirectory() as name, Terminals(Path(name), cwd=name, **as_user) as desk:
        os.chown(name, as_user.get("user", -1), -1)
        for variable in ("HOME", "XDG_RUNTIME_DIR"):
            monkeypatch.setenv(variable, name)
        (start_sway if request.param == "sway" else start_kwin)(desk, monkeypatch)
        socket = wait_until(lambda: next(desk.folder.glob("wayland-?"), None), "the compositor")
        monkeypatch.setenv("WAYLAND_DISPLAY", socket.name)
        desk.terminal = TERMINALS[request.param]
        yield desk


def start_sway(desk, monkeypatch):
    (desk.folder / "config").write_text("xwayland disable\n")
    headless = ("WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1")
    desk.start("env", *headless, "sway", "--config", desk.folder / "config")
    socket = wait_until(lambda: next(desk.folder.glob("sway-ipc.*"), None), "Sway")
    monkeypatch.setenv("SWAYSOCK", str(socket))


def start_kwin(desk, monkeypatch):
    bus = f"unix:path={desk.folder / 'bus'}"
    desk.start("dbus-daemon", "--session", f"--address={bus}")
    wait_until((desk.folder / "bus").exists, "the session bus")
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", bus)
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    # A copy asks for no file capability, which a container does not grant.
    program = shutil.copyfile(shutil.which("kwin_wayland"), desk.folder / "kwin_wayland")
    program.chmod(0o755)
    desk.start("env", "KWIN_COMPOSE=Q", program, "--virtual", "--no-lockscreen")


def front():
    with managers.current() as manager:
        listed = manager.list_windows()
    return next((window for window in listed.windows if window.handle == listed.focus), None)


def open_terminal(desk, program, title, *command):
    desk.start(*program, "--title", title, "-e", *command)
    return wait_until(lambda: (w := front()) and w.title == title and w, f"the terminal {title}")


def test_a_terminal_is_raised_and_its_focus_is_seen(desk):
    one = open_terminal(desk, [desk.terminal], 'say "하나"', *desk.agent("a"))
    if "SWAYSOCK" in os.environ:
        subprocess.run(["swaymsg", "workspace", "2"], check=True, capture_output=True)
    two = open_terminal(desk, [desk.terminal], "two", *desk.agent("b"))
    a, b = desk.session("a"), desk.session("b")
    assert (focused([a, b]), is_terminal([a], two.handle)) == ({"b"}, False)
    assert is_terminal([a], one.handle)
    assert (visit(a).ok, front(), focused([a, b])) == (True, one, {"a"})
    assert (visit(b).ok, front()) == (True, two)


@pytest.mark.parametrize("desk", ["sway"], indirect=True)
def test_the_windows_of_one_program_are_told_apart_or_left_alone(desk):
    socket = desk.folder / "foot"
    desk.start("foot", f"--server={socket}")
    wait_until(socket.exists, "foot's server")
    client = ["footclient", f"--server-socket={socket}"]
    one = open_terminal(desk, client, "one", *desk.agent("a"))
    open_terminal(desk, client, "two", *desk.agent("b"))
    a, b = desk.session("a"), desk.session("b")
    assert (focused([a, b]), is_terminal([a], front().handle)) == (set(), True)
    assert visit(a).ok
    wait_until(lambda: front() == one, "its own title")
    # The program's own process is in none of its windows.
    assert visit(a._replace(pid=one.pid)).failure == "ambiguous"
    assert front() == one
    assert (visit(b).ok, front().handle != one.handle) == (True, True)
