"""The plugin's commands in the real client, and the plugin beside `chillbi setup`."""

import sys

import pytest

from tests.claude.conftest import agents, bash, on_each_version, today

pytestmark = pytest.mark.claude


@on_each_version
def test_a_command_is_answered_with_no_request_to_the_model(claude, home):
    claude.script["relaxing"] = [{"text": "Chose one."}]
    claude.open_terminal()
    for command, answer in (("status", "stress 0"), ("pull", "★"), ("break coffee", "boss")):
        claude.type(f"/chillbi:{command}")
        claude.wait_for(answer)
    claude.type("/chillbi:today")
    claude.wait_for("in all")
    assert not claude.requests.exists() or "chillbi:" not in claude.requests.read_text("utf-8")
    assert agents(home)["activity"] == "idle" and today()["turns"] == 0
    claude.type("/chillbi:break something relaxing")
    claude.wait_for("Chose one.")
    assert "hook error" not in claude.screen()


def test_the_plugin_beside_setup_reports_each_event_once(claude):
    claude.run("-m", "chillbi", "setup", "claude", program=sys.executable)
    claude.script["GO"] = [bash("true"), {"text": "Went."}]
    claude.run("-p", "GO", "--plugin-dir", claude.plugin, "--allowedTools", "Bash")
    status = claude.run("-m", "chillbi", "status", "--json", program=sys.executable)
    assert '"calls_total":1,' in status.replace(" ", "")
    assert today()["turns"] == 1
