"""Work that goes on after Stop: `done` shows once, at the real end, with the whole time."""

import time

import pytest

from tests.claude.conftest import (
    NEWEST,
    OLDEST,
    bash,
    gate,
    on_each_version,
    program_of,
    today,
    wait_for_stop,
)
from tests.claude.mock_api import Hold
from tests.support import wait_until

pytestmark = pytest.mark.claude
in_each_mode = pytest.mark.parametrize("mode", ["terminal", "editor"])

SEND_BACK = "test -e once && exit 0; touch once; echo AGAIN >&2; exit 2"
WORKFLOW = """\
export const meta = {name: 'look', description: 'Look twice'}
await agent('ONE')
await agent('TWO')
"""


def start(claude, mode, *arguments):
    """Return a function that sends a prompt."""
    arguments = ("--allowedTools", "Bash", "Agent", "Workflow", *arguments)
    if mode == "editor":
        return claude.open_editor(*arguments)
    claude.open_terminal(*arguments)
    return claude.type


def delegate(claude, **more):
    task = {"description": "Look", "prompt": "HELP", **more}
    claude.script["LEAD"] = [{"tool": "Agent", "input": task}, {"text": "Delegated."}]


def held_reply(claude, trigger):
    claude.script[trigger] = [{"text": "Noted.", "hold": (hold := Hold())}]
    return hold


def check_one_end(hub, hold, began, done_before=0):
    """Let the last reply come, and check that only it ends a turn that ran since `began`."""
    wait_until(hold.asked.is_set, "the last request", 60)
    assert hub.look_again()[0]["activity"] in ("thinking", "working")
    assert hub.history().count("done") == done_before
    lasted = time.monotonic() - began
    hold.released.set()
    assert hub.wait_for("done")["turn_seconds"] >= int(lasted)
    assert hub.history().count("done") == done_before + 1
    assert today()["turns"] == done_before + 1


@on_each_version
def test_a_teammate_in_the_same_process(claude, home, hub):
    claude.env["CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"] = "1"
    delegate(claude, name="scout")
    claude.script["HELP"] = [bash(gate("go")), {"text": "Looked."}]
    hold = held_reply(claude, "idle_notification")
    start(claude, "terminal", "--teammate-mode", "in-process")("LEAD")
    wait_for_stop(home)
    began = time.monotonic()
    hub.wait_for("working", subagents=1)
    (claude.project / "go").touch()
    check_one_end(hub, hold, began)


@on_each_version
def test_a_teammate_in_a_tmux_pane(claude, home, hub):
    claude.env["CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"] = "1"
    claude.configure(permissions={"allow": ["Bash"]})
    delegate(claude, name="scout")
    # It starts at once, and 2.1.241 fails the hooks that come before its server has connected.
    claude.script["HELP"] = [bash("sleep 0.2")] * 200
    hold = held_reply(claude, "idle_notification")
    start(claude, "terminal", "--teammate-mode", "tmux")("LEAD")
    wait_for_stop(home)
    began = time.monotonic()
    hub.wait_for("working", row=1)
    claude.script["HELP"] = []
    wait_until(hold.asked.is_set, "the teammate's message", 60)
    assert "done" not in hub.history()
    lasted = time.monotonic() - began
    hold.released.set()
    assert hub.wait_for("done")["turn_seconds"] >= int(lasted)
    assert (hub.history("background"), hub.history("background", row=1)) == ([False], [True])


@on_each_version
def test_a_dynamic_workflow(claude, home, hub):
    hold = held_reply(claude, "<task-notification>")
    for name in ("ONE", "TWO"):
        claude.script[name] = [bash(f"touch {name}.began; {gate(name)}"), {"text": "Looked."}]
    launch = {"tool": "Workflow", "input": {"script": WORKFLOW}}
    claude.script["LEAD"] = [launch, {"text": "Launched."}]  # last, since its agents are told it
    start(claude, "terminal")("LEAD")
    wait_for_stop(home)
    began = time.monotonic()
    for name in ("ONE", "TWO"):
        wait_until((claude.project / f"{name}.began").exists, name)
        hub.wait_for("working", subagents=1)
        (claude.project / name).touch()
    check_one_end(hub, hold, began)


@on_each_version
@in_each_mode
def test_a_subagent_in_the_background(claude, home, hub, mode):
    delegate(claude, subagent_type="general-purpose", run_in_background=True)
    claude.script["HELP"] = [bash(gate("go")), {"text": "Looked."}]
    hold = held_reply(claude, "<task-notification>")
    start(claude, mode)("LEAD")
    wait_for_stop(home)
    began = time.monotonic()
    hub.wait_for("working", subagents=1)
    (claude.project / "go").touch()
    check_one_end(hub, hold, began)


# Outside a terminal, the oldest version has no status that could tell.
@pytest.mark.parametrize(
    ("claude", "mode"),
    [(NEWEST, "terminal"), (OLDEST, "terminal"), (NEWEST, "editor")],
    indirect=["claude"],
)
def test_another_stop_hook_sends_the_agent_back(claude, hub, mode):
    claude.configure(hooks={"Stop": [{"hooks": [{"type": "command", "command": SEND_BACK}]}]})
    hold = held_reply(claude, "AGAIN")
    start(claude, mode)("HELLO")
    hub.wait_for("thinking")
    check_one_end(hub, hold, time.monotonic())


@on_each_version
def test_a_script_s_turn_is_done_once(claude, hub):
    if claude.program == program_of(NEWEST):
        claude.configure(hooks={"Stop": [{"hooks": [{"type": "command", "command": SEND_BACK}]}]})
    claude.script["HELLO"] = claude.script["AGAIN"] = [bash("true"), {"text": "Over."}]
    claude.run("-p", "HELLO", "--plugin-dir", claude.plugin, "--allowedTools", "Bash")
    wait_until(lambda: hub.history() and not hub.states[-1], "the session's end")
    assert (hub.history().count("done"), hub.history()[-1], today()["turns"]) == (1, "done", 1)


@on_each_version
def test_a_queued_prompt_is_a_turn_of_its_own_with_no_done_before_it(claude, hub):
    first, second = held_reply(claude, "FIRST"), held_reply(claude, "SECOND")
    send = start(claude, "terminal")
    send("FIRST")
    wait_until(first.asked.is_set)
    send("SECOND")
    claude.wait_for("queued")
    first.released.set()
    wait_until(second.asked.is_set)
    hub.look_again()
    second.released.set()
    hub.wait_for("done")
    assert (hub.history(), today()["turns"]) == (["thinking", "done"], 2)


@on_each_version
@in_each_mode
def test_a_build_s_end_is_announced_and_a_dev_server_is_no_work(claude, hub, mode):
    hold = held_reply(claude, "<task-notification>")
    for name in ("SERVE", "BUILD"):
        claude.script[name] = [bash(gate(name), run_in_background=True), {"text": "Started."}]
    send = start(claude, mode)
    send("BUILD")
    hub.wait_for("done", shells=1)
    began = time.monotonic()
    assert [(row["activity"], row["shells"]) for row in hub.look_again()] == [("done", 1)]
    send("SERVE")
    hub.wait_for("done", shells=2)
    (claude.project / "BUILD").touch()
    hub.wait_for("thinking", shells=1)
    check_one_end(hub, hold, began, done_before=2)
    assert hub.history("shells") == [0, 1, 2, 1]
    (claude.project / "SERVE").touch()
    hub.wait_for("done", shells=0)
