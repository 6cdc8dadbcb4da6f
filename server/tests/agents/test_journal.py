import json
from datetime import datetime

import pytest

from chillbi.machine import ProcessId
from chillbi.store import journal
from chillbi.store.day_report import FIGURES
from chillbi.store.preferences import save_preference
from chillbi.system.processes import own_space
from tests.agents.events import event, tool
from tests.support import run_cli

HOUR = 3600


@pytest.fixture
def play(call, clock):
    """Payloads are reported, and numbers are seconds that pass."""

    def play(*steps):
        for step in steps:
            call("agent_event", **step) if isinstance(step, dict) else clock.advance(step)

    return play


@pytest.fixture
def figures(call):
    return lambda **arguments: [call("get_day_report", **arguments)[name] for name in FIGURES]


def test_a_day_in_all_and_by_project(play, call, figures, home):
    secret = "pytest SECRET"
    play(event("UserPromptSubmit", prompt="SECRET"), 10, tool("PreToolUse", "1", secret), 5)
    play(tool("PermissionRequest", command=secret), 100, tool("PostToolUseFailure", "1", secret))
    play(tool("PostToolUse", "2", secret), 20, event("Stop"), 500)
    call("take_a_break")
    play(event("UserPromptSubmit", "b"), 60, event("StopFailure", "b"))
    play(event("UserPromptSubmit", "b", "t2"), 7, event("Interrupt", "b", "t2"), 1000)
    assert figures() == [2, 102, 100, 1, 1]
    report = call("get_day_report", timeline=True)
    first, second = report["projects"]
    assert [first[name] for name in ("project", *FIGURES)] == ["s-project", 1, 35, 100, 1, 1]
    noon = 12 * HOUR
    assert first["spans"] == [
        [noon, noon + 15, "busy"],
        [noon + 115, noon + 135, "busy"],
        [noon + 15, noon + 115, "waiting"],
    ]
    assert (second["project"], second["busy_seconds"]) == ("b-project", 67)
    assert [(day["day"][-2:], day["turns"]) for day in report["week"]][-2:] == [
        ("14", 0),
        ("15", 2),
    ]
    assert len(report["week"]) == 7
    assert "SECRET" not in (home / "journal" / "2026-06-15.tsv").read_text("utf-8")


def test_a_turn_under_way_counts_once(play, figures):
    play(tool("PreToolUse"), 400)
    assert figures()[:2] == [0, 400]
    play(tool("PreToolUse", "2"), 50)
    assert figures()[:2] == [0, 450]
    play(event("Stop"), 50)
    assert figures()[:2] == [1, 450]


def test_a_compaction_between_turns_is_busy_time_and_no_turn(play, figures):
    play(event("UserPromptSubmit"), 10, event("Stop"), event("PreCompact"), 30)
    play(event("SessionStart", source="compact"), event("PostCompact"))
    assert figures()[:2] == [1, 40]


def test_midnight_divides_a_turn(play, figures, clock):
    clock.time = datetime(2026, 6, 15, 23, 58).timestamp()
    play(event("UserPromptSubmit"), 300, event("Stop"))
    assert (figures(day="Yesterday")[:2], figures()[:2]) == ([0, 120], [1, 180])


def test_sleep_and_a_clock_set_back_add_nothing(play, figures, clock):
    play(event("UserPromptSubmit"), 30)
    clock.time += 8 * HOUR
    play(30, event("Stop"), event("UserPromptSubmit", turn="t2"), -HOUR, event("Stop", turn="t2"))
    assert figures()[:2] == [2, 60]


def test_a_prompt_left_overnight_counts_for_two_hours(play, figures):
    play(tool("PermissionRequest", tool_name="Edit"), 20 * HOUR, event("Stop"))
    assert (figures(day="yesterday")[:3], figures()[:3]) == ([0, 0, 2 * HOUR], [1, 0, 0])


def test_a_crash_counts_up_to_the_last_event(play, figures, ctx):
    play(tool("PreToolUse"), 40, tool("PreToolUse", "2"), HOUR)
    with ctx.change() as change:
        change.live["agents"]["sessions"]["s"]["process"] = ProcessId(own_space(), 1, 1e14)
    assert figures()[:2] == [0, 40]


def test_a_damaged_line_costs_only_itself(play, figures, home, clock):
    play(event("UserPromptSubmit"), 10, event("Stop"))
    now = clock.now()
    with open(home / "journal" / "2026-06-15.tsv", "ab") as file:
        for seconds in ("1e9", "nan", "-5", "x"):
            file.write(f"\n{now}\t{seconds}\tclaude\tp\tworking\tdone".encode())
        file.write(b"\n\xff\x00\x00" + f"\n{now}\t99\tclaude\tp\tworking\tdo".encode())
    play(event("UserPromptSubmit", turn="t2"), 5, event("Stop", turn="t2"))
    assert figures()[:2] == [2, 15]


@pytest.mark.parametrize("jump", [1, 29, 365, -365])
def test_it_keeps_90_days_and_no_clock_deletes_more_than_one(play, home, clock, jump):
    for _ in range(92):
        play(24 * HOUR, event("UserPromptSubmit", turn=""), event("Stop", turn=""))
    before = sorted(path.name for path in (home / "journal").iterdir())
    assert len(before) == 90
    clock.time += jump * 24 * HOUR
    play(event("UserPromptSubmit", turn=""), event("Stop", turn=""))
    assert set(before[1:]) < {path.name for path in (home / "journal").iterdir()}


def test_days_from_a_clock_that_was_ahead_push_out_no_later_record(play, home, clock):
    turn = event("UserPromptSubmit", turn=""), event("Stop", turn="")
    clock.time += 365 * 24 * HOUR
    for _ in range(90):
        play(24 * HOUR, *turn)
    clock.time -= (365 + 90) * 24 * HOUR
    for _ in range(3):
        play(24 * HOUR, *turn)
    assert len(list((home / "journal").glob("2026-*"))) == 3


def test_a_day_s_file_is_bounded_and_the_report_says_so(play, call, home, monkeypatch):
    monkeypatch.setattr(journal, "MAX_DAY_BYTES", 1000)
    assert not call("get_day_report")["truncated"]
    play(*[event(name, turn="") for name in ("UserPromptSubmit", "Stop")] * 50)
    (day,) = (home / "journal").iterdir()
    assert day.stat().st_size < 1100 and call("get_day_report")["truncated"]


def test_it_can_be_turned_off(play, call, home):
    home.mkdir()
    save_preference(home, "journal", False)
    play(event("UserPromptSubmit"), 10, event("Stop"), event("UserPromptSubmit", turn="t2"), 10)
    report = call("get_day_report")
    assert (report["enabled"], report["busy_seconds"]) == (False, 0)
    assert not (home / "journal").exists()


def test_the_command_prints_it_and_erases_it(play, home):
    play(event("UserPromptSubmit", "가게"), 3900, event("Stop", "가게"))
    assert run_cli("today", "--day", "2026-06-15").stdout.splitlines() == [
        "2026-06-15     turns         busy   waiting for you   green tests   breaks",
        "가게-project       1   1 h 05 min               0 s             0        0",
        "in all             1   1 h 05 min               0 s             0        0",
    ]
    assert json.loads(run_cli("today", "--json", "--day", "2026-06-15").stdout)["turns"] == 1
    refused = run_cli("today", "--day", "2026-02-30")
    assert (refused.returncode, "is no day" in refused.stderr) == (1, True)
    assert run_cli("today", "--forget").stdout.startswith("Erased")
    assert list((home / "journal").iterdir()) == []
