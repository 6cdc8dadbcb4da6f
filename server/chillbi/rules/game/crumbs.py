"""Crumbs: what duplicates give, and what they buy.

Only the spending is stored. The earnings are counted from the inventory, so a duplicate gives its
crumbs whichever release pulled it.
"""

from collections.abc import Mapping

from chillbi.errors import Refusal
from chillbi.rules.game import gacha
from chillbi.rules.game.gacha import Collection

# By rarity. A test simulates how many pulls the whole cast takes at these figures.
PER_DUPLICATE = {2: 1, 3: 2, 4: 3, 5: 5}
PRICES = {2: 10, 3: 20, 4: 50, 5: 120}


def balance(collection: Collection, rarities: Mapping[str, int]) -> int:
    earned = 0
    for name, owned in collection["inventory"].items():
        if owned["count"] > 1 and name in rarities:
            earned += (owned["count"] - 1) * PER_DUPLICATE[rarities[name]]
    return max(0, earned - collection["crumbs_spent"])


def prices(collection: Collection, rarities: Mapping[str, int]) -> dict[str, int]:
    """What each missing character costs."""
    missing = (name for name in rarities if not gacha.has(collection, name))
    return {name: PRICES[rarities[name]] for name in missing}


def is_cast_complete(collection: Collection, rarities: Mapping[str, int]) -> bool:
    inventory = collection["inventory"]
    has_enough = len(inventory) + 1 >= len(rarities)
    return has_enough and rarities.keys() - inventory.keys() <= {gacha.STARTER}


def exchange(
    collection: Collection, rarities: Mapping[str, int], character_id: str, now: float
) -> int:
    """Buy a missing character, and return its price."""
    on_offer, held = prices(collection, rarities), balance(collection, rarities)
    if character_id not in on_offer:
        cause = "already in the collection" if character_id in rarities else "not in the cast"
        way = f"Choose from: {', '.join(on_offer)}." if on_offer else "The cast is complete."
        raise Refusal(f"{character_id} is {cause}. {way}")
    if held < (price := on_offer[character_id]):
        raise Refusal(
            f"{character_id} costs {price} crumbs, and there are {held}. "
            "Each duplicate from pull_gacha gives more.",
            price=price,
            crumbs=held,
        )
    collection["crumbs_spent"] += price
    gacha.add_copy(collection, character_id, now)
    return price
