"""Real processes of earlier releases meet this one on the same home."""

import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest

from chillbi.agents import IDS
from chillbi.core.context import Context
from chillbi.errors import RESTART_NEEDED, Refusal
from chillbi.launch import launcher, upgrade
from chillbi.launch.arrival import arrive
from chillbi.launch.presence import (
    CLOSED_MARK,
    READY_FILE,
    announce_ready,
    claim_window,
    mark_closed,
    older_hub,
    window_pid,
    window_version,
)
from chillbi.store.preferences import save_preference
from chillbi.system.lock import is_held
from chillbi.web.daemon import Daemon
from chillbi.wire.address import HUB_LOCK, read_address
from chillbi.wire.snapshot import Snapshot
from tests.agents.events import event, tool
from tests.support import (
    RELEASES,
    ROOT,
    SERVER_DIR,
    Listener,
    need,
    release_source,
    run_cli,
    shown_state,
    wait_until,
)

on_x11 = pytest.mark.skipif(sys.platform != "linux", reason="looks at X11's windows")


@pytest.fixture(scope="module", params=RELEASES)
def old_source(request, tmp_path_factory):
    return release_source(request.param, tmp_path_factory.mktemp("release"))


@pytest.fixture
def old_env(old_source):
    return lambda: {**os.environ, "PYTHONPATH": str(old_source)}


@pytest.fixture
def old_server(start_server, old_env):
    return lambda *flags: start_server(
        *flags, env=old_env(), command=[sys.executable, "-P", "-m", "chillbi"]
    )


def pets():
    """The centre of each pet's window on the screen."""
    need(shutil.which("xdotool"), "xdotool")
    search = [
        "xdotool",
        "search",
        "--onlyvisible",
        "--name",
        "^Chillbi$",
        "getwindowgeometry",
        "--shell",
        "%@",
    ]
    lines = subprocess.run(search, capture_output=True, text=True).stdout.split()
    values = [int(line.partition("=")[2]) for line in lines]
    return [(x + w // 2, y + h // 2) for _, x, y, w, h, _ in zip(*[iter(values)] * 6, strict=True)]


def is_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


def without_display():
    return {name: value for name, value in os.environ.items() if name != "DISPLAY"}


@on_x11
@pytest.mark.parametrize("way_in", ["server", "session", "hook", "open"])
def test_this_release_replaces_the_old_window_and_hub_in_place(
    display, home, old_server, start_server, way_in
):
    home.mkdir()
    save_preference(home, "position", [400, 500])
    old = old_server()
    old_window = psutil.Process(old.call("open_pet_window", view_mode="compact")["pid"])
    before = wait_until(lambda: read_address(home))
    old_hub, (old_place,) = psutil.Process(before.pid), wait_until(pets)
    old.call("agent_event", **tool("PermissionRequest"))

    if way_in == "server":
        start_server(env=without_display())
    elif way_in == "session":
        start_server("--auto-open")
    elif way_in == "hook":
        run_cli("hook", input=json.dumps(event("UserPromptSubmit", "other")), env=without_display())
    else:
        assert run_cli("open").returncode == 0

    wait_until(lambda: window_version(home) and window_pid(home), "the new window")
    assert is_gone(old_window) and is_gone(old_hub)
    assert psutil.Process(window_pid(home)).cmdline()[-1] == "compact"
    (place,) = pets()
    assert abs(place[0] - old_place[0]) < 10 and abs(place[1] - old_place[1]) < 60
    after = read_address(home)
    assert (bool(after.version), after.port) == (True, before.port)
    assert Listener(after).next("state")["payload"]["agents"]["activity"] == "needs_you"

    # The old server is refused, and changes nothing.
    pid, stored = window_pid(home), (home / "state.json").read_bytes()
    for name in ("open_pet_window", "pull_gacha"):
        assert "newer Chillbi" in old.call(name)["reason"]
    old.call("agent_event", **event("Stop"))
    assert (window_pid(home), (home / "state.json").read_bytes()) == (pid, stored)
    assert shown_state(Context(home))["agents"]["activity"] == "needs_you"
    assert not list(home.glob("*damaged*"))


def test_a_hub_in_the_foreground_is_replaced_by_one_that_also_stays(home, old_server):
    old = old_server("--ws-only")
    before = wait_until(lambda: read_address(home))
    run_cli("call", "add_ticket")
    old.wait()
    after = wait_until(lambda: (found := read_address(home)) and found.version and found)
    assert after.port == before.port
    assert "--exit-when-idle" not in psutil.Process(after.pid).cmdline()
    assert Listener(after).next("state")["payload"]["gacha"]["tickets"] == 1


def test_http_up_replaces_an_old_background_server_and_keeps_its_flags(home, old_env):
    old = [sys.executable, "-P", "-m", "chillbi", "http", "up", "--port", "0", "--toolsets", "pet"]
    subprocess.run(old, env=old_env(), check=True)
    try:
        url, old_server = run_cli("http", "url").stdout, psutil.Process(Daemon(home, "server").pid)
        assert "older release" in run_cli("http", "status").stdout
        said = run_cli("http", "up").stdout
        assert is_gone(old_server) and "; pet)" in said and "older release" not in said
        assert run_cli("http", "url").stdout == url
        assert said.startswith(run_cli("http", "up").stdout)  # the same pid
    finally:
        run_cli("http", "down")


def test_an_old_hub_that_comes_back_is_named_and_replaced_again(home, old_server):
    for _ in range(2):
        old = old_server("--ws-only")
        wait_until(lambda: older_hub(home))
        assert "warning  hub: pid" in run_cli("doctor").stdout
        run_cli("call", "add_ticket")
        old.wait()
        new = wait_until(lambda: (found := read_address(home)) and found.version and found)
        psutil.Process(new.pid).kill()
        wait_until(lambda: not is_held(home / HUB_LOCK))


@on_x11
@pytest.mark.parametrize("is_under_way", [False, True])
def test_a_session_that_starts_leaves_the_pet_on_its_display(
    display, home, old_server, clock, monkeypatch, is_under_way
):
    old_window = psutil.Process(old_server().call("open_pet_window")["pid"])
    if is_under_way:
        upgrade.start_replacing(home)
        wait_until(lambda: is_gone(old_window))
    ours = os.environ["DISPLAY"]
    monkeypatch.setenv("DISPLAY", ":9999")  # the replacement takes the old window's
    opened, notices = [], []
    arrive(home, clock, lambda: opened.append(True), notices.append)
    assert window_version(home) and not opened and not notices
    assert psutil.Process(window_pid(home)).environ()["DISPLAY"] == ours


@on_x11
def test_a_pet_that_is_closed_while_its_replacement_waits_stays_closed(display, home, old_server):
    old_window = psutil.Process(old_server().call("open_pet_window")["pid"])
    with launcher.launch_lock(home):
        process = upgrade.start_replacing(home)
        waiter = psutil.Process(process.pid)
        wait_until(lambda: any(f.path.endswith("launch.lock") for f in waiter.open_files()))
        mark_closed(home)
        old_window.kill()
    assert process.wait() == 0
    wait_until(lambda: is_gone(old_window))
    assert window_pid(home) is None and (home / CLOSED_MARK).exists()


@on_x11
def test_an_old_window_that_is_still_starting_is_replaced(display, home, old_server):
    old_window = psutil.Process(old_server().call("open_pet_window")["pid"])
    old_window.suspend()  # or it would write its ready file again
    ready = (home / READY_FILE).read_bytes()
    (home / READY_FILE).unlink()
    try:
        with pytest.raises(Refusal, match="not ready"):
            launcher.open_window(home, Snapshot(), None)
        upgrade.replace_older_soon(home)
        wait_until(lambda: (found := read_address(home)) and found.version, "the new hub")
    finally:
        (home / READY_FILE).write_bytes(ready)
        old_window.resume()
    upgrade.replace_older_soon(home)
    wait_until(lambda: window_version(home) and window_pid(home), "the new window")
    assert is_gone(old_window)


@on_x11
def test_a_newer_window_is_never_replaced(display, home, call):
    lock = claim_window(home)
    announce_ready(home)
    ready = json.loads((home / READY_FILE).read_bytes()) | {"version": "10.0.0"}
    try:
        (home / READY_FILE).write_text(json.dumps(ready))
        assert call("open_pet_window")["already_open"]
        (home / READY_FILE).write_text(json.dumps(ready | {"display": ":9999"}))
        assert "10.0.0" in call("open_pet_window")["reason"]
        assert not (home / upgrade.UPGRADE_LOG).exists()
    finally:
        lock.release()


def hook_commands(folder):
    """Each command of ours for a prompt in an agent's `hooks.json`."""
    groups = json.loads((folder / "hooks.json").read_bytes())["hooks"]["UserPromptSubmit"]
    return [hook["command"] for group in groups for hook in group["hooks"]]


@on_x11
def test_the_hooks_that_an_old_setup_installed_still_report(
    home, old_env, start_server, monkeypatch
):
    monkeypatch.setenv("PATH", os.defpath)  # no real agent is asked to register the server
    for agent in ("claude", "codex"):
        subprocess.run(
            [sys.executable, "-P", "-m", "chillbi", "setup", agent], env=old_env(), check=True
        )

    (command,) = hook_commands(home.parent / ".codex")
    payload = json.dumps(event("UserPromptSubmit", "codex", turn_id="1"))
    subprocess.run(command, shell=True, input=payload, text=True, check=True)

    settings = json.loads((home.parent / ".claude" / "settings.json").read_bytes())
    (hook,) = settings["hooks"]["UserPromptSubmit"][0]["hooks"]
    fields = event("UserPromptSubmit", "claude")
    filled = {name: fields.get(value.strip("${}"), "") for name, value in hook["input"].items()}
    start_server().call(hook["tool"], **filled)

    rows = shown_state(Context(home))["agents"]["sessions"]
    assert {row["id"]: (row["agent"], row["activity"]) for row in rows} == {
        "codex": ("codex", "thinking"),
        "claude": ("claude", "thinking"),
    }


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """A copy of this release, which servers run from and the test may change."""
    copy = tmp_path / "site" / "chillbi"
    shutil.copytree(SERVER_DIR / "chillbi", copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy / "assets").mkdir()
    shutil.copy(ROOT / "assets" / "catalog.json", copy / "assets")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    return copy


def test_a_server_whose_files_are_gone_goes_on_and_says_once_what_it_cannot(
    installed, start_server
):
    server = start_server(command=[sys.executable, "-P", "-m", "chillbi"])
    server.call("agent_event", **event("UserPromptSubmit"))
    shutil.rmtree(installed)

    assert server.call("agent_event", **tool("PermissionRequest")) == {}
    assert server.call("get_pet_state")["agents"]["activity"] == "needs_you"
    assert server.call("pull_gacha")["drawn"] and "stress" in server.call("take_a_break")

    # This one needs an adapter that the server had not loaded.
    other = event("UserPromptSubmit", "other", agent=IDS[-1])
    replies = [server.call("agent_event", **other) for _ in range(3)]
    assert replies == [{"systemMessage": RESTART_NEEDED}, {}, {}]
    run_cli(
        "hook",
        "--agent",
        IDS[-1],
        input=json.dumps(other),
        env={**os.environ, "PYTHONPATH": str(SERVER_DIR)},
    )
    assert server.call("get_pet_state")["reason"] == RESTART_NEEDED


def test_a_server_that_a_newer_release_has_overtaken_says_so_once(call, home):
    call("add_ticket")
    (home / "live.json").write_text('{"schema_version": 99}')
    replies = [call("agent_event", **event(name)) for name in ("PreToolUse", "PostToolUse", "Stop")]
    assert replies == [{}, {"systemMessage": RESTART_NEEDED}, {}]
    assert (home / "live.json").read_text() == '{"schema_version": 99}'
