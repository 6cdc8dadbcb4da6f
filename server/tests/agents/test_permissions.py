"""From a hook through the hub to a window and back. The test stands in for the window."""

import json
import subprocess

import pytest

from chillbi.agents import claude
from chillbi.launch import presence
from chillbi.rules.sessions.session import new_session
from chillbi.store.store import STATE_LOCK
from chillbi.system.lock import FileLock
from tests.agents.events import event, recorded, tool
from tests.support import CHILLBI, Listener, kill, posix_only, run_cli

ASK = tool("PermissionRequest", command="rm -r build\u202e && echo hi")


def turn_on(home, value=True):
    prefs = json.dumps({"answer_permissions": value})
    (home / "window-prefs.json").write_text(prefs, encoding="utf-8")


@pytest.fixture
def hub(start_hub):
    return start_hub()


@pytest.fixture
def window(hub, home):
    lock = presence.claim_window(home)
    presence.announce_ready(home)
    turn_on(home)
    yield Listener(hub, window=True)
    lock.release()


@pytest.fixture
def server(window, start_server):
    server = start_server()
    server.call("agent_event", **tool("PreToolUse", command=ASK["tool_input"]["command"]))
    return server


def answer(server):
    return json.loads(server.read()["result"]["content"][0]["text"])


@pytest.mark.parametrize(("behavior", "then"), [("allow", "working"), ("deny", "thinking")])
def test_the_window_decides(server, window, behavior, then):
    server.send("agent_event", ASK)
    question = window.next("permission")
    assert (question["tool"], question["detail"]) == ("Bash", ASK["tool_input"]["command"])
    assert server.call("get_pet_state")["agents"]["activity"] == "needs_you"
    window.send(type="decision", id=question["id"], behavior=behavior)
    decision = answer(server)["hookSpecificOutput"]["decision"]
    assert (decision["behavior"], "message" in decision) == (behavior, behavior == "deny")
    assert server.call("get_pet_state")["agents"]["activity"] == then


@posix_only  # on Windows a reader needs the lock
@pytest.mark.parametrize("answered_in", ["the card", "the terminal"])
def test_a_held_lock_stops_neither_the_card_nor_its_answer(server, window, home, answered_in):
    with FileLock(home / STATE_LOCK):
        server.send("agent_event", ASK)
        question = window.next("permission")["id"]
        if answered_in == "the card":
            window.send(type="decision", id=question, behavior="allow")
        else:
            run_cli("hook", input=json.dumps(tool("PostToolUse")))
        assert window.next("permission_closed")["id"] == question
        assert bool(answer(server)) == (answered_in == "the card")
    shown = server.call("get_pet_state")["agents"]["activity"]
    assert shown == ("working" if answered_in == "the card" else "thinking")


def test_the_hook_command_prints_the_decision(window):
    pipe = subprocess.PIPE
    with subprocess.Popen([*CHILLBI, "hook"], stdin=pipe, stdout=pipe, bufsize=0) as process:
        process.stdin.write(json.dumps(ASK).encode())
        window.send(type="decision", id=window.next("permission")["id"], behavior="allow")
        output = json.loads(process.stdout.read())["hookSpecificOutput"]
    assert output == {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}


@pytest.mark.parametrize("entry", ["cli", "sdk-cli"])
def test_a_script_never_waits_on_the_card(window, start_server, monkeypatch, entry):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", entry)
    server = start_server()
    server.call("agent_event", **event("SubagentStart", agent_id="a"))
    server.send("agent_event", tool("PermissionRequest", agent_id="a"))  # it holds the prompt
    if entry == "cli":
        assert window.next("permission")["holds_prompt"]
    else:
        assert answer(server) == {}
        server.call("pet_say", text="last")
        window.next("say")
        assert "permission" not in [message["type"] for message in window.heard]


def test_nobody_else_decides(server, window, hub):
    server.send("agent_event", ASK)
    question = window.next("permission")["id"]
    for other in (Listener(hub), Listener(hub, trusted=False)):
        other.send(type="decision", id=question, behavior="allow")
        assert not other.next("result")["ok"]
    window.connection.close()
    assert answer(server) == {}


def test_an_answer_in_the_terminal_clears_the_bubble(server, window, call):
    server.send("agent_event", ASK)
    question = window.next("permission")["id"]
    call("agent_event", **tool("PostToolUse"))
    assert window.next("permission_closed")["id"] == question
    assert answer(server) == {}


def test_a_cancelled_hook_clears_the_bubble(server, window):
    cancel = {"requestId": server.send("agent_event", ASK)}
    question = window.next("permission")["id"]
    message = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": cancel}
    server.write(json.dumps(message).encode() + b"\n")
    assert window.next("permission_closed")["id"] == question


def test_a_lost_hub_gives_no_decision(server, window, hub):
    server.send("agent_event", ASK)
    window.next("permission")
    kill(hub.pid)
    assert answer(server) == {}


def test_it_is_off_until_turned_on_and_questions_get_no_buttons(server, home):
    assert server.call("agent_event", **recorded("PermissionRequest.AskUserQuestion")) == {}
    turn_on(home, "true")
    assert server.call("agent_event", **ASK) == {}


@pytest.mark.parametrize(
    ("name", "arguments", "detail"),
    [
        ("Bash", {"command": "ls", "description": "harmless"}, "ls"),
        (
            "Bash",
            {"command": "ls", "dangerouslyDisableSandbox": True},
            "ls\n[dangerouslyDisableSandbox: True]",
        ),
        ("Write", {"file_path": "/a/b", "content": "x"}, "/a/b"),
        (
            "mcp__db__run",
            {"command": "drop", "on": "prod"},
            '{\n  "command": "drop",\n  "on": "prod"\n}',
        ),
        ("Bash", {"command": "x" * 8001}, None),
    ],
    ids=range(5),
)
def test_the_detail_is_whole_or_absent(name, arguments, detail):
    payload = {"tool_name": name, "tool_input": json.dumps(arguments)}
    question = claude.ADAPTER.question(payload, new_session("shop", 0))
    assert (question.detail if question.fits else None) == detail
