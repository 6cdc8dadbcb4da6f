"""Real xterms and tmux, under openbox."""

import shlex
import shutil
import subprocess

import pytest

from chillbi.core.context import Context
from chillbi.system.processes import process_time, start_time
from chillbi.terminals import SessionLocation, focused, is_terminal, visit
from tests.support import CHILLBI, Xvfb, kill, need, run_cli, shown_state, wait_until
from tests.terminals.support import Terminals, output, reporting_agent


@pytest.fixture(scope="module")
def screen(tmp_path_factory):
    for program in ("Xvfb", "openbox", "xterm", "xdotool", "tmux"):
        need(shutil.which(program), program)
    with Xvfb() as server, Terminals(None) as programs:
        ready = tmp_path_factory.mktemp("openbox") / "ready"
        programs.start("env", f"DISPLAY={server.name}", "openbox", "--startup", f"touch {ready}")
        wait_until(ready.exists, "openbox")
        yield server.name


@pytest.fixture
def desk(screen, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", screen)
    monkeypatch.delenv("WINDOWID", raising=False)
    with Terminals(tmp_path) as terminals:
        yield terminals


def front():
    return output("xdotool", "getactivewindow", "getwindowname")


def xterm(desk, title, *command):
    desk.start("xterm", "-T", title, "-e", *(command or ["cat"]))
    wait_until(lambda: front() == title, f"the terminal {title}")


def test_a_terminal_is_found_by_its_process_or_its_id_even_on_another_desktop(desk):
    xterm(desk, "one", *desk.agent("a"))
    output("xdotool", "getactivewindow", "set_desktop_for_window", 1)
    xterm(desk, "two", *desk.agent("b"))
    a, b = desk.session("a"), desk.session("b", with_window_id=True)
    assert focused([a, b]) == {"b"}
    one, two = (output("xdotool", "search", "--name", f"^{name}$") for name in ("one", "two"))
    assert [is_terminal([a], one), is_terminal([a], two)] == [True, False]
    assert is_terminal([a, b], two)
    assert (visit(a).ok, front(), focused([a, b])) == (True, "one", {"a"})
    assert (visit(b._replace(pid=None)).ok, front()) == (True, "two")
    # An editor hands its terminals the WINDOWID of the one that it was started from.
    assert (visit(a._replace(window_id=b.window_id)).ok, front()) == (True, "one")


def test_a_visit_that_fails_says_why_and_raises_nothing(desk, monkeypatch):
    xterm(desk, "other")
    desk.start("setsid", "--fork", "sh", "-c", f"sleep 60 | {shlex.join(desk.agent('a'))}")
    session = desk.session("a")
    assert visit(session).failure == "not_found"
    for no_window in (2**40, 0x7FFFFFF):  # an X error about the second must not end the process
        assert visit(session._replace(window_id=no_window)).failure == "not_found"
    assert visit(session._replace(host="box")).failure == "remote"
    assert visit(SessionLocation("a", "a", None)).failure == "not_found"
    monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-0")
    assert "lets no program" in visit(session).reason
    kill(session.pid)
    assert (visit(session).failure, front()) == ("gone", "other")


def test_a_window_id_that_has_passed_to_a_newer_window_raises_nothing(desk):
    desk.start("setsid", "--fork", "sh", "-c", f"sleep 60 | {shlex.join(desk.agent('a'))}")
    session = desk.session("a")
    wait_until(lambda: process_time() > start_time(session.pid) + 0.05)  # the clock is coarse
    xterm(desk, "newer", *desk.agent("b"))
    reused = session._replace(window_id=desk.session("b", with_window_id=True).window_id)
    assert focused([reused]) == set()
    xterm(desk, "other")
    assert (visit(reused).failure, front()) == ("not_found", "other")


def test_a_program_that_shows_a_tty_of_its_own_is_seen_through(desk):
    need(shutil.which("script"), "script")
    xterm(desk, "one", "sh", "-c", f"script -qc '{shlex.join(desk.agent('a'))}' /dev/null; exit")
    xterm(desk, "other")
    assert (visit(desk.session("a")).ok, front()) == (True, "one")


def test_a_tmux_that_is_attached_inside_itself_is_not_followed_forever(desk):
    with desk.tmux() as tmux:
        tmux("new-session", "-d", "-s", "inner", shlex.join(desk.agent("a")))
        attach = ("env", "-u", "TMUX", *tmux.command, "attach", "-t", "inner")
        tmux("new-session", "-d", *attach)
        wait_until(lambda: tmux("list-clients"), "the client")
        session = desk.session("a")
        assert (visit(session).failure, focused([session])) == ("detached", set())


def test_tmux_is_switched_to_a_session_that_no_client_shows(desk, monkeypatch):
    with desk.tmux() as tmux:
        tmux("new-session", "-d", "-s", "shown", shlex.join(desk.agent("a")))
        tmux("new-session", "-d", "-s", "hidden", shlex.join(desk.agent("b")))
        tmux("split-window", "-t", "hidden", "cat", ";", "new-window", "-t", "hidden", "cat")
        a, b = desk.session("a"), desk.session("b")
        assert visit(b).failure == "detached"
        xterm(desk, "client", *tmux.command, "attach", "-t", "shown")
        wait_until(lambda: focused([a, b]) == {"a"})
        xterm(desk, "other")
        assert focused([a, b]) == set()
        assert (visit(b).ok, front()) == (True, "client")
        assert tmux("list-clients", "-F", "#{session_name} #{pane_pid}") == f"hidden {b.pid}"
        assert focused([a, b]) == {"b"}

        monkeypatch.delenv("DISPLAY")  # as over SSH
        assert visit(a).failure == "not_found"
        monkeypatch.setenv("TMUX", tmux("display", "-p", "#{socket_path},#{pid},0"))
        assert visit(a).ok
        assert tmux("list-clients", "-F", "#{session_name}") == "shown"


def test_next_goes_round_by_urgency_and_clears_only_what_it_reached(desk, home):
    def activities():
        return {s["id"]: s["activity"] for s in shown_state(Context(home))["agents"]["sessions"]}

    assert run_cli("next").stdout == "No agent session is open.\n"
    for name, event in (("blog", "Stop"), ("shop", "PermissionRequest")):
        xterm(desk, name, *reporting_agent(name, event))
    xterm(desk, "other")
    lost = reporting_agent("lost", "StopFailure")
    desk.options["stdin"] = subprocess.PIPE
    # Outside this process's ancestry, which may lead to the developer's own terminal.
    desk.callback(desk.start("setsid", "--fork", *lost).stdin.close)
    wait_until(lambda: len(activities()) == 3)

    assert (run_cli("next").stdout, front()) == ("shop: needs you\n", "shop")
    failed = subprocess.run([*CHILLBI, "next"], capture_output=True, text=True)
    assert (failed.returncode, front()) == (1, "shop")
    assert "lost: Its terminal's window was not found." in failed.stderr
    assert (run_cli("next").stdout, front()) == ("blog: done\n", "blog")
    assert activities() == {"shop": "needs_you", "lost": "failed", "blog": "idle"}
    assert (run_cli("next").stdout, front()) == ("shop: needs you\n", "shop")


def test_each_repeat_of_next_moves_and_a_dead_agent_is_passed_over(desk, home):
    def sessions():
        return {s["id"]: s for s in shown_state(Context(home))["agents"]["sessions"]}

    events = {"dead": "PreToolUse", "shop": "PermissionRequest", "blog": "PreToolUse"}
    for name, event in events.items():
        xterm(desk, name, *reporting_agent(name, event))
    wait_until(lambda: len(sessions()) == 3)
    kill(sessions()["dead"]["pid"])
    wait_until(lambda: sessions()["dead"]["died"] and front() == "blog")

    for name in ("shop", "blog", "shop"):
        assert (run_cli("next").stdout.partition(":")[0], front()) == (name, name)
    assert sessions()["dead"]["died"]
