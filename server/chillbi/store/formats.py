"""The stored formats, their versions, and the way from an older one to today's."""

from typing import cast

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.rules.days import is_day
from chillbi.rules.gacha import Collection, new_collection
from chillbi.rules.state import Live, new_live
from chillbi.store.shapes import require

# A top-level key with a default, or a NotRequired one further in, needs no new version.
# Any other change does, with a step in `_versioned`.
SCHEMA_VERSION = 1


def parse_collection(data: bytes, name: str) -> Collection:
    """Raises ValueError for a damaged file, and Refusal for one from a newer Chillbi."""
    stored = _versioned(data, name)
    if not isinstance(inventory := stored.get("inventory"), dict):
        raise ValueError("it has no `inventory`")
    for owned in inventory.values():
        if isinstance(owned, dict):
            owned.setdefault("nickname", None)
            owned.setdefault("first_rolled_at", None)
    require(Collection, stored)
    collection = cast(Collection, {**new_collection(), **stored})
    last = collection["last_free_pull_date"]
    if last is not None and not is_day(last):
        raise ValueError("its `last_free_pull_date` has an impossible value")
    return collection


def parse_live(data: bytes, name: str, now: float) -> Live:
    stored = _versioned(data, name)
    require(Live, stored)
    return cast(Live, {**new_live(now), **stored})


def serialise(record: Collection | Live, *, pretty: bool = False) -> bytes:
    return jsontext.encode({"schema_version": SCHEMA_VERSION, **record}, pretty=pretty) + b"\n"


def _versioned(data: bytes, name: str) -> Json:
    stored = jsontext.decode_file(data)
    if not isinstance(stored, dict) or type(version := stored.pop("schema_version", 0)) is not int:
        raise ValueError("it is not a Chillbi state")
    if version > SCHEMA_VERSION:
        raise Refusal(
            f"{name} was written by a newer Chillbi (format {version}; this one reads "
            f"{SCHEMA_VERSION}). It was left untouched: upgrade Chillbi to use it."
        )
    if version < 1:
        raise ValueError("it has no `schema_version`")
    return stored
