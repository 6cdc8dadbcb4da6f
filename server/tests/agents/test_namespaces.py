"""Agents in sandboxes, containers and on other hosts that share one home."""

import json
import subprocess
import sys

import pytest

from chillbi.core.context import Context
from chillbi.machine import ProcessId
from chillbi.system.processes import own_space
from tests.agents.events import event, tool
from tests.support import CHILLBI, need, shown_state, wait_until

UNSHARE = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--kill-child"]
# An agent that starts a command, passes its own input on, and lives until that input ends.
AGENT = [
    sys.executable,
    "-c",
    "import subprocess, sys; subprocess.run(sys.argv[1:]); sys.stdin.read()",
]


@pytest.fixture(params=[["--mount-proc"], []], ids=["its own /proc", "the outer /proc"])
def sandbox(request):
    if sys.platform != "linux":
        pytest.skip("needs Linux's namespaces")
    command = [*UNSHARE, *request.param]
    need(subprocess.run([*command, "true"]).returncode == 0, "pid namespaces")
    return command


def rows(home, *keys):
    shown = shown_state(Context(home))["agents"]["sessions"]
    return {row["id"]: tuple(row[key] for key in keys) for row in shown}


def test_sessions_inside_and_outside_both_live_until_one_ends(sandbox, home, start_server):
    outside, inside = start_server(), start_server(command=[*sandbox, *AGENT, *CHILLBI])
    outside.call("agent_event", **tool("PreToolUse", session="out"))
    inside.call("agent_event", **tool("PreToolUse", session="in"))
    seen_inside = inside.call("list_agent_sessions")["sessions"]
    assert [(row["activity"], row["died"]) for row in seen_inside] == [("working", False)] * 2
    assert seen_inside[0]["pid"] is None  # there it would be a stranger's
    assert rows(home, "activity", "died") == dict.fromkeys(("out", "in"), ("working", False))
    assert rows(home, "pid")["in"] == (None,)

    inside.kill()
    wait_until(lambda: rows(home, "died") == {"out": (False,), "in": (True,)})


def test_status_from_a_sandbox_changes_nothing(sandbox, home, start_server):
    start_server().call("agent_event", **tool("PreToolUse"))
    before = (home / "live.json").read_bytes()
    output = subprocess.check_output([*sandbox, *CHILLBI, "status", "--json"])
    assert not json.loads(output)["agents"]["sessions"][0]["died"]
    assert b'"life":"live"' in before and b'"life":"live"' in (home / "live.json").read_bytes()


def test_a_sandboxed_agent_with_no_server_of_ours_is_not_taken_for_dead(sandbox, home):
    subprocess.run(
        [*sandbox, *AGENT, *CHILLBI, "hook"],
        input=json.dumps(tool("PreToolUse")),
        text=True,
        check=True,
    )
    assert rows(home, "activity", "died") == {"s": ("working", False)}


def test_the_end_of_one_sandbox_is_not_hidden_by_another_with_the_same_pids(
    sandbox, home, start_server
):
    servers = {name: start_server(command=[*sandbox, *AGENT, *CHILLBI]) for name in "ab"}
    for name, server in servers.items():
        server.call("agent_event", **tool("PreToolUse", session=name))
    servers["a"].kill()
    wait_until(lambda: rows(home, "died") == {"a": (True,), "b": (False,)})


def test_a_command_in_a_sandbox_works_and_then_ends_or_dies(sandbox, home, start_server):
    command = [*sandbox, *AGENT, *CHILLBI, "run", "--"]
    subprocess.run([*command, "true"], input=b"", check=True)
    reading = start_server(command=[*command, "cat"])
    wait_until(lambda: [*rows(home, "activity").values()] == [("done",), ("working",)])
    reading.kill()
    wait_until(lambda: [*rows(home, "died").values()] == [(False,), (True,)])


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_a_turn_ends_in_a_container_whose_files_cannot_be_read_here(sandbox, home, agent):
    (folder := home.parent / ".claude").mkdir()
    started = {"payload": {"type": "task_started", "turn_id": "t1"}}
    # The agent is pid 1. It has a folder of its own, with its status file or its transcript.
    script = f"""
        mount -t tmpfs none {folder} && cd {folder} && mkdir sessions
        echo '{{"sessionId": "s", "status": "busy"}}' >sessions/1.json
        echo '{json.dumps(started)}' >transcript
        exec "$@"
    """
    subprocess.run(
        [*sandbox, "--mount", "sh", "-ec", script, "-", *AGENT, *CHILLBI, "hook", "--agent", agent],
        input=json.dumps(event("Stop", transcript_path=str(folder / "transcript"))),
        text=True,
        check=True,
    )
    wait_until(lambda: rows(home, "activity") == {"s": ("done",)})


def move(ctx, process):
    with ctx.change() as change:
        change.agents["sessions"]["s"]["process"] = process


def died(ctx):
    return [row["died"] for row in shown_state(ctx)["agents"]["sessions"]]


def test_a_session_of_another_host_is_unknown_until_it_has_long_been_silent(ctx, call, clock):
    call("agent_event", **tool("PreToolUse"))
    move(ctx, ProcessId("another/boot/1", 2**22 + 1))
    assert died(ctx) == [False]
    clock.advance(13 * 3600)
    assert died(ctx) == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a start time tells boots apart")
def test_a_session_from_before_a_reboot_is_over(ctx, call):
    call("agent_event", **tool("PreToolUse"))
    machine, _, namespace = own_space().split("/")
    move(ctx, ProcessId(f"{machine}/earlier/{namespace}", 1))
    assert died(ctx) == []


@pytest.mark.parametrize(
    ("payload", "activity"),
    [
        (tool("PostToolUse"), "thinking"),
        (tool("PermissionRequest", command="rm x"), "needs_you"),
        (event("Stop"), "done"),
    ],
)
def test_any_event_shows_that_a_session_lives(ctx, call, payload, activity):
    call("agent_event", **tool("PreToolUse"))
    move(ctx, ProcessId(own_space(), 1, 1e14))
    assert died(ctx) == [True]
    call("agent_event", **payload)
    assert (died(ctx), shown_state(ctx)["agents"]["activity"]) == ([False], activity)
