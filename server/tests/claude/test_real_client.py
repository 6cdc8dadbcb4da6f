import json
import sys

import pytest

from chillbi.core.context import Context
from chillbi.launch.presence import window_pid
from tests.claude.conftest import TOOLS, agents, bash, gate, on_each_version, wait_for
from tests.support import Listener, kill, shown_state, wait_until

pytestmark = pytest.mark.claude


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


@on_each_version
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


@on_each_version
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


def test_a_cancelled_compaction_is_not_work(claude, home):
    claude.script["PONDER"] = [{"text": "Hmm.", "delay": 60}]
    claude.open_terminal()
    claude.type("HELLO")
    wait_for(home, "done")
    claude.type("/compact PONDER")
    wait_for(home, "working")
    claude.press_until("Escape", lambda: agents(home)["activity"] == "done")


@on_each_version
def test_the_hook_s_copy_of_a_prompt_changes_nothing_and_is_not_kept(claude, home, hub):
    prompt = 'SECRET "quoted" \\ ${cwd} ${prompt} $& $1 {"a": [1]}\n한글 ' + "long " * 60_000
    claude.open_editor()(prompt)
    assert hub.wait_for("done")["project"] == "shop"
    assert hub.history() == ["thinking", "done"]
    requests = map(json.loads, claude.requests.read_text(encoding="utf-8").splitlines())
    context = json.dumps([request["messages"] for request in requests if request.get("tools")])
    assert context.count("SECRET") == context.count(json.dumps(prompt.strip())[1:-1]) == 1
    assert "hook error" not in context
    assert not any(b"SECRET" in path.read_bytes() for path in home.rglob("*") if path.is_file())
