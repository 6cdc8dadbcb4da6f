import re
from collections import Counter
from random import Random

import pytest

from chillbi.core.context import Context
from chillbi.rules.game import gacha
from chillbi.store import catalog
from chillbi.tools.collection import ID_PATTERN
from tests.support import shown_state

DAY = 86400


def test_the_first_pull_of_a_day_is_free_and_later_ones_cost_a_ticket(call, clock):
    first = call("pull_gacha")
    assert (first["was_free"], first["tickets"], first["owned_count"]) == (True, 0, 1)
    refusal = call("pull_gacha")
    assert (refusal["drawn"], refusal["next_free_in_seconds"]) == (None, DAY // 2)
    call("add_ticket")
    second = call("pull_gacha")
    assert (second["was_free"], second["tickets"], second["total_pulls"]) == (False, 0, 2)
    assert second["active_character_id"] == first["drawn"]["id"]
    clock.advance(DAY // 2)
    assert call("pull_gacha")["was_free"]


def test_setting_the_clock_back_gives_no_extra_pull(call, clock):
    call("pull_gacha")
    for jump in (-DAY, DAY):
        clock.advance(jump)
        assert call("pull_gacha")["drawn"] is None


def test_pulls_follow_the_odds_and_duplicates_add_up(clock):
    rarities = {name: c["rarity"] for name, c in catalog.characters().items()}
    collection, rng = {**gacha.new_collection(), "tickets": 19_999}, Random(3)
    while gacha.pull(collection, rarities, clock.now(), rng):
        pass
    assert set(collection["inventory"]) == set(rarities)
    drawn = Counter()
    for name, owned in collection["inventory"].items():
        drawn[rarities[name]] += owned["count"]
    assert drawn.total() == collection["total_pulls"] == 20_000
    for rarity, percent in {5: 1, 4: 5, 3: 24, 2: 70}.items():
        assert drawn[rarity] == pytest.approx(200 * percent, rel=0.15)


def test_calls_and_slices_earn_tickets_across_restarts(call, home, clock):
    for _ in range(99):
        state = call("get_pet_state")
    assert (state["gacha"]["tickets"], state["counters"]["calls_to_next_ticket"]) == (0, 1)
    assert shown_state(Context(home, clock=clock))["counters"]["calls_total"] == 99
    state = call("get_pet_state")
    assert (state["gacha"]["tickets"], state["counters"]["slices_today"]) == (2, 10)
    clock.advance(DAY // 2)
    assert call("get_pet_state")["counters"]["slices_today"] == 0


def test_which_tools_count_as_calls(call):
    for name in ("get_inventory", "get_options", "pull_gacha", "add_ticket", "poke_pet"):
        call(name)
    call("pet_say", text="hi")
    call("take_a_break")
    assert call("set_slice_interval", n=3) == {"previous": 10, "current": 3}
    counter = call("slice_now")["counter"]
    assert (counter["calls_total"], counter["slices_today"]) == (3, 1)


def test_choosing_and_renaming_need_an_owned_character(call):
    assert "pull_gacha" in call("set_active_character", character_id="mochi")["reason"]
    owned = call("pull_gacha")["drawn"]["id"]
    assert call("rename_character", character_id=owned, nickname=" 말랑\n[$x] ")["ok"]
    assert call("get_inventory")["inventory"][owned]["nickname"] == "말랑 [$x]"
    assert "40" in call("rename_character", character_id=owned, nickname="x" * 41)["reason"]
    assert "match" in call("set_active_character", character_id=owned + "\n")["reason"]
    assert call("rename_character", character_id=owned, nickname="")["nickname"] is None


def test_toppings(call):
    names = [option["id"] for option in call("get_options")["options"]]
    assert len(names) == 12
    assert all(re.fullmatch(ID_PATTERN, name) for name in [*names, *catalog.characters()])
    assert call("set_active_options", option_ids=names[:3] * 2)["active_option_ids"] == names[:3]
    assert "At most 3" in call("set_active_options", option_ids=names[:4])["reason"]
    assert "ketchup" in call("set_active_options", option_ids=["ketchup"])["reason"]
    assert call("get_pet_state")["gacha"]["active_option_ids"] == names[:3]
    assert call("clear_active_options") == {"ok": True, "active_option_ids": []}


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("two\r\nlines\u2028here", "two lines here"),
        ("\x1b[31mred\x1b[0m\x00\x07", "red"),
        ("👩\u200d💻 안녕 \u202eabc", "👩\u200d💻 안녕 abc"),
        ("x" * 500, "x" * 199 + "…"),
    ],
)
def test_speech_is_one_clean_line(call, text, spoken):
    assert call("pet_say", text=text) == {"spoken": spoken, "broadcasted": False}


def test_blank_speech_is_refused(call):
    assert "blank" in call("pet_say", text=" \n")["reason"]
