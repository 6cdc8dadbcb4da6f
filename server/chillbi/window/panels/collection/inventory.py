"""The result of `get_inventory`, and the collection's list of characters made from it."""

from typing import NamedTuple

from chillbi.jsontext import Json
from chillbi.store import catalog
from chillbi.window.model.words import Words
from chillbi.wire import codec
from chillbi.wire.snapshot import FriendshipView


class Inventory(NamedTuple):
    owned: dict[str, Json]
    starter_nickname: str
    crumbs: int
    prices: dict[str, int]
    cast_complete: bool
    days_together: int
    friendship: dict[str, FriendshipView]
    stamps: dict[str, str | None]  # the day that each was earned, or None


def read_inventory(result: Json) -> Inventory:
    friends = result["friendship"]
    return Inventory(
        owned=result["inventory"],
        starter_nickname=result["starter"]["nickname"] or "",
        crumbs=result["crumbs"],
        prices=result["prices"],
        cast_complete=result["cast_complete"],
        days_together=result["days_together"],
        friendship={key: codec.from_json(FriendshipView, value) for key, value in friends.items()},
        stamps=result["stamps"],
    )


class CharacterEntry(NamedTuple):
    id: str
    own_name: str
    about: str
    rarity: int  # 0 for a pack
    owned: bool
    level: int
    nickname: str
    active: bool
    takes_toppings: bool  # a sprite sheet's frames are shown as they were drawn
    friendship: FriendshipView
    price: int | None  # in crumbs, while it is missing

    @property
    def name(self) -> str:
        return self.nickname or self.own_name


def list_entries(inventory: Inventory, words: Words, active_id: str | None) -> list[CharacterEntry]:
    cast = catalog.characters()

    def entry(key: str, name: str, about: str, rarity: int) -> CharacterEntry:
        held = inventory.owned.get(key, {})
        level = held.get("count", 0) if rarity else 0
        nickname, is_sheet = held.get("nickname") or "", str(held.get("kind")).startswith("sheet")
        is_starter = key == catalog.DEFAULT_CHARACTER
        return CharacterEntry(
            key,
            name,
            about,
            rarity,
            owned=is_starter or key in inventory.owned,
            level=level,
            nickname=nickname or inventory.starter_nickname * is_starter,
            active=key == (active_id or catalog.DEFAULT_CHARACTER),
            takes_toppings=not is_sheet,
            friendship=inventory.friendship.get(key, FriendshipView()),
            price=inventory.prices.get(key),
        )

    entries = []
    for c in sorted(cast.values(), key=lambda c: c["rarity"]):
        name = words.either(c["name_en"], c["name_ko"])
        about = words.either(c["about_en"], c["about_ko"])
        entries.append(entry(c["id"], name, about, c["rarity"]))
    return entries + [
        entry(key, held.get("name") or key, held.get("description") or "", 0)
        for key, held in inventory.owned.items()
        if held.get("pack") and key not in cast
    ]
