"""The two ways in: the unlisted tool, and `chillbi hook`."""

import json
import os
import subprocess
import sys

import pytest

from chillbi.agents.claude.install import claude_hooks
from chillbi.agents.setup.hooks import SERVER
from chillbi.core.context import Context
from tests.agents.events import RECORDED, event, recorded, tool
from tests.support import CHILLBI, shown_state, wait_until


def hook(data, **options):
    result = subprocess.run([*CHILLBI, "hook"], input=data, capture_output=True, **options)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


def view(home):
    return shown_state(Context(home))["agents"]


def test_the_tool_says_nothing_and_stores_no_content(start_server, home):
    server = start_server()
    payloads = [json.loads(path.read_bytes()) for path in sorted(RECORDED.iterdir())]
    odd = {key: [None, {"a": "\ud83d"}] for key in recorded("PermissionRequest")}
    payloads += [{}, {"ctx": 1}, odd, odd | {"hook_event_name": "PreToolUse", "cwd": "/\ud83d"}]
    for payload in payloads:
        reply = server.request("tools/call", {"name": "agent_event", "arguments": payload})
        assert (reply["result"]["content"][0]["text"], reply["result"]["isError"]) == ("{}", False)
    written = server.log + "".join(path.read_text("utf-8") for path in home.glob("*.json"))
    assert "project" in written
    written = written.replace('"/home/user/project"', "")  # the folder to resume a session in
    for secret in ("GO_MAIN", "hello", "made.txt", "All done", "/home/user", "dropped"):
        assert secret not in written


def test_an_agent_s_server_takes_events_whatever_its_toolsets(start_server, home):
    server = start_server("--auto-open", "--toolsets", "breaks")
    assert server.call("agent_event", **event("Stop")) == {}
    assert view(home)["activity"] == "done"


def test_nothing_joins_the_instructions_for_a_compaction(start_server):
    arguments = claude_hooks(SERVER)["PreCompact"][0]["hooks"][0]["input"] | event("PreCompact")
    reply = start_server().request("tools/call", {"name": "agent_event", "arguments": arguments})
    assert reply["result"]["content"][0]["text"] == ""


def test_mcp_tool_hooks_send_every_value_as_text(call, ctx):
    blank = dict.fromkeys(["agent_id", "file_path", "run_in_background", "is_interrupt"], "")
    call("agent_event", **event("PreToolUse", tool_use_id="1", command="ls", **blank))
    tasks = json.dumps(recorded("Stop.background")["background_tasks"])
    call("agent_event", **event("Stop", background_tasks=tasks))
    assert shown_state(ctx)["agents"]["activity"] == "working"
    call("agent_event", **event("Stop", background_tasks="[]"))
    assert shown_state(ctx)["agents"]["activity"] == "done"


@pytest.mark.parametrize(
    "data",
    [b"", b"{", b"[]", b"\xff\x00", b"[" * 10_000_000, b'{"hook_event_name": "New"}'],
    ids=len,
)
def test_the_command_ignores_bad_input(data, home):
    hook(data)
    assert view(home)["sessions"] == []


def test_the_command_takes_a_bom_and_ten_megabytes(home):
    big = recorded("PreToolUse", tool_response="x" * 10_000_000)
    hook(json.dumps(big, indent=1).encode("utf-8-sig"))
    (session,) = view(home)["sessions"]
    assert (session["project"], session["activity"]) == ("project", "working")
    assert session["pid"] == os.getpid()


def test_the_command_survives_an_unwritable_home(tmp_path):
    (tmp_path / "file").touch()
    env = {**os.environ, "CHILLBI_HOME": str(tmp_path / "file" / "home")}
    hook(json.dumps(event("Stop")).encode(), env=env)


@pytest.mark.parametrize(
    ("data", "activity"), [(b"{", "idle"), (json.dumps(event("Stop")).encode(), "done")]
)
def test_the_command_gives_up_on_a_stdin_that_never_closes(home, data, activity):
    with subprocess.Popen([*CHILLBI, "hook"], stdin=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(data)
        assert process.wait(30) == 0
    assert view(home)["activity"] == activity


AGENT = """
import subprocess, sys
for line in sys.stdin:
    if line.startswith("{"):
        hook = f'"{sys.executable}" -S -m chillbi hook; true'
        subprocess.run(hook, shell=True, input=line.encode())
    else:
        child = subprocess.Popen(["sh", "-c", "true && eval cat"], stdin=subprocess.PIPE)
    print(flush=True)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows processes without psutil")
def test_the_agent_is_found_through_a_shell_without_psutil_and_is_watched(home):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([sys.executable, "-c", AGENT], **options) as agent:
        for payload in (tool("PreToolUse"), tool("PermissionRequest")):
            agent.stdin.write(json.dumps(payload).encode() + b"\n")
            agent.stdout.readline()
        assert [(s["pid"], s["activity"]) for s in view(home)["sessions"]] == [
            (agent.pid, "needs_you")
        ]
        agent.stdin.write(b"yes\n")
        wait_until(lambda: view(home)["activity"] == "working")
        agent.kill()
        wait_until(lambda: [s["died"] for s in view(home)["sessions"]] == [True])
