"""A full disk, a read-only home, a clock that jumps and an X server that goes away, for real."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ImageGrab

from chillbi.launch.presence import SNAPSHOT_VARIABLE, window_pid
from tests.support import CHILLBI, need, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux mounts and libfaketime")


@pytest.fixture
def small_disk(home, start_server):
    """A server whose home is a 256 KiB disk in a mount namespace of its own, and a shell there."""
    home.mkdir()
    mount = [
        "unshare",
        "-m",
        "sh",
        "-c",
        # With no `running` folder the server keeps no file open, which would prevent a remount.
        'mount -t tmpfs -o size=256k tmpfs "$0" && touch "$0/running" && exec "$@"',
        home,
    ]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"]).returncode:
        pytest.skip("NOT TESTED: needs the right to mount")
    server = start_server(command=[*mount, *CHILLBI])
    server.call("add_ticket", n=5)
    server.call("pull_gacha")
    inside = ["nsenter", "-m", "-t", str(server.process.pid), "sh", "-c"]
    return server, lambda script: subprocess.run([*inside, script, home], capture_output=True)


@pytest.mark.parametrize(
    ("harm", "mend", "cause"),
    [
        ('head -c 1M /dev/zero > "$0/filler"', 'rm "$0/filler"', "No space left"),
        ('mount -o remount,ro "$0"', 'mount -o remount,rw "$0"', "Read-only"),
    ],
)
def test_a_disk_that_takes_no_more_loses_nothing(small_disk, harm, mend, cause):
    server, shell = small_disk
    before = server.call("get_inventory")
    shell(harm)
    assert cause in server.call("pull_gacha")["reason"]
    for number in range(40):  # enough to outgrow the cheap file's block
        assert server.call("agent_event", hook_event_name="Stop", session_id=str(number)) == {}
    during = server.call("get_inventory")
    assert (during["inventory"], during["tickets"]) == (before["inventory"], 5)
    shell(mend)
    assert server.call("pull_gacha")["tickets"] == 4
    assert b"damaged" not in shell('ls -A "$0"').stdout


def test_the_clock_jumps_a_day_each_way(display, home, tmp_path, start_server, start_hub):
    library = next(Path("/usr/lib").glob("**/faketime/libfaketimeMT.so.1"), None)
    need(library, "libfaketime (Debian: libfaketime)")
    offset = tmp_path / "offset"

    def jump(to):
        (tmp_path / "next").write_text(to, encoding="ascii")
        (tmp_path / "next").replace(offset)

    jump("+0")
    # libfaketime 0.9.10 fails the `clock_nanosleep` that `time.sleep` uses.
    (tmp_path / "sitecustomize.py").write_text(
        "import select, time\ntime.sleep = lambda seconds: select.select([], [], [], seconds)\n"
    )
    env = os.environ | {
        "PYTHONPATH": f"{tmp_path}{os.pathsep}{os.environ['PYTHONPATH']}",
        "LD_PRELOAD": str(library),
        "FAKETIME_TIMESTAMP_FILE": str(offset),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
    }
    server = start_server(env=env)
    start_hub(env=env)
    look = {SNAPSHOT_VARIABLE: json.dumps(server.call("get_pet_state"))}
    window = start_server(command=[sys.executable, "-m", "chillbi.window"], env=env | look)
    wait_until(lambda: window_pid(home))
    assert server.call("pull_gacha")["was_free"]
    # At -1d the stored day is two days ahead, which is taken for a wrong clock's.
    for turn, (to, is_free) in enumerate([("+1d", True), ("+0", False), ("-1d", True)]):
        jump(to)
        assert server.call("pull_gacha").get("was_free", False) == is_free
        server.call("agent_event", hook_event_name="PreToolUse", tool_use_id=str(turn))
        assert 0 <= server.call("get_pet_state")["shift"]["stress"] <= 1
        changes = [b""]

        def keeps_moving(changes=changes):
            if (frame := ImageGrab.grab(xdisplay=display.name).tobytes()) != changes[-1]:
                changes[:] = [*[b""] * len(changes), frame]
            return len(changes) > 10

        wait_until(keeps_moving, f"the pet to move at {to}")
    assert window.log == ""


def test_the_window_goes_with_its_x_server_and_the_tools_stay(display, home, start_server):
    server = start_server()
    assert server.call("open_pet_window")["opened"]
    display.process.terminate()
    wait_until(lambda: window_pid(home) is None)
    assert server.call("pet_say", text="Hello?")["spoken"]
    assert "display" in server.call("open_pet_window")["reason"]
