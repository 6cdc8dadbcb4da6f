"""Processes as Windows has them: behind launchers, in jobs, and with Ctrl+C for a signal."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from chillbi.core.context import Context
from chillbi.launch.launcher import NOT_READY
from chillbi.launch.presence import window_pid
from chillbi.wire.address import read_address
from tests.agents.events import event
from tests.support import CHILLBI, Listener, need, run_cli, shown_state, wait_until

LAUNCHER = Path(sysconfig.get_path("scripts"), "chillbi.exe")
AGENT = """
import os, subprocess, sys
subprocess.run(sys.argv[1], shell=True, input=sys.stdin.buffer.readline())
print(os.getpid(), flush=True)
sys.stdin.read()
"""
# It has a console of its own, so that Ctrl+C reaches nothing else.
TERMINAL = """
import ctypes, signal, subprocess, sys
kernel32 = ctypes.WinDLL("kernel32")
kernel32.SetConsoleCtrlHandler(None, False)  # a test runner may have switched Ctrl+C off
signal.signal(signal.SIGINT, lambda *_: None)
child = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stderr=subprocess.PIPE)
while sys.argv[1].encode() not in (line := child.stderr.readline()):
    assert line
kernel32.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
try:
    print(child.wait(20), child.stderr.read().decode())
finally:
    child.kill()
"""


@pytest.fixture(params=["python", "launcher"])
def command(request):
    if request.param == "python":
        return CHILLBI
    need(LAUNCHER.exists(), "an installed chillbi.exe")
    return [str(LAUNCHER)]


def test_a_hook_finds_its_agent_behind_cmd_and_launchers(command, home):
    def pids():
        return [session["pid"] for session in shown_state(Context(home))["agents"]["sessions"]]

    hook = subprocess.list2cmdline([*command, "hook"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", AGENT, hook], **pipes) as agent:
        agent.stdin.write(json.dumps(event("SessionStart")).encode() + b"\n")
        assert [int(agent.stdout.readline())] == pids()
    wait_until(lambda: pids() == [])


def test_the_window_outlives_a_killed_server_and_its_launchers(command, start_server, home):
    server = start_server(command=command)
    opened = server.call("open_pet_window")
    if opened.get("reason") == NOT_READY:  # a busy machine outlasts the tool's wait
        wait_until(lambda: window_pid(home), "the window")
        opened = server.call("open_pet_window")
    assert opened["opened"], opened
    server.kill()  # this waits for the pipes to close, so the window holds none of them
    assert Listener(read_address(home)).next("state")
    assert window_pid(home) == opened["pid"]
    assert run_cli("close").returncode == 0
    assert window_pid(home) is None
    assert (home / "window.log").read_bytes() == b""


@pytest.mark.parametrize(
    ("arguments", "greeting"),
    [([], "Server started"), (["--ws-only"], "listening"), (["http", "--port", "0"], "/mcp")],
    ids=["stdio", "hub", "http"],
)
def test_ctrl_c_ends_it_quietly(arguments, greeting):
    done = subprocess.run(
        [sys.executable, "-c", TERMINAL, greeting, *CHILLBI, *arguments],
        input="",
        capture_output=True,
        text=True,
        creationflags=subprocess.CREATE_NO_WINDOW,
    )
    assert done.stdout.startswith("0 "), done
    assert "Traceback" not in done.stdout
