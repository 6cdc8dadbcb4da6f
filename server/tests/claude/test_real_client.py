import json
import sys

import pytest

from chillbi.core.context import Context
from chillbi.launch.presence import window_pid
from tests.claude.conftest import TOOLS, VERSIONS, agents, bash, gate, wait_for
from tests.support import Listener, kill, shown_state, wait_until

pytestmark = pytest.mark.claude


def wait_for_stop(home):
    store = Context(home).store

    def has_stopped():
        return any(s["rest"] == "done" for s in store.read()[0].live["agents"]["sessions"].values())

    wait_until(has_stopped)


@pytest.mark.parametrize("way", ["plugin", "setup"])
def test_a_turn_is_seen_and_leaves_no_trace_in_the_context(claude, home, start_hub, way):
    if way == "plugin":
        for target in (claude.plugin, claude.plugin / ".claude-plugin" / "plugin.json"):
            assert "Validation passed" in claude.run("plugin", "validate", "--strict", target)
        claude.run("plugin", "marketplace", "add", claude.plugin)
        claude.run("plugin", "install", "chillbi@chillbi")
    else:
        claude.run("-m", "chillbi", "setup", "claude", program=sys.executable)
    tools = TOOLS if way == "plugin" else "mcp__chillbi"
    claude.script["GO"] = [
        {**bash("sleep 1; echo SECRET_OUTPUT"), "delay": 1},
        {"tool": f"{tools}__take_a_break"},
        {"text": "Rested."},
    ]
    listener = Listener(start_hub())

    options = ["--output-format", "stream-json", "--verbose", "--include-hook-events"]
    # The client exits at once after Stop, and its session with it. This keeps it for a look.
    linger = {
        "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "sleep 1; printf {}"}]}]}
    }
    options += ["--settings", json.dumps(linger)]
    output = claude.run("-p", "GO", *options, "--allowedTools", "Bash", tools)

    for activity in ("thinking", "working", "done"):
        listener.state_where(lambda state, now=activity: state["agents"]["activity"] == now)
    lines = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    hooks = [line for line in lines if line.get("subtype") == "hook_response"]
    assert len(hooks) >= 6
    assert {(hook["outcome"], hook["output"]) for hook in hooks} == {("success", "{}")}
    last = json.loads(claude.requests.read_text(encoding="utf-8").splitlines()[-1])
    context = json.dumps(last["messages"])
    assert "stress_before" in context
    assert "hook success" not in context
    assert "hook error" not in context
    assert "agent_event" not in json.dumps(last)
    assert agents(home)["sessions"] == []
    assert shown_state(Context(home))["counters"]["calls_total"] == 2
    stored = b"".join(path.read_bytes() for path in home.iterdir() if path.is_file())
    assert b"SECRET_OUTPUT" not in stored
    assert window_pid(home) is None
    if way == "setup":
        claude.run("-m", "chillbi", "setup", "claude", "--remove", program=sys.executable)
        assert "chillbi" not in claude.run("mcp", "list")


@pytest.mark.parametrize("claude", VERSIONS, indirect=True)
def test_escape_gives_idle_and_killing_the_client_removes_its_session(claude, home):
    claude.script["SLOW"] = [bash(gate("never"))]
    claude.script["PONDER"] = [{"text": "Hmm.", "delay": 60}]
    claude.open_terminal("--allowedTools", "Bash")
    for prompt, busy in (("SLOW", "working"), ("PONDER", "thinking")):
        claude.type(prompt)
        wait_for(home, busy)
        claude.tmux("send-keys", "Escape")
        wait_for(home, "idle")
    (session,) = agents(home)["sessions"]
    assert session["project"] == "shop"
    assert "hook error" not in claude.screen()
    kill(session["pid"])
    assert agents(home)["sessions"] == []


@pytest.mark.parametrize("claude", VERSIONS, indirect=True)
def test_a_prompt_needs_you_until_yes_or_no(claude, home):
    claude.script["ASK"] = [bash(f"touch made; {gate('go')}"), {"text": "Made it."}]
    claude.script["AGAIN"] = [bash("touch refused")]
    claude.open_terminal()
    claude.type("ASK")
    wait_for(home, "needs_you")
    claude.wait_for("Do you want to proceed?")
    assert agents(home)["activity"] == "needs_you"
    claude.press_until("Enter", (claude.project / "made").exists)
    wait_for(home, "working")
    (claude.project / "go").touch()
    wait_for(home, "done")
    claude.type("AGAIN")
    claude.wait_for("Do you want to proceed?")
    wait_for(home, "needs_you")
    claude.press_until("Escape", lambda: agents(home)["activity"] == "idle")
    assert not (claude.project / "refused").exists()


def test_not_done_while_a_subagent_runs(claude, home):
    task = {"description": "Look", "prompt": "SUB look", "subagent_type": "general-purpose"}
    claude.script["SUB"] = [bash(gate("go")), {"text": "Looked."}]
    claude.script["MAIN"] = [{"tool": "Agent", "input": task}, {"text": "Delegated."}]
    claude.open_terminal("--allowedTools", "Bash")
    claude.type("MAIN")
    claude.wait_for("Delegated.")
    wait_for_stop(home)
    assert agents(home)["activity"] == "working"
    (claude.project / "go").touch()
    wait_for(home, "done")


def test_a_queued_prompt_is_not_done_and_a_cancelled_compaction_is_not_work(claude, home):
    claude.script["PONDER"] = [{"text": "Hmm.", "delay": 60}]
    claude.script["SECOND"] = [{"text": "Two.", "delay": 5}]
    claude.script["FIRST"] = [{"text": "One.", "delay": 5}]
    claude.open_terminal()
    claude.type("FIRST")
    wait_for(home, "thinking")
    claude.type("SECOND")
    wait_for_stop(home)
    wait_for(home, "thinking")
    claude.wait_for("Two.")
    wait_for(home, "done")
    claude.type("/compact PONDER")
    wait_for(home, "working")
    claude.press_until("Escape", lambda: agents(home)["activity"] == "done")


def test_each_of_several_tools_asks_in_turn(claude, home):
    both = [bash("touch one"), bash(f"touch two; {gate('go')}")]
    claude.script["BOTH"] = [{"together": both}, {"status": 400}]
    claude.open_terminal()
    claude.type("BOTH")
    for name in ("one", "two"):
        wait_for(home, "needs_you")
        claude.press_until("Enter", (claude.project / name).exists)
    wait_for(home, "working")
    (claude.project / "go").touch()
    wait_for(home, "failed")


def test_clear_and_compact_leave_one_quiet_session(claude, home):
    claude.script["HELLO"] = [{"text": "Greetings."}]
    claude.open_terminal()
    claude.type("HELLO")
    wait_for(home, "done")
    claude.type("/compact")
    claude.wait_for("Compacted")
    wait_for(home, "done")
    assert "Additional Instructions" not in claude.requests.read_text(encoding="utf-8")
    first = agents(home)["focus"]
    claude.type("/clear")
    wait_until(lambda: agents(home)["focus"] not in (first, None))
    assert [session["activity"] for session in agents(home)["sessions"]] == ["idle"]
    assert "hook error" not in claude.screen()
