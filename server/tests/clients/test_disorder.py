"""Each agent's recorded events give the same result when delayed, repeated and swapped."""

import os
import shutil
from itertools import pairwise
from random import Random

import pytest

from chillbi.core.reporting import read_report
from tests.agents.events import recorded
from tests.agents.test_verdicts import STORIES, payloads
from tests.clients.replay import Player, recording
from tests.clients.test_contract import FAILING, OK, RECORDED

SEEDS = int(os.environ.get("DISORDER_SEEDS", 15))
NEAR_SECONDS = 0.15
# Hooks that a client starts without waiting, so that the next one's process may start first.
UNAWAITED = {
    "claude": ("SessionStart", "Notification"),
    "copilot": ("SessionStart", "Notification"),
    "kimi": (
        "SessionStart",
        "TurnStarted",
        "PermissionRequest",
        "PermissionResult",
        "PostToolUse",
        "PostToolUseFailure",
    ),
    "qwen": ("Notification",),
}
NO_TOOL_IDS = ("copilot", "gemini", "qwen")
# Claude Code's events were recorded one by one. These are its tour, with `user` for each step.
CLAUDE = """
    SessionStart UserPromptSubmit PreToolUse PermissionRequest Notification user
    PostToolUse PostToolBatch Stop SubagentStop.internal user
    UserPromptSubmit PreToolUse.AskUserQuestion PermissionRequest.AskUserQuestion user
    PostToolUse.AskUserQuestion PreToolUse.Agent SubagentStart PostToolUse.Agent
    Stop.background user
    PreToolUse.subagent PostToolUse.subagent SubagentStop
    UserPromptSubmit.task_notification Stop user
    UserPromptSubmit PreToolUse.mcp Interrupt user
    UserPromptSubmit StopFailure user
    SessionEnd user
"""


def claude_tour():
    lines, turn = [], 0
    for number, name in enumerate(CLAUDE.split()):
        turn += name.startswith("UserPromptSubmit")
        payload = None if name == "user" else recorded(name, session_id="s", prompt_id=str(turn))
        step = {"hook": "", "payload": payload} if payload else {"user": str(number)}
        lines.append({"at": number / 10, **step})
    return lines


class Disorder(Player):
    """Each hook reads its payload on time, and hands in its report late, or twice."""

    def __init__(self, ctx, agent, rng):
        super().__init__(ctx, agent)
        self.rng, self.held = rng, []

    def send(self, payload, name=None):
        for _ in range(1 + (self.rng.random() < 0.2)):  # as when two sets of hooks are installed
            self.ctx.clock.advance(0.0001)
            if report := read_report(self.adapter, payload, name, self.ctx.moment()):
                self.held.append(report)
        self.deliver(0.4)
        if self.rng.random() < 0.3:
            self.state()  # the hub looks meanwhile

    def deliver(self, chance):
        self.rng.shuffle(self.held)
        while self.held and self.rng.random() < chance:
            self.ctx.submit(self.held.pop())

    def activity(self):
        """None if a report is still on its way as the user acts."""
        self.deliver(0.97)
        return None if self.held else super().activity()


def swapped(lines, agent, rng):
    lines = list(lines)
    hooks = [index for index, line in enumerate(lines) if "payload" in line]
    for first, second in pairwise(hooks):
        one, other = lines[first], lines[second]
        name = one["hook"] or one["payload"].get("hook_event_name")
        is_near = (
            other["at"] - one["at"] < NEAR_SECONDS if name in UNAWAITED.get(agent, ()) else False
        )
        is_one_step = not any("user" in line for line in lines[first:second])
        if is_near and is_one_step and rng.random() < 0.5:
            lines[first], lines[second] = other | {"at": one["at"]}, one | {"at": other["at"]}
    return lines


def replays(ctx, home, agent, make_player):
    """Yield each player and what it showed: one in order, and then one for each seed."""
    tests = {OK: "pytest", FAILING: "pytest -x"}
    lines = claude_tour() if agent == "claude" else recording(agent, home.parent, **tests)
    for seed in (None, *range(SEEDS)):
        rng = Random(seed)
        player = Player(ctx, agent) if seed is None else make_player(ctx, agent, rng)
        yield seed, player, player.play(lines if seed is None else swapped(lines, agent, rng))
        for folder in home.parent.iterdir():  # the home, and the client's transcripts
            shutil.rmtree(folder, ignore_errors=True)


def calls(player):
    return player.state()["counters"]["calls_total"]


@pytest.mark.parametrize("agent", ["claude", *RECORDED])
def test_disorder_changes_no_activity_and_no_count_of_calls(ctx, home, agent):
    runs = replays(ctx, home, agent, Disorder)
    _, in_order, expected = next(runs)
    expected_calls, compared = calls(in_order), 0
    assert {"needs_you", "done", "failed", "idle"} <= {shown for _, shown in expected}
    for seed, player, shown in runs:
        settled = [index for index, (_, activity) in enumerate(shown) if activity]
        assert [shown[index] for index in settled] == [expected[index] for index in settled], seed
        if len(settled) == len(shown) and agent not in NO_TOOL_IDS:
            assert calls(player) == expected_calls, seed
        compared += len(settled)
    assert compared > 0.8 * SEEDS * len(expected)


@pytest.mark.parametrize(("story", "verdict", "failing_runs"), STORIES)
def test_disorder_changes_no_verdict(ctx, home, story, verdict, failing_runs):
    for seed in range(SEEDS // 5):
        player = Disorder(ctx, "claude", Random(seed))
        for payload in payloads(story):
            ctx.clock.advance(1)
            player.send(payload)
        player.deliver(1)
        (row,) = player.sessions()
        assert (row["tests"], row["failing_runs"]) == (verdict, failing_runs), seed
        shutil.rmtree(home)


class Awaited(Player):
    """As with a real client, only a hook that it does not wait for is overtaken."""

    def __init__(self, ctx, agent, rng):
        super().__init__(ctx, agent)
        self.rng, self.held = rng, []

    def send(self, payload, name=None):
        overtaken, self.held = self.held, []
        may_be_late = (name or payload.get("hook_event_name")) in UNAWAITED.get(self.adapter.id, ())
        for _ in range(1 + (self.rng.random() < 0.2)):
            self.ctx.clock.advance(0.0001)
            if may_be_late and self.rng.random() < 0.5:
                self.held.append(read_report(self.adapter, payload, name, self.ctx.moment()))
            else:
                super().send(payload, name)
        for report in filter(None, overtaken):
            self.ctx.submit(report)

    def activity(self):
        self.send({})
        return super().activity()


@pytest.mark.parametrize("agent", ["claude", *RECORDED])
def test_the_disorder_of_a_real_client_changes_no_figure(ctx, home, call, agent):
    first = None
    for seed, player, shown in replays(ctx, home, agent, Awaited):
        days = [call("get_day_report", day=day) for day in (None, "yesterday")]
        turns = sum(day["turns"] for day in days)
        seconds = [sum(day[key] for day in days) for key in ("busy_seconds", "waiting_seconds")]
        counts, times = (
            (shown, turns, calls(player), player.verdicts),
            [*seconds, *player.turn_seconds],
        )
        first = first or (counts, times)
        assert any(("failed", 1, None) in rows for rows in player.verdicts) or agent == "claude"
        assert [reason for rows in player.verdicts for *_, reason in rows if reason][:1] == [
            "other"
        ]
        assert turns >= 3 and counts == first[0], seed
        assert times == pytest.approx(first[1], abs=1), seed  # each is rounded


def test_a_cline_turn_whose_end_overtakes_its_start_has_its_own_time(ctx):
    player = Player(ctx, "cline")
    start, end = ({"hookName": name, "taskId": "s"} for name in ("agent_start", "agent_end"))
    for seconds, is_late in ((3, True), (100, False), (2, True)):
        ctx.clock.advance(60)
        report = read_report(player.adapter, start, None, ctx.moment())
        if not is_late:
            ctx.submit(report)
        ctx.clock.advance(seconds)
        player.send(end)
        ctx.submit(report)
        (row,) = player.sessions()
        assert (row["activity"], row["turn_seconds"]) == ("done", seconds)
