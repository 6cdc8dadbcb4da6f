"""A home as release 1.0 wrote it opens whole. Never change `home-1`: add a fixture beside it."""

import json
import shutil

import pytest

from chillbi.sprites.library import portrait_for
from chillbi.store.formats import parse_live
from chillbi.toolsets import build_service
from chillbi.web.tokens import stored_token
from chillbi.window.model.prefs import DECLARED, Prefs
from chillbi.window.panels import find_panels
from tests.support import FIXTURES

STORED = FIXTURES / "home-1"


@pytest.fixture(autouse=True)
def released_home(home, clock):
    shutil.copytree(STORED, home)
    clock.time = json.loads((STORED / "live.json").read_bytes())["activity_at"]


@pytest.mark.parametrize("lost", [None, "state.json"])
def test_the_collection(call, home, lost):
    if lost:
        (home / lost).unlink()
    assert call("add_ticket")["tickets"] == 6
    got = call("get_inventory")
    assert (got["active_character_id"], got["owned_count"], got["total_pulls"]) == ("melon", 6, 6)
    melon = {"count": 1, "nickname": "말랑이 🍡", "first_rolled_at": "2026-06-15T12:00:00+00:00"}
    assert melon.items() <= got["inventory"]["melon"].items()
    assert call("get_options")["active_option_ids"] == ["honey_glaze", "black_sesame"]


def test_the_counters_the_shift_and_the_sessions(call, home):
    state = call("get_pet_state")
    assert (state["counters"]["calls_total"], state["counters"]["slice_interval"]) == (6, 3)
    assert (state["shift"]["boss_alert"], state["shift"]["boss_alertness_cooldown"]) == (1, 600)
    assert [(s["project"], s["activity"]) for s in call("list_agent_sessions")["sessions"]] == [
        ("shop", "needs_you")
    ]
    assert not list(home.glob("*damaged*"))


def test_the_preferences_and_the_token(home):
    stored = json.loads((STORED / "window-prefs.json").read_bytes())
    del stored["schema_version"]
    assert len(stored) == 12
    find_panels()  # some declare settings
    assert {name: Prefs(home)[DECLARED[name]] for name in stored} == stored
    assert stored_token(home) == "not-a-secret"


def test_a_pack(call, home):
    assert call("get_inventory")["inventory"]["pack_cat"]["nickname"] == "Nabi"
    assert portrait_for(home, "pack_cat", 64).getpixel((32, 40)) == (255, 165, 0, 255)


def test_a_story_project(ctx, tmp_path):
    tools = build_service(["story"], ctx).tools

    def call(name, **arguments):
        return tools[name].run(ctx, arguments).data

    assert call("get_prompt", target="prologue")["content"] == "You arrive."
    assert [(e["keywords"], e["content"]) for e in call("list_keyword_entries")["entries"]] == [
        (["door"], "It creaks."),
        (["salt, coarse"], "# not a heading\n- 키워드: text"),
    ]
    assert call("list_shortcuts")["shortcuts"][0]["prompt"] == "Look around."
    assert call("play_turn", session="first", input="Enter", reply="*Dark.*")["turn"] == 2
    assert call("get_session", session="first")["history"][0]["reply"] == "*It opens.*"
    call("export_story", path=str(tmp_path / "card.json"), format="card")
    book = json.loads((tmp_path / "card.json").read_bytes())["data"]["character_book"]
    assert ["key"] in [entry.get("secondary_keys") for entry in book["entries"]]
    call("restore_backup", backup="20260615-120000-001")
    assert len(call("list_keyword_entries")["entries"]) == 1


def test_no_key_that_came_later_counts_as_an_impossible_value():
    path = STORED / "live.json"
    assert parse_live(path.read_bytes(), path, 0)[1] == []
