"""Whether a finished session is really done, and why a failed one failed."""

import json

import pytest

from chillbi.agents.failures import read_failure
from chillbi.core.remote import read_line
from chillbi.core.snapshot import read_snapshot
from chillbi.rules.game import friendship
from chillbi.rules.sessions import remote
from chillbi.summaries import status_line
from chillbi.system.processes import find_agent
from tests.agents.events import event, recorded, tool


def payloads(story):
    """Yield hooks for steps: `+` and `-` run a command, `~` edits a file, and `>` is a prompt.

    What a command prints follows ` = `.
    """
    turn = "0"
    for number, step in enumerate([">", *story.split(", ")]):
        sign, rest, name = step[0], step[1:], str(number)
        if sign == ">":
            yield from [event("Stop", turn=turn)] * bool(number)
            yield event("UserPromptSubmit", turn=(turn := name), prompt=rest)
            continue
        rest, _, output = rest.partition(" = ")
        edit = {"tool_name": "Edit", "tool_input": {"file_path": rest}} if sign == "~" else {}
        yield tool("PreToolUse", name, rest, turn=turn, **edit)
        ending = "PostToolUseFailure" if sign == "-" else "PostToolUse"
        yield tool(ending, name, rest, turn=turn, stdout=output, **edit)
    yield event("Stop", turn=turn)


@pytest.fixture
def play(call, clock):
    def send(*payloads):
        for payload in payloads:
            clock.advance(1)
            call("agent_event", **payload)
        return call("list_agent_sessions")["sessions"][0]

    return send


STORIES = [
    ("~a.py, -make", None, 0),
    ("~a.py, +pytest", "passed", 0),
    ("-pytest, ~a.py, -pytest -x, ~a.py, -pytest", "failed", 3),
    ("-pytest, +pytest, -pytest, ~a.py", "failed", 1),
    ("-pytest, ~a.py, +pytest", "passed", 0),
    ("+pytest, ~a.py", "stale", 0),
    ("+pytest, ~README.md, ~docs/a.rst, ~LICENSE", "passed", 0),
    ("+pytest, ~/tmp/try.py, ~.gitignore", "passed", 0),
    ("+pytest, ~/work/s-project/tmp/a.py", "stale", 0),
    ("+pytest, ~requirements.txt", "stale", 0),
    ("-pytest, +pytest --collect-only", "failed", 1),
    # Several commands.
    ("-npm test, +pytest", "failed", 0),
    ("-npm test, ~a.js, +npm run test", "passed", 0),
    ("-pytest t/a.py::one, ~a.py, +pytest t/a.py", "passed", 0),
    ("-pytest t/a.py t/b.py, ~a.py, +python -m pytest -n 3 t/", "passed", 0),
    ("-go test ./shop, ~a.go, +go test ./...", "passed", 0),
    ("-pytest, ~a.py, +pytest t/a.py", "stale", 0),
    ("-pytest t/a.py, +pytest t/b.py", "failed", 0),
    # Where the exit status is not the runner's, its summary decides.
    ("+pytest | tail = 1 failed in 1s, +pytest; echo done = 1 failed in 1s", "failed", 2),
    ("-pytest, ~a.py, +pytest 2>&1 | tail -5 = 3 passed in 1s", "passed", 0),
    ("-pytest | grep -c x = 3 passed in 1s", "passed", 0),
    ("-pytest && git push = 3 passed in 1s", "passed", 0),
    ("-pytest && npm test = 3 passed in 1s", "failed", 1),
    ("-pytest --cov-fail-under=90 = 3 passed in 1s", "failed", 1),
    # These are no runs of the session's code.
    ("-pytest = bash: pytest: command not found, +python -m unittest", "passed", 0),
    ("+pytest, -pytest typo.py = no tests ran in 0.00s", "passed", 0),
    ("+pytest, +git stash; pytest; git stash pop = 1 failed in 1s", "passed", 0),
    # Neither tells.
    ("+pytest | tail", None, 0),
    ("-pytest, +pytest | tail", "failed", 1),
    ("-pytest, ~a.py, +pytest 2>&1 | tail -5", "stale", 0),
    ("-pytest, >Fix, ~a.py, +pytest | wc, >More, +pytest | wc", "stale", 0),
    ("+pytest, ~a.py, +pytest | tail", None, 0),
    ("+pytest | tail, ~a.py", "stale", 0),
    ("-set -o pipefail; pytest | tail", "failed", 1),
    # Later turns.
    ("-pytest, >Why, +ls", "failed", 1),
    ("+pytest, ~a.py, >Commit it, +git commit", "stale", 0),
    ("+pytest, >More, ~a.py", "stale", 0),
    ("-pytest, >Fix it, ~a.py, -pytest", "failed", 2),
    ("-npm test, +pytest, >More, +pytest", "passed", 0),
    ("-pytest, ><task-notification>", "failed", 1),
]


@pytest.mark.parametrize(("story", "verdict", "failing_runs"), STORIES)
def test_the_verdict(play, story, verdict, failing_runs):
    row = play(*payloads(story))
    assert (row["activity"], row["tests"], row["failing_runs"]) == ("done", verdict, failing_runs)


def test_a_prompt_alone_changes_no_verdict(play):
    assert play(*payloads("-npm test, +pytest, >Why"))["tests"] == "failed"


def test_a_subagent_s_edit_during_a_run_makes_it_stale(play):
    edit = {"tool_name": "Write", "tool_input": {"file_path": "a.py"}, "agent_id": "helper"}
    play(tool("PreToolUse", "1", "pytest"), tool("PostToolUse", "2", **edit))
    assert play(tool("PostToolUse", "1", "pytest"))["tests"] is None
    assert play(event("Stop"))["tests"] == "stale"


def test_a_run_that_was_interrupted_or_an_edit_that_failed_says_nothing(play):
    edit = {"tool_name": "Edit", "tool_input": {"file_path": "a.py"}}
    play(tool("PostToolUse", "1", "pytest"), tool("PostToolUseFailure", "2", **edit))
    play(tool("PostToolUseFailure", "3", "pytest", is_interrupt=True, agent_id="helper"))
    assert play(event("Stop"))["tests"] == "passed"


def test_a_run_that_was_moved_to_the_background_has_not_passed(play):
    play(tool("PostToolUse", "1", "pytest", backgroundTaskId="b1"))
    assert play(event("Stop"))["tests"] is None


def test_failing_tests_cost_no_progress_and_get_no_cheer(play, ctx, monkeypatch):
    heard = []
    monkeypatch.setattr(ctx.hub, "publish", heard.extend)
    turns = [">"] * friendship.TURNS_PER_DAY
    play(*payloads(", ".join(["-npm test, -pytest, +pytest | tail = 1 passed in 1s", *turns])))
    assert "Celebrate" not in {type(message).__name__ for message in heard}
    state = ctx.read()[0]
    assert {"first_turn", "ten_turns", "red_to_green"} <= state.collection["stamps"].keys()
    assert friendship.points(state, friendship.companion(state.collection)) == 25


def test_the_turn_s_time_runs_through_its_activities(play, clock):
    play(event("UserPromptSubmit"))
    clock.advance(99)
    row = play(tool("PreToolUse"))
    assert (row["seconds"], row["seconds_in_turn"]) == (0, 100)
    assert play(event("Stop"))["seconds_in_turn"] is None


@pytest.mark.parametrize(
    ("code", "message", "reason"),
    [
        ("rate_limit", "You've hit your 5-hour limit · resets 8:37am (UTC)", "rate_limit"),
        ("invalid_request", "Prompt is too long", "context"),
        ("authentication_failed", "Please run /login", "auth"),
        ("billing_error", "Credit balance is too low", "billing"),
        ("server_error", "API Error: 529 Overloaded", "server"),
        ("unknown", "API Error: Unable to connect to API (ECONNREFUSED)", "network"),
        ("context_window_exceeded", "", "context"),
        ("", '[API Error: {"error":{"code":503,"message":"Later"}}]', "server"),
        ("401 APIError", "No", "auth"),
        ("unknown", "API Error: 400 line 500 is wrong", "other"),
    ],
)
def test_the_reason(play, code, message, reason):
    row = play(event("StopFailure", error=code, last_assistant_message=message))
    assert (row["activity"], row["reason"]) == ("failed", reason)
    # The hooks that 1.1 installed pass no error.
    assert (
        play(event("UserPromptSubmit", turn="2"), event("StopFailure", turn="2"))["reason"] is None
    )


def test_a_limit_s_end_comes_from_the_message_or_from_claude_s_transcript(play, home, clock):
    assert read_failure("Your quota will reset after 1h2m3s.", at=1) == ("rate_limit", 3724)
    assert play(recorded("StopFailure", session_id="s", error="rate_limit"))["resets_at"] is None
    path = home.parent / ".claude" / "projects" / "shop" / "s.jsonl"
    path.parent.mkdir(parents=True)
    record = {"type": "assistant", "quotaLimits": {"resetsAt": clock.now() + 600}}
    path.write_text(json.dumps(record), encoding="utf-8")
    assert play()["resets_at"] == clock.now() + 600


def test_the_status_line_and_a_follower_show_the_verdict_and_the_reason(play, call, ctx):
    failed = play(*payloads("-pytest"))
    assert "| agent done (tests failed) |" in status_line(read_snapshot(ctx), "en")
    limited = play(event("StopFailure", turn="x", error="rate_limit")) | {"resets_at": 5}
    assert "| agent failed (rate limit) |" in status_line(read_snapshot(ctx), "en")
    rows = [
        failed,
        limited,
        play(event("UserPromptSubmit", turn="y"), tool("PreToolUse", "y", turn="y")),
    ]
    line = {"agents": {"sessions": [row | {"id": str(n)} for n, row in enumerate(rows)]}}
    with ctx.change() as change:
        far = read_line(json.dumps(line).encode())
        remote.mirror(change.agents, remote.Follower("far", find_agent()), far, [], change.moment)
    keys = ("tests", "failing_runs", "reason", "resets_at", "seconds_in_turn")
    shown = call("list_agent_sessions")["sessions"][1:]
    assert [[row[key] for key in keys] for row in shown] == [[r[key] for key in keys] for r in rows]
