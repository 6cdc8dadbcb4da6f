"""`chillbi status --watch` on one home, and `chillbi follow` on another."""

import getpass
import json
import os
import shlex
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from chillbi.cli import follow, status
from chillbi.core.context import Context
from chillbi.machine import ProcessId
from chillbi.rules.sessions.remote import Follower
from chillbi.system.files import read_object
from chillbi.system.processes import own_space
from chillbi.toolsets import build_service
from tests.agents.events import event, tool
from tests.support import CHILLBI, kill, need, posix_only, run_cli, shown_state, wait_until

PRINT = "import sys; sys.stdout.buffer.write(open(sys.argv[1], 'rb').read()); sys.stdout.flush()"
PRINT_AND_STAY = [sys.executable, "-c", f"{PRINT}; import time; time.sleep(120)"]


def shown(home, *keys):
    return [tuple(map(s.get, keys)) for s in shown_state(Context(home))["agents"]["sessions"]]


def line(*sessions):
    return json.dumps({"agents": {"sessions": sessions}}).encode() + b"\n"


def test_watch_prints_at_once_and_on_each_change(start_server):
    watcher = start_server("status", "--watch", "--json")
    assert watcher.read()["agents"]["sessions"] == []
    start_server().call("agent_event", **event("Stop"))
    wait_until(lambda: watcher.read()["agents"]["activity"] == "done")


def test_watch_is_silent_until_its_heartbeat(ctx, clock, monkeypatch):
    monkeypatch.setattr(status, "_output_closes", lambda seconds: clock.advance(seconds))
    states = status.watch(ctx, as_json=True)
    assert [next(states) and clock.monotonic() for _ in range(3)] == [0, 20, 40]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells before a write")
def test_watch_ends_with_its_reader():
    with subprocess.Popen([*CHILLBI, "status", "--watch"], stdout=subprocess.PIPE) as watcher:
        assert b"White Tteok" in watcher.stdout.readline()
        watcher.stdout.close()
        assert watcher.wait(15) == 0


def test_far_text_is_text_and_bad_lines_are_refused_with_a_reason(home, tmp_path, start_server):
    row = {"id": "a", "activity": "needs_you", "label": "\x1b[2Jshop\napi", "tool": "Bash"}
    row |= {"pid": os.getpid(), "window_id": 5, "seconds": 90, "subagents": 1e300}
    followed = {"id": "b", "activity": "done", "host": "third"}
    bad = [b"Welcome\x1b to box\n", b"x" * 1_200_000 + b"\n", b"[]\n", line({"id": 1})]
    (tmp_path / "lines").write_bytes(b"".join([*bad, b"\xef\xbb\xbf", line(row, followed)]))
    follower = start_server("follow", "--name", "box", "--", *PRINT_AND_STAY, tmp_path / "lines")
    keys = ("id", "host", "label", "activity", "tool", "pid", "window_id", "subagents")
    rows = wait_until(lambda: shown(home, *keys))
    assert rows == [("a@box", "box", "shop api", "needs_you", "Bash", None, None, 32)]
    assert shown(home, "seconds")[0][0] >= 90
    for reason in ("not JSON: 'Welcome\\x1b", "longer than 1024 KiB", "no list", "needs an `id`"):
        assert reason in follower.log
    assert "has the name box" in run_cli("follow", "--name", "box", "--", sys.executable).stderr
    commands = psutil.Process(follower.process.pid).children(recursive=True)
    follower.process.kill()
    for command in commands:
        kill(command.pid)
    wait_until(lambda: shown(home, "id") == [])


def test_a_silent_link_is_given_up(ctx, clock, home, tmp_path, monkeypatch):
    (tmp_path / "lines").write_bytes(line({"id": "a", "activity": "working"}))
    seen = []

    def monotonic():
        # Not through the store: this runs under its lock, which a reader takes on Windows.
        seen.append(len(read_object(home / "live.json").get("agents", {}).get("sessions", ())))
        return 46 * sum(seen)

    monkeypatch.setattr(clock, "monotonic", monotonic)
    cause = follow.follow_once(
        ctx,
        Follower("box", ProcessId(own_space(), os.getpid())),
        [*PRINT_AND_STAY, tmp_path / "lines"],
        [],
    )
    assert (cause, max(seen)) == ("nothing was heard for 45 s", 1)
    assert shown_state(ctx)["agents"]["sessions"] == []


def test_what_was_dismissed_stays_so_through_a_reconnection(ctx, call, tmp_path, monkeypatch):
    dismissed, seen, show = [], [], follow._show

    def show_and_dismiss(*arguments):
        is_shown = show(*arguments)
        seen.append({s["id"]: s["activity"] for s in shown_state(ctx)["agents"]["sessions"]})
        call("dismiss_session")
        return is_shown

    def connect(*lines):
        seen.clear()
        (tmp_path / "lines").write_bytes(b"".join(lines))
        command = [sys.executable, "-c", PRINT, tmp_path / "lines"]
        follow.follow_once(
            ctx, Follower("box", ProcessId(own_space(), os.getpid())), command, dismissed
        )
        return seen[:-1]

    monkeypatch.setattr(follow, "_show", show_and_dismiss)
    turn = {"id": "a", "activity": "done", "seconds": 5, "turn_seconds": 9}
    build = {"id": "b", "activity": "done", "agent": "run"}
    dead = {"id": "c", "activity": "failed", "died": True}
    news, quiet = {"a@box": "done", "b@box": "done", "c@box": "failed"}, {"a@box": "idle"}
    assert connect(*[line(turn, build, dead)] * 2) == [news, quiet]
    assert connect() == []
    assert connect(line(turn | {"seconds": 90}, build, dead)) == [quiet]
    later, resumed = turn | {"seconds": 99, "turn_seconds": 4}, {"id": "c", "activity": "thinking"}
    assert connect(line(later, dead), line(resumed)) == [{"a@box": "done"}, {"c@box": "thinking"}]


@pytest.mark.parametrize("words", [[], ["--name", "a\nb", "host"], ["--name", "a"]])
def test_bad_arguments(words):
    assert run_cli("follow", *words).returncode == 2


@pytest.fixture
def far_home(tmp_path):
    return tmp_path / "far"


@pytest.fixture
def start_sshd(tmp_path, far_home, monkeypatch):
    """An sshd on loopback whose `chillbi` has another home, and an `ssh` that calls it `box`."""
    sshd = shutil.which("sshd", path=f"/usr/sbin:{os.environ['PATH']}")
    need(sshd and shutil.which("ssh"), "sshd and ssh (Debian: openssh-server)")
    for name in ("host", "key"):
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    variables = f"CHILLBI_HOME={far_home} HOME={far_home} PATH={Path(sys.executable).parent}"
    (tmp_path / "sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {tmp_path}/host\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {tmp_path}/key.pub\nPasswordAuthentication no\nPermitUserRC no\n"
        f"SetEnv {variables}\n"
    )
    (tmp_path / "ssh_config").write_text(
        f"Host box\nHostName 127.0.0.1\nPort {port}\nUser {getpass.getuser()}\nBatchMode yes\n"
        f"IdentityFile {tmp_path}/key\nIdentityAgent none\nUserKnownHostsFile {tmp_path}/known\n"
        "StrictHostKeyChecking accept-new\n"
    )
    (wrapper := tmp_path / "bin" / "ssh").parent.mkdir()  # ssh finds ~/.ssh without $HOME
    ssh = shlex.join([shutil.which("ssh"), "-F", str(tmp_path / "ssh_config")])
    wrapper.write_text(f'#!/bin/sh\nexec {ssh} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{wrapper.parent}:{os.environ['PATH']}")
    if os.geteuid() == 0:
        os.makedirs("/run/sshd", exist_ok=True)
    started = []

    def start():
        command = [sshd, "-D", "-e", "-f", tmp_path / "sshd_config"]
        started.append(subprocess.Popen(command, stderr=subprocess.PIPE))
        assert b"listening" in started[-1].stderr.readline()
        return psutil.Process(started[-1].pid)

    yield start
    for process in started:
        with process:
            process.kill()


@posix_only
def test_through_ssh_with_the_link_cut_and_restored(home, far_home, start_sshd, start_server):
    far = Context(far_home)
    far_event = build_service(["pet"], far).tools["agent_event"].run
    sshd, follower = start_sshd(), start_server("follow", "box")
    far_event(far, tool("PreToolUse", tool_name="Edit"))
    keys = ("label", "host", "agent", "activity", "work")
    wait_until(lambda: shown(home, *keys) == [("s-project", "box", "claude", "working", "editing")])
    for process in [*sshd.children(recursive=True)[:1], sshd]:
        kill(process.pid)
    wait_until(lambda: shown(home, "id") == [])
    far_event(far, tool("PermissionRequest", tool_name="Edit"))
    start_sshd()
    wait_until(lambda: shown(home, "waiting_for") == [("permission",)])
    far_event(far, event("Stop"))
    wait_until(lambda: shown(home, "activity") == [("done",)])
    run_cli("call", "dismiss_session")
    far_event(far, event("UserPromptSubmit", "next"))
    wait_until(lambda: shown(home, "activity") == [("idle",), ("thinking",)])
    follower.process.terminate()
    follower.wait()
    assert (shown(home, "id"), follower.log.count("box: connected.")) == ([], 2)
