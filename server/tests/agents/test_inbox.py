"""No event is lost or applied twice, whoever holds the lock and whoever is killed."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from chillbi.core.context import Context
from chillbi.core.reporting import HUB_BACKLOG
from chillbi.errors import Refusal
from chillbi.store import inbox, journal
from chillbi.store.hook_log import read_failures
from chillbi.store.store import STATE_LOCK
from chillbi.system.lock import FileLock
from tests.agents.events import event, tool
from tests.support import CHILLBI, Listener, need, posix_only, run_cli, shown_state


def activities(ctx):
    return {row["id"]: row["activity"] for row in shown_state(ctx)["agents"]["sessions"]}


def hook(payload, *arguments):
    assert run_cli("hook", *arguments, input=json.dumps(payload)).returncode == 0


@pytest.fixture
def locked(home, call):
    call("add_ticket")
    return FileLock(home / STATE_LOCK)


@pytest.mark.parametrize("door", ["server", "hook"])
@pytest.mark.parametrize(
    ("payload", "activity"), [(tool("PermissionRequest"), "needs_you"), (event("Stop"), "done")]
)
def test_an_event_behind_a_held_lock_is_kept(home, locked, start_server, door, payload, activity):
    server = start_server()
    server.call("agent_event", **event("UserPromptSubmit"))
    with locked:  # the hook returns while this is held, so it did not wait for it
        hook(payload) if door == "hook" else server.call("agent_event", **payload)
    assert activities(Context(home)) == {"s": activity}
    assert Context(home).inbox.names() == [] and read_failures(home) == []


def test_the_end_of_a_command_behind_a_held_lock_is_kept(home, locked):
    with locked:
        assert run_cli("run", "--", sys.executable, "-c", "").returncode == 0
    assert list(activities(Context(home)).values()) == ["done"]


@posix_only  # on Windows a reader needs the lock
def test_a_reader_shows_what_a_stuck_lock_keeps_from_being_saved(ctx, call, locked):
    with locked:
        call("agent_event", **tool("PermissionRequest"))
        assert activities(ctx) == {"s": "needs_you"}
        assert len(ctx.inbox.names()) == 1


def test_each_event_keeps_its_own_time(ctx, call, clock, locked):
    with locked:
        for payload, seconds in ((event("UserPromptSubmit"), 40), (event("Stop"), 25)):
            call("agent_event", **payload)
            clock.advance(seconds)
    (row,) = shown_state(ctx)["agents"]["sessions"]
    assert (row["turn_seconds"], row["seconds"]) == (40, 25)
    assert call("get_day_report")["busy_seconds"] == 40


def test_a_report_that_waited_overnight_counts_for_its_own_day(
    ctx, call, clock, locked, monkeypatch
):
    runs = tool("PostToolUseFailure", "1", "pytest"), tool("PostToolUse", "2", "pytest")
    with locked:
        for payload in (event("UserPromptSubmit"), *runs, event("Stop")):
            call("agent_event", **payload)
    clock.advance(23 * 3600)
    heard = []
    monkeypatch.setattr(ctx.hub, "publish", heard.extend)
    state = shown_state(ctx)
    assert (state["game"]["days_together"], state["shift"]["on_shift"], heard) == (1, False, [])
    assert state["timing"]["idle_seconds"] == 23 * 3600
    days = [call("get_day_report", day=day) for day in ("2026-06-15", "2026-06-16")]
    assert [(day["turns"], day["green_tests"]) for day in days] == [(1, 1), (0, 0)]
    call("add_ticket")
    assert shown_state(ctx)["game"]["greeting"]["yesterday_turns"] == 1


def test_a_tool_that_is_refused_takes_no_waiting_event_with_it(ctx, call, locked):
    with locked:
        call("agent_event", **event("Stop"))
    with pytest.raises(Refusal), ctx.change():
        raise Refusal("No.")
    assert (activities(ctx), call("get_day_report")["turns"]) == ({"s": "done"}, 1)


@posix_only
def test_a_reader_misses_no_report_that_the_lock_s_holder_takes_meanwhile(
    ctx, call, home, locked, monkeypatch
):
    def read_as_the_holder_finishes():
        monkeypatch.setattr(ctx.store, "read", read)
        stored = read()
        locked.release()
        Context(home, clock=ctx.clock).read()
        return stored

    read = ctx.store.read
    with locked:
        call("agent_event", **tool("PermissionRequest"))
        monkeypatch.setattr(ctx.store, "read", read_as_the_holder_finishes)
        assert activities(ctx) == {"s": "needs_you"}


def test_the_inbox_is_private_and_holds_no_text(home, call, locked):
    with locked:
        call("agent_event", **event("UserPromptSubmit", prompt="SECRET"))
        call("agent_event", **tool("PermissionRequest", command="SECRET"))
    paths = list((home / inbox.FOLDER).iterdir())
    assert len(paths) == 2 and not any(b"SECRET" in path.read_bytes() for path in paths)
    if sys.platform != "win32":
        assert not any(path.stat().st_mode & 0o077 for path in (*paths, paths[0].parent))


def test_thirty_hooks_at_once_are_all_applied(home):
    names = [f"s{number}" for number in range(30)]
    with ThreadPoolExecutor(30) as pool:
        list(pool.map(hook, (tool("PermissionRequest", session=name) for name in names)))
    assert activities(Context(home)) == dict.fromkeys(names, "needs_you")


@pytest.mark.parametrize("killed_in", [(journal, "record"), (inbox.Inbox, "remove")])
def test_a_process_killed_after_saving_costs_no_turn_and_counts_none_twice(
    call, monkeypatch, killed_in
):
    def kill(*arguments, **options):
        raise KeyboardInterrupt

    call("agent_event", **event("UserPromptSubmit", turn=""))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*killed_in, kill)
        call("agent_event", **event("Stop", turn=""))
    call("dismiss_session")
    assert call("get_day_report")["turns"] == 1
    assert call("get_pet_state")["agents"]["activity"] == "idle"


def test_a_damaged_report_is_logged_and_costs_only_itself(ctx, call, home, locked):
    with locked:
        for name in "ab":
            call("agent_event", **event("Stop", name))
    (home / inbox.FOLDER / ctx.inbox.names()[0]).write_bytes(b'{"at":')
    assert activities(ctx) == {"b": "done"}
    assert (len(read_failures(home)), ctx.inbox.names()) == (1, [])


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's namespaces")
def test_an_inbox_that_cannot_be_opened_costs_no_event(home, call):
    without_root = ["unshare", "--user"]
    need(subprocess.run([*without_root, "true"]).returncode == 0, "user namespaces")
    call("add_ticket")
    (home / inbox.FOLDER).mkdir(mode=0)  # as if a container's root had made it
    payload = json.dumps(event("Stop"))
    subprocess.run([*without_root, *CHILLBI, "hook"], input=payload, text=True, check=True)
    assert b"agent done" in subprocess.check_output([*without_root, *CHILLBI, "status"])
    (home / inbox.FOLDER).rmdir()


def test_a_full_inbox_refuses_and_says_so(ctx, call, home, locked, monkeypatch):
    monkeypatch.setattr(inbox, "MAX_REPORTS", 2)
    with locked:
        for name in "abc":
            assert call("agent_event", **event("Stop", name)) == {}
    assert "is full" in read_failures(home)[0].summary
    assert set(activities(ctx)) == {"a", "b"}


@posix_only
def test_the_hub_applies_events_and_a_frozen_one_leaves_the_inbox_small(
    home, start_hub, start_server
):
    hub, server = start_hub(), start_server()
    window = Listener(hub, window=True)
    hook(tool("PostToolUseFailure"))
    window.next("wince")
    with FileLock(home / STATE_LOCK):  # so that the hub is not stopped while it holds this
        os.kill(hub.pid, signal.SIGSTOP)
    try:
        for number in range(100):
            server.call("agent_event", **tool("PreToolUse", str(number)))
        waiting = len(Context(home).inbox.names())
    finally:
        os.kill(hub.pid, signal.SIGCONT)
    assert waiting <= HUB_BACKLOG
    window.state_where(lambda state: state["counters"]["calls_total"] == 100)


@pytest.mark.parametrize("names_first", [True, False])
def test_a_payload_of_40_mb_is_drained_and_applied(home, names_first):
    hook(tool("PreToolUse"))
    output = {"tool_response": {"stdout": '"session_id": "other" ' * 2_000_000}}
    payload = tool("PostToolUse") | output if names_first else output | tool("PostToolUse")
    with subprocess.Popen([*CHILLBI, "hook"], stdin=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(payload).encode())  # an undrained pipe would break here
    assert (process.returncode, activities(Context(home))) == (0, {"s": "thinking"})
