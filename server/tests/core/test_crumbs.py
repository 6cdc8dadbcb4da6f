"""The starter, the pull of ten, crumbs, and the complete cast."""

from random import Random
from statistics import median

import pytest

from chillbi.core.game import rarities
from chillbi.rules.game import crumbs, gacha
from chillbi.store import catalog


def test_the_starter_can_always_be_chosen_and_named(call, ctx, own):
    assert gacha.STARTER == catalog.DEFAULT_CHARACTER
    own(mochi=1)
    assert call("set_active_character", character_id="white_tteok")["ok"]
    assert call("rename_character", character_id="white_tteok", nickname="Bo")["ok"]
    shown = call("get_pet_state")["gacha"]
    assert (shown["active_character_id"], shown["active_nickname"]) == ("white_tteok", "Bo")
    got = call("get_inventory")
    assert got["starter"] == {"id": "white_tteok", "nickname": "Bo"}
    assert (list(got["inventory"]), "white_tteok" in got["prices"]) == (["mochi"], False)
    with ctx.change() as change:
        gacha.add_copy(change.collection, "white_tteok", change.now)
    assert call("get_inventory")["inventory"]["white_tteok"]["nickname"] == "Bo"
    call("rename_character", character_id="white_tteok", nickname="")
    assert call("get_pet_state")["gacha"]["active_nickname"] is None


def test_ten_pulls_are_paid_together_and_announced_once(call, heard):
    call("add_ticket", n=8)
    refusal = call("pull_gacha", count=10)
    assert "pay for 9" in refusal["reason"]
    assert call("get_inventory")["total_pulls"] == 0
    call("add_ticket")
    ten = call("pull_gacha", count=10)
    assert (len(ten["pulls"]), ten["tickets"], ten["total_pulls"]) == (10, 0, 10)
    assert ten["drawn"]["rarity"] == max(pull["rarity"] for pull in ten["pulls"])
    assert (ten["previous_character_id"], ten["active_character_id"]) == (None, ten["drawn"]["id"])
    assert ten["crumbs"] == sum(pull["crumbs"] for pull in ten["pulls"]) > 0
    assert heard("pull") == [{"type": "pull", **ten}]
    assert "10" in call("pull_gacha", count=11)["reason"]


def test_duplicates_already_owned_buy_a_missing_character(call, own, heard):
    own(mochi=31, mandu=6, tanghulu=3, yakgwa=2, retired=99)
    assert call("get_inventory")["crumbs"] == 30 + 5 * 2 + 2 * 3 + 5
    bought = call("exchange_crumbs", character_id="patbingsu")
    assert (bought["price"], bought["crumbs"], bought["drawn"]["id"]) == (50, 1, "patbingsu")
    assert heard("exchange") == [{"type": "exchange", **bought}]
    before = call("get_inventory")
    assert (before["inventory"]["patbingsu"]["count"], before["total_pulls"]) == (1, 0)
    for character, cause in {
        "daltokki": "costs 120 crumbs, and there are 1",
        "patbingsu": "already in the collection",
        "white_tteok": "already in the collection",
        "nobody": "not in the cast",
    }.items():
        assert cause in call("exchange_crumbs", character_id=character)["reason"]
    assert call("get_inventory") == before


def test_completing_the_cast_is_rewarded_once(call, own, heard):
    own(**{name: 20 for name in rarities() if name not in ("daltokki", "white_tteok")})
    assert not call("get_pet_state")["game"]["cast_complete"]
    call("exchange_crumbs", character_id="daltokki")
    assert [event["type"] for event in heard("exchange", "cast_complete")] == [
        "exchange",
        "cast_complete",
    ]
    got = call("get_inventory")
    assert (got["cast_complete"], got["tickets"], got["prices"]) == (True, 10, {})
    assert {friend["level"] for friend in got["friendship"].values()} == {2}
    assert call("pull_gacha", count=10)["tickets"] == 1
    assert len(heard("cast_complete")) == 1


def pulls_to_complete(rng, now, *, saves_up):
    """Spend once the crumbs pay for all that is missing, or as soon as they pay for the rarest."""
    collection, cast = {**gacha.new_collection(), "tickets": 1000}, rarities()
    prices = crumbs.prices(collection, cast)
    while prices:
        prices.pop(gacha.pull(collection, cast, now, rng), None)
        while prices and crumbs.balance(collection, cast) >= (sum if saves_up else max)(
            prices.values()
        ):
            rarest = max(prices, key=prices.get)
            assert crumbs.exchange(collection, cast, rarest, now) == prices.pop(rarest)
    assert crumbs.is_cast_complete(collection, cast)
    return collection["total_pulls"]


@pytest.mark.parametrize("saves_up", [True, False])
def test_the_cast_takes_about_150_pulls_and_seldom_over_250(clock, saves_up):
    rng = Random(16)
    players = sorted(pulls_to_complete(rng, clock.now(), saves_up=saves_up) for _ in range(500))
    assert 135 <= median(players) <= 160
    assert players[494] <= 250
