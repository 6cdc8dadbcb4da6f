import json
from random import Random

import pytest

from chillbi.agents import claude
from chillbi.core.reporting import read_report
from chillbi.machine import ProcessId
from chillbi.rules.sessions import retention, tracking
from chillbi.rules.sessions.session import Moment
from chillbi.rules.sessions.transitions import phase_of
from chillbi.wire.messages import SuggestBreak
from tests.agents.events import event, recorded, running, tool
from tests.support import shown_state

PROMPT, STOP = event("UserPromptSubmit"), event("Stop", background_tasks=[])
PRE, POST, ASK = tool("PreToolUse"), tool("PostToolUse"), tool("PermissionRequest")
SUB_START, SUB_STOP = event("SubagentStart", agent_id="a"), event("SubagentStop", agent_id="a")
STOP_WITH_SUB = event("Stop", background_tasks=running("a"))
ESC = event("Interrupt")


def play(everyone, payload):
    (event,) = read_report(claude.ADAPTER, payload, None, Moment(0), remote=True).events
    return tracking.apply_event(everyone, event, Moment(0))[0]


def activity(everyone, name="s"):
    session = everyone["sessions"][name]
    return phase_of(session)


STORIES = {
    "a plain turn": ([PROMPT, PRE, POST, STOP], "thinking working thinking done"),
    "swapped": ([PROMPT, POST, PRE], "thinking thinking thinking"),
    "a failed tool": ([PROMPT, PRE, tool("PostToolUseFailure")], "thinking working thinking"),
    "parallel tools": (
        [PRE, tool("PreToolUse", "2"), POST, tool("PostToolUse", "2")],
        "working working working thinking",
    ),
    "Esc": ([PROMPT, PRE, ESC, POST, PRE], "thinking working idle idle idle"),
    "Esc in an older client": (
        [PRE, tool("PostToolUseFailure", is_interrupt=True)],
        "working idle",
    ),
    "silence in an older client": (
        [PROMPT, event("Notification", notification_type="idle_prompt")],
        "thinking idle",
    ),
    "allowed": ([PRE, ASK, POST, ASK], "working needs_you thinking thinking"),
    "denied": ([PRE, ASK, event("PostToolBatch")], "working needs_you thinking"),
    "another tool ends": (
        [PRE, tool("PreToolUse", "2", "pwd"), ASK, tool("PostToolUse", "2", "pwd")],
        "working working needs_you needs_you",
    ),
    "a subagent's tool ends": (
        [SUB_START, PRE, ASK, tool("PostToolUse", "2", agent_id="a"), SUB_STOP],
        "working working needs_you needs_you needs_you",
    ),
    "a notification alone": (
        [PRE, event("Notification", notification_type="permission_prompt"), POST],
        "working needs_you thinking",
    ),
    "a background subagent": (
        [PROMPT, SUB_START, STOP_WITH_SUB, {**SUB_STOP, "background_tasks": running("a")}],
        "thinking working working done",
    ),
    "Stop lists one that has stopped": ([SUB_START, SUB_STOP, STOP_WITH_SUB], "working idle done"),
    "its question outlives Stop": (
        [SUB_START, {**PRE, "agent_id": "a"}, {**ASK, "agent_id": "a"}, STOP_WITH_SUB, ESC],
        "working working needs_you needs_you working",
    ),
    "Esc kills a foreground subagent": (
        [{**PRE, "tool_name": "Agent"}, SUB_START, tool("PreToolUse", "2", agent_id="a"), ESC],
        "working working working idle",
    ),
    "a background shell is no subagent": (
        [event("Stop", background_tasks=[{"id": "b", "type": "shell", "status": "running"}])],
        "done",
    ),
    "a refused Stop": ([PROMPT, STOP, PRE, POST, STOP], "thinking done working thinking done"),
    "an API error": (
        [PROMPT, PRE, event("StopFailure"), event("UserPromptSubmit", turn="t2"), STOP],
        "thinking working failed thinking thinking",
    ),
    "a subagent's API error": (
        [PROMPT, SUB_START, PRE, event("StopFailure", agent_id="a"), POST],
        "thinking working working working thinking",
    ),
    "a failed compaction": (
        [STOP, event("PreCompact"), event("StopFailure", agent_id="c")],
        "done working done",
    ),
    "compaction": (
        [STOP, event("PreCompact"), SUB_STOP, event("SessionStart", source="compact")],
        "done working working done",
    ),
    "resumed": (
        [PROMPT, event("SessionEnd"), PRE, PROMPT, event("UserPromptSubmit", turn="t2")],
        "thinking ended ended ended thinking",
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_stories(story):
    payloads, expected = STORIES[story]
    everyone = tracking.new_agents()
    assert [play(everyone, p) and activity(everyone) for p in payloads] == expected.split()


def test_the_recorded_subagent_session():
    names = (
        "PreToolUse.Agent SubagentStart PostToolUse.Agent Stop.background PreToolUse.subagent "
        "PostToolUse.subagent SubagentStop UserPromptSubmit.task_notification PreCompact "
        "SubagentStop.internal PostCompact"
    )
    everyone, name = tracking.new_agents(), recorded("PreCompact")["session_id"]
    seen = [play(everyone, recorded(each)) and activity(everyone, name) for each in names.split()]
    assert seen == ["working"] * 6 + ["done", "thinking", "working", "working", "thinking"]


@pytest.mark.parametrize(
    ("payloads", "status", "before", "after"),
    [
        ([PROMPT, PROMPT, STOP], "busy", "done", "thinking"),
        ([PRE, ASK], "busy", "needs_you", "working"),
        ([PRE, ASK], "waiting", "needs_you", "needs_you"),
        ([STOP, event("PreCompact")], "idle", "working", "done"),
        ([PROMPT, SUB_START, ESC], "shell", "working", "idle"),
        ([PROMPT], ["idle"], "thinking", "thinking"),
    ],
)
def test_the_client_s_status_counts_when_it_is_newer(
    call, ctx, clock, home, payloads, status, before, after
):
    for payload in payloads:
        call("agent_event", **payload)
    (session,) = shown_state(ctx)["agents"]["sessions"]
    path = home.parent / ".claude" / "sessions" / f"{session['pid']}.json"
    path.parent.mkdir(parents=True)

    def shown(name, delay):
        at = (clock.now() + delay) * 1000
        report = {"sessionId": name, "status": status, "statusUpdatedAt": at}
        path.write_text(json.dumps(report), encoding="utf-8")
        return shown_state(ctx)["agents"]["activity"]

    assert [shown("s", -1), shown("another", 1), shown("s", 1)] == [before, before, after]


def finished_session(name, rng):
    """Whole turns, with a tool's events in any order and any event repeated at any later point."""
    payloads, calls = [], 0
    for turn in (f"t{number}" for number in range(rng.randint(1, 3))):
        here = {"session": name, "turn": turn}
        payloads.append(event("UserPromptSubmit", **here))
        subagents = [f"{turn}a{number}" for number in range(rng.randint(0, 2))]
        payloads += [event("SubagentStart", agent_id=each, **here) for each in subagents]
        for number in range(rng.randint(0, 3)):
            agent = rng.choice(["", *subagents])
            end = rng.choice([["PostToolUse"], ["PostToolUseFailure"], []])
            kinds = ["PreToolUse", *["PermissionRequest"] * rng.randint(0, 1), *end]
            rng.shuffle(kinds)
            payloads += [tool(k, f"{turn}-{number}", agent_id=agent, **here) for k in kinds]
            calls += 1
        kind = rng.choice(["Stop", "StopFailure", "Interrupt"])
        ending = [event(kind, background_tasks=running(*subagents), **here)]
        ending += [event("SubagentStop", agent_id=each, **here) for each in subagents]
        payloads += rng.sample(ending, len(ending))
    for _ in range(rng.randint(0, 6)):
        original = rng.randrange(len(payloads))
        payloads.insert(rng.randint(original + 1, len(payloads)), payloads[original])
    return payloads, calls


def test_a_finished_or_dead_session_is_never_busy():
    for seed in range(1000):
        rng = Random(seed)
        made = {name: finished_session(name, rng) for name in ("a", "b", "dead")}
        queues = {name: list(payloads) for name, (payloads, _) in made.items()}
        del queues["dead"][rng.randint(1, len(queues["dead"])) :]
        order = [name for name, queue in queues.items() for _ in queue]
        everyone, calls = tracking.new_agents(), dict.fromkeys(made, 0)
        for name in rng.sample(order, len(order)):
            calls[name] += play(everyone, queues[name].pop(0)).is_call
        everyone["sessions"]["dead"]["process"] = ProcessId("", 1)
        retention.prune(everyone, 0, lambda process: False, lambda path: True)
        if "dead" in everyone["sessions"] and activity(everyone, "dead") != "ended":
            assert activity(everyone, "dead") == "died"
        for name in "ab":
            assert activity(everyone, name) in ("done", "failed", "idle"), (seed, name)
            assert calls[name] == made[name][1], (seed, name)


def test_the_most_urgent_session_shows_and_old_news_gives_way(call, ctx, clock):
    def shown():
        view = shown_state(ctx)["agents"]
        return view["focus"], view["activity"]

    assert shown() == (None, "idle")
    call("agent_event", **tool("PreToolUse", session="busy"))
    call("agent_event", **event("Stop", session="over"))
    assert shown() == ("over", "done")
    clock.advance(31)
    assert shown() == ("busy", "working")
    call("agent_event", **tool("PermissionRequest", session="asks", tool_name="Edit"))
    assert shown() == ("asks", "needs_you")
    call("dismiss_session", session_id="over")
    call("dismiss_session", session_id="asks")
    badges = {s["project"]: s["activity"] for s in shown_state(ctx)["agents"]["sessions"]}
    assert badges == {
        "busy-project": "working",
        "over-project": "idle",
        "asks-project": "needs_you",
    }


def test_the_pet_s_own_tools_do_not_count_again(call):
    for number, name in enumerate(
        ["mcp__chillbi__pet_say", "mcp__plugin_chillbi_chillbi__x", "Read"]
    ):
        call("agent_event", **tool("PreToolUse", str(number), tool_name=name))
    assert call("get_pet_state")["counters"]["calls_total"] == 2


def test_green_tests_give_three_tickets_a_day(call, clock):
    call("set_slice_interval", n=10_000)
    runs = iter(range(100))

    def run(*outcomes):
        for outcome in outcomes:
            call("agent_event", **tool(outcome, str(next(runs)), "pytest -q"))
        return call("get_inventory")["tickets"]

    assert run("PostToolUse") == 0
    assert [run("PostToolUseFailure", "PostToolUse", "PostToolUse") for _ in "1234"] == [1, 2, 3, 3]
    clock.advance(86400)
    assert run("PostToolUseFailure", "PostToolUse") == 4


def test_another_project_s_pass_does_not_turn_a_test_green():
    everyone = tracking.new_agents()
    play(everyone, tool("PostToolUseFailure", "1", "pytest"))
    assert not play(everyone, tool("PostToolUse", "2", "pytest", session="other")).turned_green
    assert play(everyone, tool("PostToolUse", "3", "pytest")).turned_green


def test_a_break_is_suggested_once_for_each_spell_of_stress(ctx, call, monkeypatch):
    heard, suggestions = [], []
    monkeypatch.setattr(ctx.hub, "publish", heard.extend)
    for turn, stress in enumerate([50, 85, 90, 20, 95]):
        with ctx.change() as change:
            change.live["shift"]["stress"] = stress
        heard.clear()
        for name in ("UserPromptSubmit", "Stop"):
            call("agent_event", **event(name, turn=str(turn)))
        suggestions.append(any(isinstance(message, SuggestBreak) for message in heard))
    assert suggestions == [False, True, False, False, True]
