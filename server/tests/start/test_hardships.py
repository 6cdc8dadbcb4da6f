"""The window and its processes, on a machine that misbehaves."""

import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import time
from unittest.mock import MagicMock

import psutil
import pytest

from chillbi.launch.presence import window_pid
from chillbi.machine import ProcessId
from chillbi.system import logs, processes
from chillbi.system.processes import own_space
from chillbi.system.spawn import spawn
from chillbi.wire.address import read_address
from tests.start.pixels import find_pet
from tests.support import Xvfb, end_detached, run_cli, wait_until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs X11 and Linux")


def has_ended(pid):
    return not processes.is_alive(ProcessId(own_space(), pid))


@on_linux
def test_it_comes_to_a_second_display_and_goes_with_its_home(display, call, home, monkeypatch):
    first = call("open_pet_window")["pid"]
    monkeypatch.setenv("DISPLAY", f"{display.name}.0")
    assert call("open_pet_window")["already_open"]
    monkeypatch.setenv("DISPLAY", "no display")
    assert (call("open_pet_window")["opened"], window_pid(home)) == (False, first)
    with Xvfb() as second:
        monkeypatch.setenv("DISPLAY", second.name)
        moved = call("open_pet_window")
        assert (moved["already_open"], has_ended(first)) == (False, True)
        wait_until(lambda: find_pet(second.name) and not find_pet(display.name), "the move")

        # What a full disk leaves: a window whose file could not be written.
        (home / "window.json").unlink()
        wait_until(lambda: window_pid(home) == moved["pid"], "its file")

        hub = read_address(home).pid
        shutil.rmtree(home)
        wait_until(lambda: has_ended(moved["pid"]) and has_ended(hub), "their end", 10)
        assert not home.exists()


@on_linux
def test_a_hook_overtakes_a_window_that_waits_for_a_frozen_display(display, start_server, home):
    server = start_server()
    display.process.send_signal(signal.SIGSTOP)
    try:
        opening = server.send("open_pet_window")
        wait_until((home / "window.log").exists, "the window's process")
        assert server.call("agent_event", hook_event_name="Stop", session_id="one") == {}
    finally:
        display.process.send_signal(signal.SIGCONT)
    assert server.read()["id"] == opening


@pytest.fixture
def small_disk(home):
    home.mkdir(mode=0o700)
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m,mode=700", "tmpfs", home]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("NOT TESTED: needs the right to mount a tmpfs")
    yield home / "filling"
    end_detached(home)
    subprocess.run(["umount", "--lazy", home], check=True)


@on_linux
def test_a_full_disk_is_named_and_leaves_no_window_out_of_reach(display, small_disk, call, home):
    call("get_pet_state")
    with pytest.raises(OSError):
        small_disk.write_bytes(bytes(2**21))
    refused = call("open_pet_window")
    assert (refused["opened"], "is full" in refused["reason"]) == (False, True)
    assert "failure  home: The disk that holds" in run_cli("doctor").stdout
    small_disk.unlink()
    assert call("open_pet_window")["already_open"] is False

    # The disk fills before the window has written the file that gives its pid.
    (home / "window.json").unlink()
    with pytest.raises(OSError):
        small_disk.write_bytes(bytes(2**21))
    assert call("close_pet_window")["had_window"]


def test_a_detached_process_s_log_is_bounded_and_keeps_both_ends(tmp_path):
    flood = (
        "import logging; from chillbi.system.logs import log_to_stderr\n"
        "log_to_stderr(); logging.error('first')\n"
        "for _ in range(3000): logging.error('x' * 1000)\n"
        "logging.error('last')"
    )
    spawn([sys.executable, "-c", flood], tmp_path / "log", os.environ).wait()
    lines = (tmp_path / "log").read_bytes().splitlines()
    assert (lines[0], lines[-1]) == (b"first", b"last")
    assert (tmp_path / "log").stat().st_size < logs.MAX_BYTES + 2000
    with open(tmp_path / "own", "wb") as own:
        subprocess.run([sys.executable, "-c", flood], stderr=own, stdout=subprocess.PIPE)
    assert (tmp_path / "own").stat().st_size > 3_000_000


@on_linux
def test_on_macos_a_process_is_the_same_after_sleep(monkeypatch):
    """With psutil's own macOS module, over a stand-in for the kernel."""
    kernel = MagicMock()
    kernel.boot_time.return_value = 1_700_000_000.0
    kernel.proc_kinfo_oneshot.return_value = (1, *[0] * 7, started := time.time(), 0, "claude")
    monkeypatch.setattr(psutil, "_psutil_osx", kernel, raising=False)
    spec = importlib.util.find_spec("psutil._psosx")
    macos = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(macos)
    monkeypatch.setattr(psutil, "_psplatform", macos)
    monkeypatch.setattr(macos.Process, "cmdline", lambda self: [])

    with monkeypatch.context() as on_macos:
        on_macos.setattr(sys, "platform", "darwin")
        before = processes.start_time(4242)
        kernel.boot_time.return_value += 128  # as after sleep
        shifted = psutil.Process(4242).create_time()
        alive = (
            processes.is_alive(ProcessId(own_space(), 4242, before)),
            processes.is_alive(ProcessId(own_space(), 4242, before - 5)),
        )
    assert (before, shifted) == (started, started + 128)
    assert alive == (True, False)


# A book of any fixed size is audited before the hook's turn on a machine that is fast enough.
ENDLESS_AUDIT = """
import os, sys
from chillbi.cli import main
from chillbi.story.tools import checks

def audit(*arguments, once=checks.audit):
    while not os.path.exists(sys.argv[1]):
        once(*arguments)
    return once(*arguments)

checks.audit = audit
main(sys.argv[2:])
"""


def test_a_hook_overtakes_a_large_audit(start_server, tmp_path):
    enough = tmp_path / "enough"
    command = [sys.executable, "-c", ENDLESS_AUDIT, str(enough)]
    server = start_server("--toolsets", "pet,story", command=command)
    server.call("create_sample_project", project_name="large")
    audit = server.send("audit_project")
    assert server.call("agent_event", hook_event_name="Stop", session_id="one") == {}
    enough.touch()
    reply = server.read()
    assert (reply["id"], reply["result"]["structuredContent"]["passed"]) == (audit, True)
