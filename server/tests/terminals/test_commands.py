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


def test_on_macos_a_helper_stands_for_its_application(script, tmp_path):
    code = "/Applications/Visual Studio Code.app"
    processes = [
        f"  40 {code}/Contents/MacOS/Electron",
        f"  41 {code}/Contents/Frameworks/Code Helper.app/Contents/MacOS/Code Helper",
        "  42 -zsh",
        "  43 /Library/Frameworks/Python.framework/Resources/Python.app/Contents/MacOS/Python",
    ]
    script("ps", "".join(f"echo '{line}'\n" for line in processes))
    script("lsappinfo", """[ $1 = front ] && echo ASN:0x0-0x2a: || echo '"pid"=40'""")
    script("open", 'echo "$2" > "$0.asked"')
    listed = MacManager().list_windows()
    assert ([window[:2] for window in listed.windows], listed.focus) == (
        [(code, 40), (code, 41)],
        code,
    )
    assert MacManager().activate(code)
    assert (tmp_path / "open.asked").read_text() == f"{code}\n"
