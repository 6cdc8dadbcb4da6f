"""The result of `get_inventory`, typed. A key that an older hub leaves out has its default."""

from typing import NamedTuple

from chillbi.jsontext import Json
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
    stamps: dict[str, str | None]  # the day that each was earned; empty from an older hub


def read_inventory(result: Json) -> Inventory:
    friends = result.get("friendship", {})
    return Inventory(
        owned=result.get("inventory", {}),
        starter_nickname=result.get("starter", {}).get("nickname") or "",
        crumbs=result.get("crumbs", 0),
        prices=result.get("prices", {}),
        cast_complete=result.get("cast_complete", False),
        days_together=result.get("days_together", 0),
        friendship={key: codec.from_json(FriendshipView, value) for key, value in friends.items()},
        stamps=result.get("stamps", {}),
    )
