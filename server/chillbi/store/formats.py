"""The stored formats, their versions, and the way from an older one to today's."""

import json
import math
from pathlib import Path
from typing import cast

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.rules.game.gacha import Collection, Friend, Owned, new_collection
from chillbi.rules.game.state import Live, new_live
from chillbi.rules.sessions.session import Session
from chillbi.rules.sessions.tracking import URGENCY
from chillbi.shapes import checker, repair, require

# A top-level key with a default, or a NotRequired one further in, needs no new version.
# Any other change does, with a step in `_versioned`.
SCHEMA_VERSION = 1


def parse_collection(data: bytes, path: Path) -> Collection:
    """Raises ValueError for a damaged file, and Refusal for one from a newer Chillbi."""
    stored = _versioned(jsontext.decode(data), path)
    if not isinstance(stored.get("inventory"), dict):
        raise ValueError("it has no `inventory`")
    _fill_inventory(stored["inventory"])
    require(Collection, stored)
    return cast(Collection, {**new_collection(), **stored})


def salvage_collection(data: bytes) -> tuple[Collection, list[str]]:
    """What is valid in a file that `parse_collection` calls damaged, and the names of the rest.

    Raises ValueError if it is not a JSON object with an `inventory`.
    """
    stored = _decode_leniently(data)
    if not isinstance(stored, dict) or "inventory" not in stored:
        raise ValueError("it is not a Chillbi state")
    stored.pop("schema_version", None)
    lost: list[str] = []
    _fill_inventory(stored["inventory"])
    for key, shape, default in (
        ("inventory", Owned, Owned(count=1, nickname=None, first_rolled_at=None)),
        ("friends", Friend, Friend(days=0, turns=0, last_day=None)),
    ):
        if isinstance(entries := stored.get(key), dict):
            for name, entry in entries.items():
                entries[name] = repair(shape, entry, dict(default), lost, f"{key}.{name}")
    return repair(Collection, {**new_collection(), **stored}, new_collection(), lost), lost


def parse_live(data: bytes, path: Path, now: float, lost: list[str] | None = None) -> Live:
    """An odd field gets its default and an odd session is left out; `lost` gains their names."""
    lost = [] if lost is None else lost
    stored = _versioned(_decode_leniently(data), path)
    if not checker(Live)(stored):
        stored = repair(Live, {**new_live(now), **stored}, new_live(now), lost)
    live = cast(Live, stored)
    if found := live["agents"]["sessions"]:
        kept = {key: session for key, session in found.items() if _can_be_shown(session)}
        lost += [f"agents.sessions.{key}" for key in found if key not in kept]
        live["agents"]["sessions"] = kept
    return live


def refuse_newer(data: bytes, path: Path) -> None:
    """Raise a Refusal if this is a file from a newer Chillbi, which must not be overwritten."""
    try:
        _versioned(_decode_leniently(data), path)
    except ValueError:
        return


def serialise(record: Collection | Live, *, pretty: bool = False) -> bytes:
    return jsontext.encode({"schema_version": SCHEMA_VERSION, **record}, pretty=pretty) + b"\n"


def _can_be_shown(session: Session) -> bool:
    return session["rest"] in URGENCY and (session["pid"] or 0) < 2**31


def _fill_inventory(inventory: object) -> None:
    for owned in inventory.values() if isinstance(inventory, dict) else ():
        if isinstance(owned, dict):
            owned.setdefault("nickname", None)
            owned.setdefault("first_rolled_at", None)


def _decode_leniently(data: bytes) -> object:
    """A number that strict JSON refuses becomes null, so that it costs only its own field."""
    try:
        return jsontext.decode(data)
    except ValueError as error:
        try:
            return json.loads(
                data,
                parse_constant=lambda text: None,
                parse_float=lambda text: float(text) if math.isfinite(float(text)) else None,
                parse_int=lambda text: int(text) if len(text) < 100 else None,
            )
        except (ValueError, RecursionError):
            raise error from None


def _versioned(stored: object, path: Path) -> Json:
    if not isinstance(stored, dict) or type(version := stored.pop("schema_version", 0)) is not int:
        raise ValueError("it is not a Chillbi state")
    if version > SCHEMA_VERSION:
        raise Refusal(
            f"{path} was written by a newer Chillbi (format {version}; this one reads "
            f"{SCHEMA_VERSION}). It was left untouched: upgrade Chillbi to use it."
        )
    if version < 1:
        raise ValueError("it has no `schema_version`")
    return stored
