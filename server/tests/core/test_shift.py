import re
from random import Random

import pytest

from chillbi.core.context import Context
from chillbi.mcp.registry import Call, Later
from chillbi.poses import BREAKS
from chillbi.rules.game.shift import Flags
from chillbi.tools import breaks
from tests.support import shown_state

PATTERNS = (
    r"Break Summary:\s*(.+?)(?:\n|$)",
    r"Stress Level:\s*(\d{1,3})",
    r"Boss Alert Level:\s*([0-5])",
)
TOOLS = breaks.toolset.tools


@pytest.fixture
def server(home, clock):
    """A process's context, as it is once the process has started."""

    def start(alertness=None, cooldown=None, fresh=False):
        ctx = Context(home, flags=Flags(alertness, cooldown), clock=clock, rng=Random(2))
        ctx.start_shift(fresh=fresh)
        return ctx

    return start


def rest(ctx, name="take_a_break"):
    return TOOLS[name].run(ctx, {}).data


def levels(ctx):
    shift = shown_state(ctx)["shift"]
    return shift["stress"], shift["boss_alert"]


def test_stress_rises_a_point_each_full_minute_without_a_break(server, clock):
    ctx = server(0)
    for _ in range(17):
        clock.advance(7)
        ctx.start_shift(fresh=False)  # saving must not lose the part of a minute
    assert levels(ctx) == (1, 0)
    clock.advance(1)
    taken = rest(ctx)
    assert taken["stress_before"] == 2
    assert "2 → " in taken["flavour"]
    clock.advance(59)
    assert levels(ctx) == (taken["stress"], 0)
    clock.advance(110 * 60)
    assert levels(ctx) == (100, 0)


def test_the_cooldown_counts_from_when_the_alert_left_zero(server, clock):
    ctx = server(100, 15)
    clock.advance(10)
    assert rest(ctx)["boss_alert"] == 1
    clock.advance(14)
    assert rest(ctx)["boss_alert"] == 2
    clock.advance(1)
    assert levels(ctx)[1] == 1
    clock.advance(20)
    assert rest(ctx)["boss_alert"] == 1


def test_alertness_is_a_probability(server):
    ctx, raised = server(30), 0
    for _ in range(300):
        raised += rest(ctx)["boss_alert"]
        rest(ctx, "leave_work")
    assert 65 < raised < 115


def test_a_process_without_flags_uses_the_stored_ones(server, home, clock):
    server(100, 10)
    hub = Context(home, clock=clock)
    assert [rest(hub)["boss_alert"] for _ in range(4)] == [1, 2, 3, 4]
    clock.advance(20)
    assert levels(hub)[1] == 2


def test_a_new_cooldown_does_not_reach_into_the_past(server, clock):
    ctx = server(100, 300)
    for _ in range(3):
        rest(ctx)
    clock.advance(290)
    assert levels(server(cooldown=10))[1] == 3
    clock.advance(1)
    assert levels(ctx)[1] == 2


def test_two_idle_hours_end_the_shift_and_its_flags(server, home, clock):
    rest(server(100, 99999))
    hub = Context(home, clock=clock)
    clock.advance(7199)
    assert levels(hub) == (100, 1)
    clock.advance(3600)
    assert levels(hub) == (0, 0)
    assert shown_state(server())["shift"]["boss_alertness"] == 50
    clock.advance(180)
    assert levels(hub) == (3, 0)
    assert levels(server(fresh=True)) == (0, 0)


def test_a_clock_set_back_stalls_nothing(server, clock):
    ctx = server(100, 30)
    rest(ctx)
    clock.advance(-86400)
    ctx.start_shift(fresh=False)
    clock.advance(60)
    assert levels(ctx) == (1, 0)


def test_a_break_at_alert_five_waits_then_applies_to_the_state_as_it_is(server, clock):
    ctx = server(100, 9999)
    assert [rest(ctx)["boss_alert"] for _ in range(5)] == [1, 2, 3, 4, 5]
    assert clock.elapsed == 0
    first, second = (TOOLS["show_meme"].start(ctx, {}) for _ in range(2))
    assert isinstance(first, Later)
    assert shown_state(ctx)["shift"]["delay_ends_at"] == clock.now() + 20
    assert rest(ctx, "leave_work")["boss_alert"] == 0
    call, steps = Call(), []
    call.progress = lambda done, total, message: steps.append((done, total))
    assert first.wait(call).data["boss_alert"] == 1
    assert steps == [(second, 20) for second in range(20)]
    assert second.wait(Call()).data["boss_alert"] == 2
    assert clock.elapsed == 20
    assert shown_state(ctx)["shift"]["delay_ends_at"] is None


def test_a_cancelled_break_did_not_happen(server, clock):
    ctx = server(100, 9999)
    for _ in range(5):
        rest(ctx)
    clock.advance(600)
    before, call = shown_state(ctx), Call()
    waiting = TOOLS["chimaek"].start(ctx, {})
    call.cancelled.set()
    assert waiting.wait(call).is_error
    after = shown_state(ctx)
    assert (after["shift"], after["counters"]) == (before["shift"], before["counters"])


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("name", BREAKS)
def test_each_break_has_its_own_summaries_and_fits_the_patterns(
    server, monkeypatch, name, language
):
    monkeypatch.setenv("CHILLBI_LANG", language)
    ctx, summaries = server(0), []
    for _ in range(50):
        result = TOOLS[name].run(ctx, {})
        found = [re.findall(pattern, result.text) for pattern in PATTERNS]
        assert found == [[str(result.data[key])] for key in ("summary", "stress", "boss_alert")]
        assert result.text.startswith(result.data["flavour"] + "\n\n")
        assert bool(re.search("[가-힣]", result.data["summary"])) == (language == "ko")
        assert summaries[-1:] != [result.data["summary"]]
        summaries.append(result.data["summary"])
    assert len(set(summaries)) >= 6


@pytest.mark.parametrize(
    ("name", "start", "low", "high"),
    [("take_a_break", 100, -100, -1), ("chimaek", 100, -100, -50), ("company_dinner", 65, -60, 30)],
)
def test_how_far_a_break_moves_stress(server, clock, name, start, low, high):
    ctx, moves = server(0), []
    for _ in range(200):
        ctx.start_shift(fresh=True)
        clock.advance(start * 60)
        moves.append(rest(ctx, name)["stress"] - start)
    assert low <= min(moves) < low + 8
    assert high - 8 < max(moves) <= high
