"""The plugin's server: its slash commands, and a second server beside it."""

import sys

import pytest

from chillbi.core.context import Context
from chillbi.launch.launcher import NOT_READY
from chillbi.launch.presence import window_pid
from tests.support import ROOT, SERVER_DIR, shown_state, wait_until

PLUGIN = [sys.executable, SERVER_DIR / "plugin.py"]


@pytest.fixture
def plugin(start_server, machine):
    server = start_server(command=PLUGIN, env=machine.env | {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"})
    server.request("ping")
    return server


def test_each_command_is_answered_and_a_free_wish_is_left_to_the_model(plugin, home):
    def answer(name, words=""):
        reply = plugin.call("slash_command", name=f"chillbi:{name}", words=words)
        assert not reply or reply["continue"] is False
        return reply.get("stopReason")

    expected = {
        "break": "Stress",
        "close": "No window",
        "doctor": "home:",
        "pull": "★",
        "status": "stress 0",
        "today": "in all",
        "open": "no display" if sys.platform == "linux" else "on your desktop",
    }
    assert set(expected) == {path.stem for path in (ROOT / "commands").iterdir()}
    for name, text in expected.items():
        # The plugin's first window compiles its modules, which can outlast the command's wait.
        if NOT_READY in (said := answer(name)):
            wait_until(lambda: window_pid(home), "the window")
            said = answer(name)
        assert text in said
    assert "free pull is used" in answer("pull")
    assert "is no day" in answer("today", "someday")
    assert "boss 0/5" in answer("break", " Go home ")
    assert answer("break", "something relaxing") is answer("open", "the green one") is None
    assert answer("chillbi") is None


def test_a_slash_command_starts_no_turn(plugin, home):
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "one"}
    plugin.call("agent_event", **event, prompt="/chillbi:status")
    assert shown_state(Context(home))["agents"]["sessions"] == []


def test_setup_s_server_reports_nothing_while_the_agent_has_the_plugin(plugin, start_server, home):
    other = start_server()

    def sessions_after(server, name):
        server.call("agent_event", hook_event_name="UserPromptSubmit", session_id=name)
        return len(shown_state(Context(home))["agents"]["sessions"])

    assert sessions_after(other, "one") == 0
    assert sessions_after(plugin, "one") == 1
    plugin.process.stdin.close()
    plugin.wait()
    assert sessions_after(other, "two") == 2
