"""What release 1.1 added to a home opens whole. Never change `home-1.1`: add one beside it."""

import json
import shutil

import pytest

from chillbi.store import formats
from chillbi.toolsets import build_service
from tests.support import FIXTURES

STORED = FIXTURES / "home-1.1"


@pytest.fixture(autouse=True)
def released_home(home, clock):
    shutil.copytree(STORED, home)
    clock.time = json.loads((STORED / "live.json").read_bytes())["activity_at"]


@pytest.mark.parametrize("lost", [None, "state.json"])
def test_crumbs_friendship_and_stamps(call, home, lost):
    if lost:
        (home / lost).unlink()
    got = call("get_inventory")
    assert (got["tickets"], got["owned_count"], got["crumbs"]) == (10, 15, 11)
    assert got["inventory"]["bungeoppang"]["nickname"] == "말랑이 🍡"
    assert (got["active_character_id"], got["starter"]["nickname"]) == ("bungeoppang", "Bo")
    # Far east of UTC, the stored moment falls on the next day.
    assert got["days_together"] in (4, 5)
    assert got["friendship"]["bungeoppang"]["points"] in (72, 87)
    earned = ("nickname", "quick_answer", "first_turn", "red_to_green")
    assert [got["stamps"][name] for name in earned] == ["2026-06-15"] * 4


def test_the_sessions(call, home):
    shown = call("list_agent_sessions")["sessions"]
    names = ("label", "agent", "slot", "activity", "tool", "waiting_for", "turn_seconds")
    assert [[session[name] for name in names] for session in shown] == [
        ["가게", "claude", 0, "done", None, None, 95],
        ["blog", "claude", 1, "needs_you", "Bash", "permission", None],
    ]
    assert not list(home.glob("*damaged*"))


@pytest.mark.parametrize(
    ("flags", "life"),
    [
        ({}, "live"),
        ({"kept": True}, "exited"),
        ({"died": True, "kept": True}, "died"),
        ({"ended": True}, "ended"),
    ],
)
def test_a_session_s_flags_become_its_life(home, flags, life):
    stored = json.loads((home / "live.json").read_bytes())
    stored["agents"]["sessions"]["one"] |= {"pid": 7, "started": 1.5, "title": "Login", **flags}
    live, lost = formats.parse_live(json.dumps(stored).encode(), home, 0)
    one = live["agents"]["sessions"]["one"]
    assert (lost, one["life"], one["process"][1:], one["title"]) == ([], life, (7, 1.5), "Login")


def test_the_journal(call):
    report = call("get_day_report", day="2026-06-16")
    names = ("turns", "busy_seconds", "waiting_seconds", "green_tests", "breaks")
    assert [report[name] for name in names] == [3, 270, 15, 1, 1]
    assert [row["project"] for row in report["projects"]] == ["가게"]


def test_a_story_s_scenes_and_merged_lorebook(ctx, tmp_path):
    tools = build_service(["story"], ctx).tools
    (scene,) = tools["check_scenes"].run(ctx, {}).data["scenes"]
    assert (scene["input"], scene["expect"], scene["passed"]) == ("The door", ["Door"], True)
    tools["export_story"].run(ctx, {"path": str(tmp_path / "book.json"), "format": "world_info"})
    entries = json.loads((tmp_path / "book.json").read_bytes())["entries"].values()
    (lamp,) = [entry for entry in entries if entry["key"] == ["lamp"]]
    assert (lamp["keysecondary"], lamp["selectiveLogic"], lamp["probability"]) == (["green"], 3, 40)
