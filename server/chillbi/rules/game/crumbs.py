"""Crumbs, the currency that duplicate pulls give and that buys missing characters.

Only the spending is stored. The earnings are counted from the duplicates in the inventory.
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
    """Return the price of each character that the user does not own."""
    missing = (name for name in rarities if not gacha.has(collection, name))
    return {name: PRICES[rarities[name]] for name in missing}


def is_cast_complete(collection: Collection, rarities: Mapping[str, int]) -> bool:
    return all(gacha.has(collection, name) for name in rarities)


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
