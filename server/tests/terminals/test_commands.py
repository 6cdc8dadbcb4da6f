"""Hyprland and macOS, whose commands are played by scripts that print their documented output."""

import json
import os
import shlex
import sys

import pytest

from chillbi.terminals import focused, visit
from chillbi.terminals.macos import MacManager
from tests.support import posix_only
from tests.terminals.support import Terminals

pytestmark = posix_only

HYPRCTL = """
case "$*" in
"-j clients") echo '%s' ;;
"-j activewindow") cat "$0.active" ;;
'dispatch %s') echo '{"address": "0xb"}' > "$0.active"; echo ok ;;
*) echo "Invalid dispatcher" ;;
esac
"""


@pytest.fixture
def script(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def write(name, text):
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}")
        (tmp_path / name).chmod(0o755)

    return write


@pytest.fixture
def orphan(tmp_path):
    """A session outside this process's ancestry, which may lead to the developer's own terminal."""
    with Terminals(tmp_path) as desk:
        desk.start("setsid", "--fork", "sh", "-c", f"sleep 60 | {shlex.join(desk.agent('one'))}")
        yield desk.session("one")


@pytest.mark.skipif(sys.platform != "linux", reason="Wayland")
@pytest.mark.parametrize(
    "understood", ["focuswindow address:0xb", 'hl.dsp.focus({ window = "address:0xb" })']
)
def test_hyprland_is_asked_in_the_form_that_it_understands(script, monkeypatch, orphan, understood):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-1")
    monkeypatch.setenv("HYPRLAND_INSTANCE_SIGNATURE", "x")
    clients = [
        {"address": "0xa", "pid": 1, "title": "shop"},
        {"address": "0xb", "pid": orphan.pid},
    ]
    script("hyprctl", HYPRCTL % (json.dumps(clients), understood))
    assert focused([orphan]) == set()
    assert visit(orphan).ok
    assert focused([orphan]) == {"one"}


@pytest.mark.skipif(sys.platform != "linux", reason="Wayland")
def test_a_sway_that_has_ended_has_no_windows(tmp_path, monkeypatch, orphan):
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-1")
    monkeypatch.setenv("SWAYSOCK", str(tmp_path / "gone"))
    assert visit(orphan).failure == "not_found"


CODE, KITTY = "/Applications/Visual Studio Code.app", "/Applications/kitty.app"
XCODE = "/Applications/Xcode.app/Contents/Developer"
PYTHON = "Python3.framework/Resources/Python.app/Contents/MacOS/Python"
MAC_PROCESSES = f"""
  40   1 ??      S  {CODE}/Contents/MacOS/Electron
  41  40 ??      S  {CODE}/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper
  42  41 ttys001 Ss -zsh
  43  41 ??      S  /Library/Frameworks/{PYTHON}
  44  41 ??      S  {XCODE}/Library/Frameworks/{PYTHON}
  45  41 ??      S  {XCODE}/usr/bin/make
  46  42 ttys001 S+ /Applications/Emacs.app/Contents/MacOS/Emacs
  50   1 ??      S  {KITTY}/Contents/MacOS/kitty
  51  50 ttys002 Ss -zsh
  60  51 ttys002 S+ {KITTY}/Contents/MacOS/kitty
  61  60 ttys003 S+ -zsh
"""


@pytest.fixture
def mac(script):
    script("ps", f"echo '{MAC_PROCESSES}'")
    script("lsappinfo", """[ $1 = front ] && echo ASN:0x0-0x2a: || echo '"pid"=40'""")
    script("open", 'echo "$2" >> "$0.asked"')
    return MacManager()


def test_on_macos_a_helper_stands_for_its_application_and_a_bundled_tool_does_not(mac, tmp_path):
    listed = mac.list_windows()
    handles = {window.pid: window.handle for window in listed.windows}
    assert list(handles) == [40, 41, 50, 60]
    assert handles[40] == handles[41] == listed.focus
    assert mac.activate(handles[41])
    assert (tmp_path / "open.asked").read_text() == f"{CODE}\n"


def test_on_macos_two_instances_are_told_apart_and_one_that_has_quit_is_not_started(mac, tmp_path):
    handles = {window.pid: window.handle for window in mac.list_windows().windows}
    assert handles[50] != handles[60]
    assert not mac.activate("70 /Applications/Warp.app")
    assert not (tmp_path / "open.asked").exists()
    assert not mac.activate(handles[60])  # `open` may have raised the other
    assert (tmp_path / "open.asked").read_text() == f"{KITTY}\n"
