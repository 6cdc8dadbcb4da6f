"""A pet that crashed or lost its display comes back, with real hooks and a real window."""

import json
import os
import signal
import sys
import time

import pytest

from chillbi import doctor
from chillbi.launch import revival
from chillbi.launch.presence import window_pid
from chillbi.wire.address import WANTED_FILE, is_window_lost, read_address
from tests.agents.events import event, tool
from tests.support import Xvfb, kill, posix_only, run_cli, wait_until

TRIED = "revival.tried"


def hook(payload, **options):
    assert run_cli("hook", "--agent", "qwen", input=json.dumps(payload), **options).returncode == 0


def wait_for_return(home):
    wait_until(lambda: window_pid(home) and not (home / TRIED).exists(), "the pet's return")


def test_a_crashed_pet_comes_back_from_a_hook_or_a_server(display, home, call, start_server):
    kill(call("open_pet_window")["pid"])
    hook(tool("PreToolUse"))
    assert not (home / TRIED).exists()
    # The hub still runs, and this hook has no display of its own.
    hook(tool("PermissionRequest"), env={k: v for k, v in os.environ.items() if k != "DISPLAY"})
    wait_for_return(home)
    kill(window_pid(home))
    start_server().call("agent_event", **event("Stop"))
    wait_for_return(home)
    (finding,) = doctor._restarts(home)
    assert finding.level == "warning" and "restarted 2 times" in finding.detail
    call("close_pet_window")
    hook(event("UserPromptSubmit", turn="t2"))
    assert not (home / TRIED).exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lose its display")
def test_a_pet_that_lost_its_display_comes_to_the_new_one(display, home, call, ctx, monkeypatch):
    with Xvfb() as first, monkeypatch.context() as patch:
        patch.setenv("DISPLAY", first.name)
        call("open_pet_window")
    wait_until(lambda: is_window_lost(home), "the window to end")
    hook(event("UserPromptSubmit"))
    wait_for_return(home)
    assert json.loads((home / "window.json").read_bytes())["display"] == display.name


@posix_only
def test_a_shutdown_s_signal_is_not_the_user_closing_the_pet(display, home, call):
    pid = call("open_pet_window")["pid"]
    for each in (read_address(home).pid, pid):
        os.kill(each, signal.SIGTERM)
    wait_until(lambda: is_window_lost(home), "the window to end")
    hook(event("SessionStart"))
    wait_for_return(home)


def test_no_pet_comes_for_a_user_who_never_had_one(display, home, call):
    call("agent_event", **tool("PermissionRequest"))
    assert not (home / TRIED).exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_no_display_uses_up_no_restart(home, ctx):
    home.mkdir(exist_ok=True)
    (home / WANTED_FILE).write_text("{}")
    assert run_cli("--revive").returncode == 0
    assert revival.recent_restarts(home) == [] and is_window_lost(home)


def test_restarts_are_bounded(home, call):
    call("get_inventory")
    (home / WANTED_FILE).write_text("{}")
    (home / "restarts.json").write_text(json.dumps({"times": [time.time()] * 3}))
    call("agent_event", **tool("PermissionRequest"))
    assert not (home / TRIED).exists()
    (finding,) = doctor._restarts(home)
    assert "will not be again" in finding.detail
