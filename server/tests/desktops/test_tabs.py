"""A click on the real pet, in real terminals. Typed keys and the screen show where it landed."""

import os
import shlex
import shutil
from contextlib import contextmanager

import psutil
import pytest

from chillbi.terminals import focused, managers, visit
from chillbi.terminals.checkup import check
from chillbi.window.model.terminals import FAILURES
from tests.desktops.driver import run
from tests.desktops.pets import keep, pet_in
from tests.desktops.tabs import TabbedDesktop
from tests.support import ROOT, need, run_cli, shown_state, wait_until

pytestmark = [pytest.mark.desktops, pytest.mark.timeout(400)]

ZELLIJ = shutil.which("zellij") or ROOT / ".scratch" / "zellij" / "bin" / "zellij"
KITTY = ("kitty", "-o", "shell=./shell", "-o", "update_check_interval=0")
REMOTE_CONTROL = ("-o", "allow_remote_control=socket-only")
REMOTE_CONTROL += ("-o", "listen_on=unix:${XDG_RUNTIME_DIR}/kitty")
# By each case's name: the desktop, its options, and the command that opens the terminal.
TERMINALS = {
    "konsole": ("openbox", {}, ["konsole"]),
    "konsole-wayland": ("kwin", {}, ["konsole"]),
    "gnome_terminal-x11": ("openbox", {}, ["gnome-terminal"]),
    "gnome_terminal-x11-search": ("openbox", {"search_provider": True}, ["gnome-terminal"]),
    "gnome_terminal-wayland": ("gnome", {}, ["gnome-terminal"]),
    "gnome_terminal-wayland-search": ("gnome", {"search_provider": True}, ["gnome-terminal"]),
    "kitty": ("openbox", {}, [*KITTY, *REMOTE_CONTROL]),
    "kitty-xwayland": ("gnome", {}, [*KITTY, *REMOTE_CONTROL, "-o", "linux_display_server=x11"]),
    "tilix-x11": ("openbox", {}, ["tilix"]),
    "tilix-wayland": ("gnome", {}, ["tilix"]),
}
COMPLAINTS = {phrase.en for phrase in FAILURES.values()}
# A background tab of the other window, one of the same window, and each window's front tab.
TOUR = ("a2", "a1", "b3", "b1", "a1")


class User:
    """Someone at the desktop, with the real pet on it."""

    def __init__(self, desktop, pet):
        self.desktop, self.pet = desktop, pet

    def activity(self, name):
        sessions = shown_state(self.pet.ctx)["agents"]["sessions"]
        return next((each["activity"] for each in sessions if each["id"] == name), None)

    def click_for(self, name):
        """Let the agent fail, and click the pet. Only a visit that works clears a failure."""
        self.desktop.report(name, "StopFailure", self.pet.home)
        self.pet.wait_for_speech(name)
        self.desktop.click(*self.pet.belly)

    def goes_to(self, name):
        self.click_for(name)
        wait_until(lambda: self.activity(name) == "idle" or self.complaint(), f"visiting {name}")
        assert not self.complaint()
        assert self.desktop.who_has_the_keyboard() == name

    def complaint(self):
        return [text for text in self.pet.speech or () if text in COMPLAINTS]

    def watches(self, *names):
        """Check which sessions would stay silent, and that asking moves nothing."""
        before = self.desktop.who_has_the_keyboard()
        wait_until(lambda: focused(self.desktop.sessions.values()) == set(names), f"{names}")
        assert self.desktop.who_has_the_keyboard() == before

    def advice(self):
        return [each for each in check(self.desktop.sessions.values()) if each.level != "ok"]


@pytest.fixture
def sit_at(home, monkeypatch, request):
    @contextmanager
    def sit(name, **options):
        with (
            TabbedDesktop(name, **options) as desktop,
            pet_in(desktop, "linux", home, monkeypatch) as pet,
        ):
            pet.open()
            try:
                yield User(desktop, pet)
            finally:
                keep(desktop.screenshot(), f"tabs-{request.node.name}")

    return sit


def titles():
    with managers.current() as manager:
        return [window.title for window in manager.list_windows().windows]


@pytest.mark.parametrize("case", TERMINALS)
def test_a_click_lands_in_the_tab_among_two_windows_of_three(sit_at, case):
    name, options, command = TERMINALS[case]
    with sit_at(name, **options) as user:
        user.desktop.open_six_tabs(*command)
        user.watches("b3")
        for tab in TOUR:
            user.goes_to(tab)
            user.watches(tab)
        wait_until(lambda: not any("(" in title for title in titles()), "the old titles")
        assert user.advice() == []

        # From another program's window, and as a key that is bound to `chillbi next` does it.
        user.desktop.open_terminal("other", "xterm", "-e", user.desktop.shell)
        user.watches("other")
        user.desktop.report("b2", "PermissionRequest", user.pet.home)
        wait_until(lambda: user.activity("b2") == "needs_you")
        assert run_cli("next").stdout == "b2: needs you\n"
        assert user.desktop.who_has_the_keyboard() == "b2"


@pytest.mark.parametrize(
    "case", ["gnome_terminal-x11", "gnome_terminal-wayland", "tilix-wayland", "kitty"]
)
def test_a_window_on_another_workspace_is_reached(sit_at, case):
    name, options, command = TERMINALS[case]
    with sit_at(name, **options) as user:
        user.desktop.open_six_tabs(*command)
        if name == "gnome":
            user.desktop.xdotool("key", "super+Next", "sleep", 0.5)
        else:
            user.desktop.xdotool("set_desktop", 1)
        wait_until(lambda: not focused(user.desktop.sessions.values()), "the empty workspace")
        user.goes_to("a2")


def test_a_tab_that_was_detached_from_konsole_is_found_in_its_new_window(sit_at):
    with sit_at("openbox") as user:
        desktop = user.desktop
        desktop.open_terminal("a1", "konsole")
        for name in ("a2", "a3"):
            desktop.open_by_key("ctrl+shift+t", name)
        variables = psutil.Process(desktop.sessions["a1"].pid).environ()
        # A session whose process cannot be seen may be in any of the window's tabs.
        sandboxed = desktop.sessions["a1"]._replace(pid=None, window_id=int(variables["WINDOWID"]))
        assert focused([sandboxed]) == set()
        service = variables["KONSOLE_DBUS_SERVICE"]
        detach = ("-m", "org.kde.KMainWindow.activateAction", "detach-tab")
        run("gdbus", "call", "--session", "-d", service, "-o", "/konsole/MainWindow_1", *detach)
        wait_until(lambda: sum("Konsole" in title for title in titles()) == 2, "the new window")
        for name in ("a1", "a3", "a2"):
            user.goes_to(name)
            user.watches(name)
        wait_until(lambda: not any("(" in title for title in titles()), "the old titles")


def test_without_remote_control_kitty_s_window_is_raised_and_doctor_names_the_setting(sit_at):
    with sit_at("openbox") as user:
        user.desktop.open_six_tabs(*KITTY)
        user.click_for("a1")
        user.desktop.wait_for_keyboard("a3")
        user.watches()
        assert "allow_remote_control socket-only" in run_cli("doctor").stdout


@pytest.mark.parametrize("name", ["openbox", "gnome"])
@pytest.mark.parametrize("search_provider", [True, False], ids=["search", "neither"])
def test_gnome_terminal_without_accessibility(sit_at, name, search_provider):
    with sit_at(name, search_provider=search_provider, accessibility=False) as user:
        user.desktop.open_six_tabs("gnome-terminal")
        if search_provider:
            user.goes_to("a2")
        else:
            user.click_for("a1")
            wait_until(lambda: user.activity("a1") == "idle", "the visit")
            user.desktop.wait_for_keyboard("a1", "a2", "a3")  # the spare tab closes by itself
            assert user.desktop.who_has_the_keyboard().startswith("a")
        (finding,) = user.advice()
        assert ("shell-integration-enabled true" in finding.fix) != search_provider


@pytest.mark.parametrize("name", ["openbox", "gnome"])
def test_the_terminal_that_started_another_is_not_taken_for_it(sit_at, name):
    inner, outer = {"openbox": ("xterm", "konsole"), "gnome": ("foot", "gnome-terminal")}[name]
    need(shutil.which(inner), inner)
    with sit_at(name) as user:
        desktop = user.desktop
        desktop.open_terminal("a1", outer)
        desktop.open_running(inner, "-e", *desktop.agent("inner"))
        desktop.wait_for_agent("inner")
        desktop.wait_for_keyboard("inner")
        user.goes_to("a1")
        if name == "openbox":
            user.goes_to("inner")
            user.watches("inner")
        else:  # nothing can raise foot there
            user.click_for("inner")
            user.pet.wait_for_speech("doesn't let me")
            assert (desktop.who_has_the_keyboard(), user.activity("inner")) == ("a1", "failed")


class Tmux:
    def __init__(self, desktop):
        self.desktop, self.command = desktop, ["tmux", "-S", "tmux", "-f", os.devnull]
        self.create = [*self.command, "new-session", desktop.shell]
        self.attach = self.share = [*self.command, "attach"]

    def add(self, name):
        self.run("split-window" if name == "m3" else "new-window", self.desktop.shell)

    def detach_and_rename(self):
        self.run("rename-session", "new name", ";", "detach-client", "-s", "new name")

    def run(self, *arguments):
        self.desktop.start(*self.command, *arguments).wait()


class Screen(Tmux):
    def __init__(self, desktop):
        self.desktop, self.command = desktop, ["screen", "-X"]
        (desktop.folder / ".screenrc").write_text("startup_message off\n")
        self.create, self.attach = ["screen", "-S", "work", desktop.shell], ["screen", "-r"]
        self.share = ["screen", "-x"]

    def add(self, name):
        self.run("screen", self.desktop.shell)

    def detach_and_rename(self):
        # Its first and last windows also trade numbers.
        self.run("eval", "select 0", "number 2", "select 1", "detach", "sessionname renamed")


class Zellij(Tmux):
    def __init__(self, desktop):
        self.desktop, self.command = desktop, [ZELLIJ, "--session", "work", "action"]
        config = desktop.folder / ".config" / "zellij" / "config.kdl"
        config.parent.mkdir()
        config.write_text("show_startup_tips false\nshow_release_notes false\n")
        self.create = [ZELLIJ, "--session", "work"]
        # On a busy machine, a client may end as soon as it starts.
        again = 'for attempt in 1 2 3; do "$0" attach renamed; sleep 1; done'
        self.attach = self.share = ["sh", "-c", again, ZELLIJ]

    def add(self, name):
        self.run("new-pane" if name == "m3" else "new-tab")

    def detach_and_rename(self):
        self.run("rename-session", "renamed")
        wait_until(lambda: any(self.desktop.folder.glob("zellij/*/renamed")), "the new name")
        self.desktop.xdotool("key", "ctrl+o", "sleep", 0.3, "key", "d")


@pytest.mark.parametrize(
    ("kind", "case"),
    [
        (Tmux, "konsole"),
        (Screen, "konsole"),
        (Zellij, "konsole"),
        (Screen, "gnome_terminal-wayland"),
    ],
    ids=["tmux", "screen", "zellij", "screen-wayland"],
)
def test_a_pane_is_reached_in_the_tab_that_its_multiplexer_is_attached_in_now(sit_at, kind, case):
    name, options, command = TERMINALS[case]
    with sit_at(name, **options) as user:
        desktop, multiplexer = user.desktop, kind(user.desktop)
        need(shutil.which(multiplexer.create[0]), kind.__name__.lower())
        desktop.open_terminal("a1", *command)
        first = f"echo {shlex.quote(shlex.join(desktop.agent('m1')))} > next-command"
        desktop.open_running("sh", "-c", f'{first}; exec "$@"', "sh", *multiplexer.create)
        desktop.wait_for_agent("m1")
        desktop.end_server_of("m1")
        for pane in ("m2", "m3"):
            desktop.queue(*desktop.agent(pane))
            multiplexer.add(pane)
            desktop.wait_for_agent(pane)
        desktop.open_by_key("ctrl+shift+t", "a3")
        desktop.open_by_key("ctrl+shift+n", "b1")
        user.watches("b1")
        for pane in ("m1", "a3", "m2"):
            user.goes_to(pane)
            user.watches(pane)

        multiplexer.detach_and_rename()
        wait_until(lambda: visit(desktop.sessions["m2"]).failure == "detached", "the client to go")
        user.goes_to("b1")
        desktop.open_running(*multiplexer.attach)
        desktop.wait_for_keyboard("m1", "m2", "m3")
        desktop.open_by_key("ctrl+shift+t", "b3")
        user.goes_to("a1")
        for pane in ("m3", "m1"):
            user.goes_to(pane)
        assert visit(desktop.sessions["m3"]).ok  # so that this process knows screen's numbers too
        assert visit(desktop.sessions["m1"]).ok
        user.watches("m1")

        # With a second client, a visit counts only if the tab that comes forward shows the pane.
        user.goes_to("a3")
        desktop.open_running(*multiplexer.share)
        desktop.wait_for_keyboard("m1", "m2", "m3")
        if kind is Zellij:  # which does not say which client it has moved
            assert visit(desktop.sessions["m2"]).failure == "no_pane"
        else:
            for pane in ("b1", "m2", "a1", "m3"):
                user.goes_to(pane)
