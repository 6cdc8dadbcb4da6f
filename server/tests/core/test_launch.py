"""Opening and closing the real window."""

import json
import os
import subprocess
import sys

import psutil
import pytest

from chillbi.launch.arrival import arrive
from chillbi.launch.presence import window_pid
from chillbi.system.processes import start_time
from chillbi.wire.address import read_address
from tests.support import Listener, run_cli, wait_until

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")


def test_one_window_serves_two_servers_and_outlives_both(display, start_server, home):
    servers = [start_server(env={**os.environ, "ANTHROPIC_API_KEY": "sk-secret"}) for _ in "ab"]
    for server in servers:
        server.send("open_pet_window")
    first, second = (server.read()["result"]["structuredContent"] for server in servers)
    assert first["opened"], first
    assert (first["pid"], first["character"]) == (second["pid"], "white_tteok")
    assert first["already_open"] != second["already_open"]
    for server in servers:
        wait_until(lambda s=server: s.call("pet_say", text="hello")["broadcasted"])
        server.kill()
    hub = read_address(home)
    assert Listener(hub).next("state")
    for pid in (first["pid"], hub.pid):
        assert "sk-secret" not in str(psutil.Process(pid).environ())
    assert window_pid(home) == first["pid"]
    assert start_server().call("close_pet_window") == {"closed": True, "had_window": True}
    assert window_pid(home) is None
    assert "No window" in run_cli("close").stdout


def test_closing_never_trusts_a_stale_pid(call, home):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        call("get_inventory")
        stale = {"pid": bystander.pid, "started": start_time(bystander.pid)}
        (home / "window.json").write_text(json.dumps(stale), encoding="utf-8")
        (home / "window.lock").touch()
        assert call("close_pet_window") == {"closed": True, "had_window": False}
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


def test_the_character_must_be_owned(call):
    result = call("open_pet_window", character_id="mochi")
    assert (result["opened"], "get_inventory" in result["next_step"]) == (False, True)


@on_x11
def test_no_display_is_explained(call):
    result = call("open_pet_window")
    assert (result["opened"], "DISPLAY" in result["next_step"]) == (False, True)
    assert run_cli("--open").returncode == 1


@on_x11
def test_a_window_that_dies_at_once_is_explained(call, monkeypatch):
    monkeypatch.setenv("DISPLAY", "no display")
    result = call("open_pet_window")
    assert (result["opened"], "no display" in result["reason"]) == (False, True)


@pytest.mark.parametrize(("entry", "closed"), [("sdk-cli", False), ("cli", True), ("cli", False)])
def test_the_pet_comes_with_an_interactive_session_unless_closed(
    display, ctx, call, home, monkeypatch, entry, closed
):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", entry)
    if closed:
        call("close_pet_window")
    arrive(home, ctx.clock, lambda: call("open_pet_window"), pytest.fail)
    assert bool(window_pid(home)) == (entry == "cli" and not closed)
