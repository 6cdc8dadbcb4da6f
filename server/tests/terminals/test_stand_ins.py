"""The terminals that cannot run here, played by stand-ins that follow their documents.

These show what Chillbi asks and what it makes of the answers, and not that a real one obeys.
A stand-in for Hyprland's `hyprctl` lists the windows.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from chillbi.terminals import SessionLocation, applescript, focused, visit
from chillbi.terminals.checkup import check
from tests.support import kill, wait_until

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="a link's name is not the process's"
)

HOSTILE = 'x" & (do shell script "touch owned") & "\x1b]2;'
LINK = "warp://session/" + "0123456789abcdef" * 2
PRELUDE = """
import json, os, pathlib, sys
folder, arguments = pathlib.Path(sys.argv[0]).parent, sys.argv[1:]
with open(sys.argv[0] + ".calls", "a") as calls:
    print(json.dumps(arguments), file=calls)
tabs = json.loads((folder / "tabs.json").read_text())
front = folder / "front"
"""
HYPRCTL = """
case "$*" in
"-j clients") cat "$0.clients" ;;
"-j activewindow") cat "$0.active" ;;
*) echo "{\\"address\\": \\"${3#address:}\\"}" > "$0.active"; echo ok ;;
esac
"""
OSASCRIPT = """
if (folder / "denied").exists():
    sys.exit("Not authorized to send Apple events. (-1743)")
if "item 1 of argv" in arguments[1]:
    front.write_text(arguments[-1])
    print("selected")
elif "linefeed" in arguments[1]:
    for number, tab in enumerate(tabs):
        print(f"id-{number}", tab["tty"] if (folder / "tells-tty").exists() else "-", tab["title"])
else:
    print(front.read_text())
"""
WEZTERM = """
assert os.environ["WEZTERM_UNIX_SOCKET"] == "/run/its own"
if "activate-pane" in arguments:
    front.write_text(arguments[-1])
elif "list" in arguments:
    print(json.dumps([{"pane_id": n, "title": tab["title"]} for n, tab in enumerate(tabs)]))
else:
    own = {"pid": tabs[0]["terminal"], "focused_pane_id": int(front.read_text())}
    print(json.dumps([{"pid": 1, "focused_pane_id": 0}, own]))
"""


class StandIns:
    def __init__(self, folder, request):
        self.folder, self._request = folder, request
        self._write("hyprctl", f"#!/bin/sh\n{HYPRCTL}")
        (folder / "hyprctl.active").write_text("{}")
        (folder / "front").write_text("0")

    def terminal(self, name, *variables, titles=("agent",), cwd=None, has_ttys=True):
        """Start one with a tab for each set of variables, and return the tabs' sessions."""
        (self.folder / name).symlink_to(os.path.realpath(sys.executable))
        script, tabs = Path(__file__).with_name("stand_in.py"), json.dumps(variables or [{}] * 3)
        kind = "tty" if has_ttys else "pipe"
        subprocess.run([self.folder / name, "-I", "-S", script, self.folder, tabs, kind], cwd=cwd)
        wait_until((self.folder / "tabs.json").exists, name)
        pid = self.tabs()[0]["terminal"]
        self._request.addfinalizer(lambda: kill(pid))
        windows = [{"address": str(n), "pid": pid, "title": t} for n, t in enumerate(titles)]
        (self.folder / "hyprctl.clients").write_text(json.dumps(windows))
        return [SessionLocation(str(n), HOSTILE, tab["pid"]) for n, tab in enumerate(self.tabs())]

    def command(self, name, source=""):
        self._write(name, f"#!{os.path.realpath(sys.executable)} -IS\n{PRELUDE}{source}")

    def calls(self, name):
        log = self.folder / f"{name}.calls"
        return list(map(json.loads, log.read_text().splitlines())) if log.exists() else []

    def tabs(self):
        return json.loads((self.folder / "tabs.json").read_text())

    def active_window(self):
        return json.loads((self.folder / "hyprctl.active").read_text()).get("address")

    def activate(self, window):
        (self.folder / "hyprctl.active").write_text(json.dumps({"address": window}))

    def _write(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)


@pytest.fixture
def desk(tmp_path, monkeypatch, request):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-none")
    monkeypatch.setenv("HYPRLAND_INSTANCE_SIGNATURE", "none")
    monkeypatch.setattr(applescript, "_allowed", set())  # as in a process that has just started
    return StandIns(tmp_path, request)


@pytest.mark.parametrize(
    ("name", "application"),
    [("iTermServer-3.5", "com.googlecode.iterm2"), ("Terminal", "com.apple.Terminal")],
)
def test_a_script_selects_by_tty_and_none_runs_before_the_user_has_clicked(desk, name, application):
    desk.command("osascript", OSASCRIPT)
    sessions = desk.terminal(name)
    desk.activate("0")
    assert focused(sessions) == set()
    assert any("Automation" in finding.detail for finding in check(sessions))
    assert desk.calls("osascript") == []

    assert visit(sessions[1]).ok
    ((_, script, *arguments),) = desk.calls("osascript")
    assert arguments == ["--", desk.tabs()[1]["tty"]]
    assert application in script and "/dev/" not in script
    assert focused(sessions) == {"1"}
    # One script answers for all three sessions, and it selects nothing.
    assert ["activate" in call[1] for call in desk.calls("osascript")] == [True, False]


def test_when_automation_is_denied_the_application_is_raised_and_not_asked_again(desk):
    desk.command("osascript", OSASCRIPT)
    (desk.folder / "denied").touch()
    sessions = desk.terminal("iTerm2")
    assert (visit(sessions[1]).ok, desk.active_window()) == (True, "0")
    assert (focused(sessions), len(desk.calls("osascript"))) == (set(), 1)


@pytest.mark.parametrize("tells_tty", [True, False])
def test_ghostty_s_terminal_is_found_by_its_tty_or_by_a_title_that_is_put_back(desk, tells_tty):
    desk.command("osascript", OSASCRIPT)
    if tells_tty:
        (desk.folder / "tells-tty").touch()
    sessions = desk.terminal("ghostty")
    assert visit(sessions[2]).ok
    assert desk.calls("osascript")[-1][2:] == ["--", "id-2"]
    desk.activate("0")
    assert focused(sessions[1:]) == {"2"}
    wait_until(lambda: [tab["title"] for tab in desk.tabs()] == ["agent"] * 3, "the old titles")
    assert "owned" not in json.dumps(desk.calls("osascript"))


def test_wezterm_activates_the_pane_through_its_own_socket(desk):
    desk.command("wezterm", WEZTERM)
    socket = {"WEZTERM_UNIX_SOCKET": "/run/its own"}
    sessions = desk.terminal(
        "wezterm-gui", *(socket | {"WEZTERM_PANE": n} for n in ("0", "7", "-h"))
    )
    assert focused(sessions) == set()
    assert (visit(sessions[1]).ok, desk.active_window()) == (True, "0")
    assert visit(sessions[2]).ok
    assert desk.calls("wezterm") == [["cli", "--no-auto-start", "activate-pane", "--pane-id", "7"]]
    assert focused(sessions) == {"1"}


def test_wezterm_gets_back_the_title_that_was_borrowed_to_find_its_window(desk):
    desk.command("wezterm", WEZTERM)
    variables = {"WEZTERM_UNIX_SOCKET": "/run/its own", "WEZTERM_PANE": "0"}
    (session,) = desk.terminal("wezterm-gui", variables, titles=("blog", "shop"))
    assert (visit(session._replace(project="shop")).ok, desk.active_window()) == (True, "1")
    wait_until(lambda: desk.tabs()[0]["title"] == "agent", "the old title")


def test_a_terminal_s_odd_reply_silences_no_session(desk, caplog):
    desk.command("kitty.command", 'print(json.dumps([{"id": 1}]))')
    (session,) = desk.terminal("kitty", {"KITTY_LISTEN_ON": f"unix:{desk.folder / 'none'}"})
    (desk.folder / "kitty.command").replace(desk.folder / "kitty")
    desk.activate("0")
    assert focused([session]) == set()
    assert "KeyError" in caplog.text


@pytest.mark.parametrize("name", ["code", "zed"])
def test_a_session_in_an_editor_s_panel_is_not_silenced_by_the_editor_s_window(desk, name):
    (session,) = desk.terminal(name, {}, has_ttys=False)
    desk.activate("0")
    assert (focused([session]), visit(session).ok) == (set(), True)


def test_warp_is_given_only_a_link_to_a_session(desk):
    desk.command("xdg-open")
    links = (LINK, "warp://action/new_tab?path=/", f"{LINK}?command=id", "file:///etc/passwd")
    sessions = desk.terminal("warp", *({"WARP_FOCUS_URL": link} for link in links))
    assert all(visit(session).ok for session in sessions)
    assert (desk.calls("xdg-open"), desk.active_window()) == ([[LINK]], "0")
    assert "Update Warp." in [finding.fix for finding in check(sessions)]


def test_variables_that_leaked_from_another_terminal_are_ignored(desk):
    commands = ("osascript", "wezterm", "xdg-open", "gdbus", "kitty", "screen", "zellij", "code")
    for command in commands:
        desk.command(command)
    leaked = {
        "TERM_PROGRAM": "iTerm.app",
        "WARP_FOCUS_URL": LINK,
        "WEZTERM_PANE": "1",
        "WEZTERM_UNIX_SOCKET": str(desk.folder / "none"),
        "KITTY_LISTEN_ON": f"unix:{desk.folder / 'none'}",
        "KONSOLE_DBUS_SESSION": "/Sessions/1",
        "STY": "1.work",
        "ZELLIJ_PANE_ID": "1",
    }
    (session,) = desk.terminal("alacritty", leaked)
    assert (visit(session).ok, focused([session])) == (True, {"0"})
    assert [command for command in commands if desk.calls(command)] == []


@pytest.mark.parametrize(("name", "data"), [("code", "Code"), ("cursor", "Cursor")])
@pytest.mark.parametrize("case", ["titled", "untitled", "not open"])
def test_an_editor_s_window_is_that_of_the_open_folder_around_the_agent(desk, name, data, case):
    desk.command(name + ".command")
    shop, blog = desk.folder / "my $hop", desk.folder / "blog"
    (shop / "api").mkdir(parents=True)
    stored = Path.home() / ".config" / data / "User" / "globalStorage" / "storage.json"
    stored.parent.mkdir(parents=True)
    folders = [blog] if case == "not open" else [desk.folder, shop, blog]
    windows = [{"folder": folder.as_uri()} for folder in folders] + [{}]
    stored.write_text(json.dumps({"windowsState": {"openedWindows": windows}}))
    titles = {"titled": ["api - blog - Editor", "a.py - my $hop - Editor"]}.get(case, ["Editor"])
    (session,) = desk.terminal(name, {}, titles=titles, cwd=shop / "api")
    (desk.folder / f"{name}.command").replace(desk.folder / name)  # its command has its name

    assert visit(session._replace(project="api")).ok
    assert desk.active_window() == str(len(titles) - 1)
    assert desk.calls(name) == ([[str(shop)]] if case == "untitled" else [])


def test_a_pid_that_has_passed_to_another_process_leads_nowhere(desk):
    (session,) = desk.terminal("alacritty", {})
    earlier = session._replace(pid_started=1.0)
    assert (visit(earlier).failure, desk.active_window()) == ("gone", None)
    desk.activate("0")
    assert (focused([session]), focused([earlier])) == ({"0"}, set())
