"""What every adapter must do, over the events recorded from its real client."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chillbi import jsontext
from chillbi.agents import IDS, find_adapter
from chillbi.agents.answering import read_request
from chillbi.core.reporting import texts_of
from chillbi.rules.sessions.events import EventKind, Report
from chillbi.rules.sessions.session import new_session
from tests.clients.replay import HERE, PLUGINS, Player, recording, run_plugin
from tests.support import FIXTURES, posix_only

# Claude Code's events have tests/agents to themselves, and Cursor's were never recorded.
RECORDED = [
    pytest.param(agent, marks=[posix_only] * (agent in PLUGINS))
    for agent in IDS
    if agent not in ("claude", "cursor")
]
# Each of the user's steps, and what shows just before it.
TOUR = [
    ("GO_OK", "idle"),
    ("allow", "needs_you"),
    ("GO_FAIL", "done"),
    ("allow", "needs_you"),
    ("GO_DENY", "done"),
    ("deny", "needs_you"),
    ("GO_LONG", "idle"),
    ("allow", "needs_you"),
    ("interrupt a tool", "working"),
    ("GO_SLOW", "idle"),
    ("interrupt the model", "thinking"),
    ("GO_400", "idle"),
    ("clear", "failed"),
    ("quit", "idle"),
]
DIFFERENCES = {
    "cline": {"GO_LONG": "done"},
    # Yes shows by the command's process, and a recording has none. The real tour checks that.
    "codex": {"interrupt a tool": "needs_you", "quit": "failed"},
    "droid": {"interrupt a tool": "needs_you"},
    "gemini": {"interrupt a tool": "needs_you"},
    "hermes": {"GO_LONG": "done"},
    "kimi": {"GO_LONG": "done"},  # its turn goes on after No
    "opencode": {"quit": "failed"},  # nothing reports /new
    "pi": {"GO_LONG": "done"},
}
OK, FAILING = "touch made.txt", "touch tried.txt; exit 3"


def turn(lines, prompt):
    starts = [index for index, line in enumerate(lines) if line.get("user", "").startswith("GO_")]
    first = next(index for index in starts if lines[index]["user"] == prompt)
    return lines[first : starts[starts.index(first) + 1]]


@posix_only
@pytest.mark.parametrize("agent", PLUGINS)
def test_a_plugin_passes_on_the_summary_of_piped_tests(ctx, home, agent):
    marks = {OK: "pytest | tail", "(no output)": "1 failed in 0.1s"}
    player = Player(ctx, agent)
    player.play(recording(agent, home.parent, **marks))
    assert player.verdicts[2] == [("failed", 1, None)]


@pytest.mark.parametrize("agent", RECORDED)
def test_the_tour_reads_right_and_nothing_private_is_stored(ctx, home, agent):
    player, lines = Player(ctx, agent), recording(agent, home.parent)
    differences = DIFFERENCES.get(agent, {})
    assert player.play(lines) == [(step, differences.get(step, shown)) for step, shown in TOUR]
    assert player.state()["counters"]["calls_total"] == 4
    # Codex's session ends with its terminal's process, which the real tour checks.
    assert [session["agent"] for session in player.sessions()] == ["codex"] * (agent == "codex")
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"project" in stored
    assert not [word for word in (b"GO_", b"made.txt", b"Scripted", b"failure") if word in stored]


@pytest.mark.parametrize("agent", RECORDED)
def test_a_test_that_turns_green_earns_one_ticket(ctx, home, agent):
    player, lines = (
        Player(ctx, agent),
        recording(agent, home.parent, **{OK: "pytest", FAILING: "pytest"}),
    )
    tickets = player.state()["gacha"]["tickets"]
    for prompt, earned in (("GO_FAIL", 0), ("GO_DENY", 0), ("GO_OK", 1)):
        player.play(turn(lines, prompt))
        assert player.state()["gacha"]["tickets"] == tickets + earned
    assert [(s["agent"], s["project"]) for s in player.sessions()] == [(agent, "project")]


@posix_only
@pytest.mark.parametrize(
    ("name", "ending"),
    [("opencode-retries", "failed"), ("pi-retries", "failed"), ("opencode-subagent", "done")],
)
def test_retries_and_subagents_are_one_turn_of_one_session(ctx, home, name, ending):
    player, shown = Player(ctx, name.partition("-")[0]), []
    for line in recording(name, home.parent):
        for event in line.get("payload", {}).get("events", ()):
            player.send({"events": [event]})
            assert len(player.sessions()) <= 1
            shown.append(player.activity())
    assert [activity for activity in shown if activity in ("done", "failed")] == [ending]


@posix_only
@pytest.mark.parametrize("agent", PLUGINS)
@pytest.mark.parametrize("script", [None, "exit 2", "echo allow; echo noise >&2"])
def test_a_plugin_is_silent_whatever_becomes_of_its_hook(home, agent, script):
    python = home.parent / "python"
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)
    text = (HERE / "events" / f"{agent}.jsonl").read_text(encoding="utf-8")
    broken = {"hook": "agent_end", "payload": None, "context": {} if agent == "pi" else None}
    result = run_plugin(agent, f"{json.dumps(broken)}\n{text}", home.parent, python)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")


def every_payload():
    lines = [
        json.loads(line)
        for path in sorted((HERE / "events").glob("*.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    payloads = [line["payload"] for line in lines if line.get("payload")]
    payloads = [each for each in payloads if {"session_id", "taskId", "events"} & set(each)]
    claude = sorted((FIXTURES / "hook-events").glob("*.json"))
    return payloads + [json.loads(path.read_bytes()) for path in claude]


PAYLOADS = every_payload()
FIELDS = sorted({name for payload in PAYLOADS for name in payload} | {"events", "workspace_roots"})
ODD = st.sampled_from([None, True, -1, 1e308, "", "\0\ud800", [], [None], {}, {"type": []}])


@settings(max_examples=150)
@given(st.sampled_from(PAYLOADS), st.dictionaries(st.sampled_from(FIELDS), ODD, max_size=12))
def test_any_payload_gives_known_events_and_allows_nothing(payload, changes):
    payload = payload | changes
    for adapter in map(find_adapter, IDS):
        for event in adapter.read(payload, None):
            assert isinstance(event.kind, EventKind)
            assert jsontext.encode(list(texts_of(Report("", "", 0, (event,)))))
            session = new_session("shop", 0) | {
                "transcript": event.transcript,
                "base_activity": "thinking",
            }
            adapter.observe(event.session_id, session)
            read_request(adapter, payload, session)
        assert adapter.reply(payload) in ("", "{}", '{"continue": true}')
