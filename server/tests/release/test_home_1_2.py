"""What release 1.2 added to a home opens whole. Never change `home-1.2`: add one beside it."""

import json
import shutil

import pytest

from chillbi.store import push
from chillbi.toolsets import build_service
from tests.support import FIXTURES

STORED = FIXTURES / "home-1.2"


@pytest.fixture(autouse=True)
def released_home(home, clock):
    # Without `push.json`, which would start a pusher.
    shutil.copytree(STORED, home, ignore=shutil.ignore_patterns(push.PUSH_FILE))
    clock.time = json.loads((STORED / "live.json").read_bytes())["activity_at"] + 10


@pytest.mark.parametrize("lost", [None, "state.json"])
def test_postcards_and_an_outing_under_way(call, clock, home, lost):
    if lost:
        (home / lost).unlink()
    got = call("get_inventory")
    assert got["postcards"] == {
        "songpyeon": {"sea_cable": "2026-06-15"},
        "samgak_gimbap": {"night_market": "2026-06-15"},
    }
    assert [card["place_id"] for card in got["unread_postcards"]] == ["night_market"]
    assert (got["tickets"], list(got["away"])) == (6, ["toast"])
    clock.advance(24 * 3600)
    assert list(call("get_inventory")["postcards"]["toast"]) == ["rooftop"]


def test_the_sessions_their_crew_and_a_report_left_in_the_inbox(call, home):
    shown = call("list_agent_sessions")["sessions"]
    names = ("label", "character", "activity", "tests", "waiting_for")
    assert [[session[name] for name in names] for session in shown] == [
        ["가게", "samgak_gimbap", "done", "passed", None],
        ["blog", "mochi", "needs_you", None, "permission"],
    ]
    assert not list(home.glob("*damaged*"))


def test_the_settings_for_pushes():
    assert push.read_settings(STORED)[:3] == ("http://127.0.0.1:9/topic", 120, "text")


def test_a_story_s_start_sets_short_fields_and_user_note(ctx):
    tools = build_service(["story"], ctx).tools

    def call(name, **arguments):
        return tools[name].run(ctx, arguments).data

    sets = call("list_start_sets")["start_sets"]
    assert [each["title"] for each in sets] == ["폭풍의 밤", "고요한 밤"]
    entries = call("list_keyword_entries")["entries"]
    assert [each["start_sets"] for each in entries] == [[], ["storm"]]
    assert call("get_session", session="one")["user_note"] == "나는 물을 무서워한다."
    sheet = call("export_story", format="paste")["content"]
    for text in ("부임 첫날 밤", "누가, 왜 불을", "막히면 /단서", "내려갑시다", "등명기부터 보죠"):
        assert text in sheet
