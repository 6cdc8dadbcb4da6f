"""Hermes's plugin and its YAML settings. The recording has only what the plugin sent."""

import json
import runpy
import sys
import threading
from types import SimpleNamespace

import pytest

from chillbi.agents.setup import yaml_text
from chillbi.agents.setup.settings import find_installer
from chillbi.cli import main
from chillbi.errors import Refusal
from tests.clients.replay import Player
from tests.support import posix_only, run_cli

TURN = {"session_id": "s", "turn_id": "t", "platform": "cli", "user_message": "Go."}
TOOL = {"tool_name": "terminal", "tool_call_id": "c", "args": {"command": "pytest"}}


@pytest.fixture(autouse=True)
def config(home, monkeypatch):
    monkeypatch.setattr("chillbi.cli.setup.require_installed", lambda: None)  # it starts Python
    (home.parent / ".hermes").mkdir()
    return home.parent / ".hermes" / "config.yaml"


@pytest.fixture
def python(home):
    return home.parent / "python"


@pytest.fixture
def hooks(config, python, monkeypatch):
    """The installed plugin's callbacks, by the names of their hooks."""
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.setattr(sys, "argv", ["hermes"])
    assert main(["setup", "hermes"]) == 0
    found = {}
    plugin = runpy.run_path(config.parent / "plugins" / "chillbi" / "__init__.py")
    plugin["register"](SimpleNamespace(register_hook=found.__setitem__))
    return found


@pytest.fixture
def shown(ctx, hooks, python):
    """End the session, and return each activity that the plugin's events led to before that."""
    python.write_text('#!/bin/sh\ncat >>"$0.log"; echo >>"$0.log"\n')
    python.chmod(0o755)

    def play():
        hooks["on_session_finalize"](session_id="s")
        player, activities = Player(ctx, "hermes"), []
        lines = python.with_suffix(".log").read_text().splitlines()
        for event in [event for line in lines for event in json.loads(line)["events"]][:-1]:
            player.play([{"hook": "", "payload": event}])
            (row,) = player.sessions()
            activities.append(row["activity"] + "+" * row["subagents"])
        return activities

    return play


@posix_only
def test_only_what_the_user_would_see_is_reported(hooks, shown):
    hooks["pre_llm_call"](**TURN)
    error = {"error": {"type": "Error", "message": "Busy."}, "retryable": True, "max_retries": 3}
    hooks["api_request_error"](**TURN, **error, retry_count=0)
    hooks["pre_tool_call"](**TURN, **TOOL)
    for surface in ("smart", "cli"):
        hooks["pre_approval_request"](turn_id="t", tool_call_id="c", surface=surface)
    hooks["post_approval_response"](turn_id="t", tool_call_id="c", surface="cli", choice="once")
    hooks["post_tool_call"](**TURN, **TOOL, result='{"exit_code": 0}', status="ok")
    hooks["api_request_error"](**TURN, **error, retry_count=2)

    def review():
        hooks["pre_llm_call"](**TURN | {"turn_id": "own"})
        hooks["on_session_end"](turn_id="own", completed=True, interrupted=False)

    (thread := threading.Thread(target=review, name="bg-review")).start()
    thread.join()
    assert shown() == ["thinking", "working", "needs_you", "working", "thinking", "failed"]


@posix_only
def test_a_subagent_is_part_of_its_parent_s_session(hooks, shown):
    child = {"session_id": "child", "turn_id": "u", "platform": "subagent"}
    hooks["pre_llm_call"](**TURN)
    hooks["subagent_start"](parent_session_id="s", child_session_id="child")
    hooks["pre_llm_call"](**TURN | child)
    hooks["pre_tool_call"](**child, **TOOL)
    hooks["subagent_stop"](child_session_id="child")
    hooks["on_session_end"](**TURN, completed=True, interrupted=False)
    assert shown() == ["thinking", "working+", "working+", "thinking", "done"]


def test_the_plugin_is_silent_with_no_chillbi_and_with_unknown_fields(hooks, capfd):
    capfd.readouterr()
    assert {hook(**told) for hook in hooks.values() for told in ({}, TURN | TOOL)} == {None}
    assert capfd.readouterr() == ("", "")


def test_the_server_ignores_the_placeholder_of_a_variable_that_is_not_set(home, monkeypatch):
    monkeypatch.setenv("CHILLBI_HOME", "${CHILLBI_HOME}")
    monkeypatch.chdir(home.parent)
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "add_ticket"}}
    run_cli(input=json.dumps(call) + "\n")
    assert [path.name for path in sorted(home.parent.iterdir())] == [".chillbi", ".hermes"]


@pytest.mark.parametrize(
    "text",
    [
        "# Only a comment.",
        "mcp_servers:\n# None yet.\nplugins:\n  enabled:\n  disabled: []\n",
        "mcp_servers: {}\nplugins: {enabled: [mine]}  # Mine.\n",
        "plugins:\n  enabled:\n  - mine # Mine.\n\n# The next part.\nsince: 2026-01-01\n",
        "mcp_servers:\n    a: &a\n        args:\n            - x\n    b: *a\nc: 'a # b'\n",
        "---\nprompt: |\n  # Not a comment.\n  안녕\n\n",
        "{model: x}\n",
    ],
)
def test_any_layout_keeps_its_settings_and_comments(config, text):
    config.write_bytes(text.encode())
    assert main(["setup", "hermes"]) == 0
    assert find_installer("hermes").check().detail == "the server and the plugin"
    assert yaml_text.comments(config.read_text("utf-8")) == yaml_text.comments(text)
    (config.parent / "plugins" / "chillbi" / "__pycache__").mkdir()
    assert main(["setup", "hermes", "--remove"]) == 0
    assert config.read_bytes() == text.encode()
    assert list(config.parent.iterdir()) == [config]


def test_remove_works_after_hermes_has_written_the_file_anew(config):
    ours = "  chillbi:\n    command: py\n    args:\n" + "".join(
        f"    - {word}\n" for word in ("-E", "-P", "-m", "chillbi", "--auto-open")
    )
    text = "mcp_servers:\n{}  # Mine.\n  mine:\n    url: x\nplugins:\n  enabled:\n{}  - mine\n"
    config.write_bytes(text.format(ours, "  - chillbi\n").encode())
    assert main(["setup", "hermes", "--remove"]) == 0
    assert config.read_text() == text.format("", "")


@pytest.mark.parametrize("text", ["a: [", "- a list", "plugins: 3", "a: 1\n---\nb: 2\n"])
def test_a_bad_file_is_named_and_nothing_is_written(config, text, capsys):
    config.write_text(text)
    assert main(["setup", "hermes"]) == 1
    assert f"{config} was left untouched" in capsys.readouterr().err
    assert (list(config.parent.iterdir()), config.read_text()) == ([config], text)


@pytest.mark.parametrize(
    "text", ["mcp_servers: {mine: {command: a, enabled: no}}\n", "{umask: 022, model: a}\n"]
)
def test_a_value_that_would_change_its_meaning_is_not_written_anew(config, text, capsys):
    config.write_text(text)
    assert main(["setup", "hermes"]) == 1
    assert "cannot be edited safely" in capsys.readouterr().err
    assert config.read_text() == text


def test_the_plugin_s_doctor_points_to_the_command_for_yaml(config, monkeypatch):
    assert main(["setup", "hermes"]) == 0
    monkeypatch.setenv("CHILLBI_LIBRARIES", str(config.parent))
    monkeypatch.delattr("chillbi.agents.setup.yaml_text")
    monkeypatch.setitem(sys.modules, yaml_text.__name__, None)
    with pytest.raises(Refusal, match="chillbi doctor"):
        find_installer("hermes").check()
