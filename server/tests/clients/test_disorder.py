"""Each agent's recorded events end in the same activity when delayed, repeated and swapped."""

import os
import shutil
from itertools import pairwise
from random import Random

import pytest

from chillbi.core.reporting import read_report
from tests.agents.events import recorded
from tests.clients.replay import Player, recording
from tests.clients.test_contract import RECORDED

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


@pytest.mark.parametrize("agent", ["claude", *RECORDED])
def test_disorder_changes_no_activity(ctx, home, agent):
    lines = claude_tour() if agent == "claude" else recording(agent, home.parent)
    in_order = Player(ctx, agent)
    expected, compared = in_order.play(lines), 0
    assert {"needs_you", "done", "failed", "idle"} <= {shown for _, shown in expected}
    for seed in range(SEEDS):
        for folder in home.parent.iterdir():  # the home, and the client's transcripts
            shutil.rmtree(folder, ignore_errors=True)
        rng = Random(seed)
        shown = Disorder(ctx, agent, rng).play(swapped(lines, agent, rng))
        settled = [index for index, (_, activity) in enumerate(shown) if activity]
        assert [shown[index] for index in settled] == [expected[index] for index in settled], seed
        compared += len(settled)
    assert compared > 0.8 * SEEDS * len(expected)
