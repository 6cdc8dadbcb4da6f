"""Parsing and serialising `state.json` and `live.json`, and checking their versions."""

import json
import math
from contextlib import suppress
from pathlib import Path
from typing import cast

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.machine import ProcessId
from chillbi.rules.game.gacha import Collection, Friend, Owned, new_collection
from chillbi.rules.game.state import Live, new_live
from chillbi.rules.sessions.activity import Activity, Reason, Verdict, Work
from chillbi.rules.sessions.session import Life, Moment, Session
from chillbi.store.migrations import live_from_version_1
from chillbi.store.shapes import repair, require

# A new top-level key with a default needs no new version. Any other change needs one, and a step
# in `migrations`.
COLLECTION_VERSION = 1
LIVE_VERSION = 2


class NewerFormat(Refusal):
    """A file was written by a later release, and must not be touched."""


def parse_collection(data: bytes, path: Path) -> Collection:
    """Raise ValueError for a damaged file, and NewerFormat for one from a later release."""
    stored = jsontext.decode(data)
    _pop_version(stored, path, COLLECTION_VERSION)
    if not isinstance(stored.get("inventory"), dict):
        raise ValueError("it has no `inventory`")
    _fill_inventory(stored["inventory"])
    require(Collection, stored)
    return cast(Collection, {**new_collection(), **stored})


def salvage_collection(data: bytes) -> tuple[Collection, list[str]]:
    """Return what is valid in a damaged collection, and the names of the fields that are not.

    Raises ValueError if it is not a JSON object with an `inventory`.
    """
    stored = _decode_leniently(data)
    if "inventory" not in stored:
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


def parse_live(data: bytes, path: Path, now: float) -> tuple[Live, list[str]]:
    """Return the live state, and the names of the impossible values that were dropped from it."""
    stored = _decode_leniently(data)
    if _pop_version(stored, path, LIVE_VERSION) == 1:
        live_from_version_1(stored)
    lost: list[str] = []
    live: Live = repair(Live, {**new_live(now), **stored}, new_live(now), lost)
    for session in live["agents"]["sessions"].values():
        _restore_types(session)
    for closed in live["agents"]["closed"].values():
        closed["process"] = ProcessId(*closed["process"])
    return live, lost


def refuse_newer_collection(data: bytes, path: Path) -> None:
    """Raise NewerFormat if a later release wrote this, even if the rest of it is damaged."""
    with suppress(ValueError):
        _pop_version(_decode_leniently(data), path, COLLECTION_VERSION)


def serialise_collection(collection: Collection) -> bytes:
    return (
        jsontext.encode({"schema_version": COLLECTION_VERSION, **collection}, pretty=True) + b"\n"
    )


def serialise_live(live: Live) -> bytes:
    return jsontext.encode({"schema_version": LIVE_VERSION, **live}) + b"\n"


def _restore_types(session: Session) -> None:
    """Restore the enums and the process id, which JSON stores as strings and a list."""
    session["life"] = Life(session["life"])
    session["base_activity"] = Activity(session["base_activity"])
    session["tests"] = session["tests"] and Verdict(session["tests"])
    session["reason"] = session["reason"] and Reason(session["reason"])
    session["process"] = session["process"] and ProcessId(*session["process"])
    session["turn_began"] = session["turn_began"] and Moment(*session["turn_began"])
    session["shell_turns"] = {k: v and Moment(*v) for k, v in session["shell_turns"].items()}
    for call in (*session["tools"].values(), *session["requests"]):
        call["work"] = call["work"] and Work(call["work"])


def _fill_inventory(inventory: object) -> None:
    for owned in inventory.values() if isinstance(inventory, dict) else ():
        if isinstance(owned, dict):
            owned.setdefault("nickname", None)
            owned.setdefault("first_rolled_at", None)


def _decode_leniently(data: bytes) -> Json:
    """Parse a JSON object. NaN and infinity become null, so that each costs only its own field."""
    try:
        stored = json.loads(data, parse_constant=_finite_or_none, parse_float=_finite_or_none)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(stored, dict):
        raise ValueError("it is not a Chillbi state")
    return stored


def _finite_or_none(text: str) -> float | None:
    return number if math.isfinite(number := float(text)) else None


def _pop_version(stored: object, path: Path, newest: int) -> int:
    if not isinstance(stored, dict) or type(version := stored.pop("schema_version", 0)) is not int:
        raise ValueError("it is not a Chillbi state")
    if version > newest:
        raise NewerFormat(
            f"{path} was written by a newer Chillbi (format {version}; this one reads {newest}). "
            "It was left untouched: upgrade Chillbi and restart this session to use it."
        )
    if version < 1:
        raise ValueError("it has no `schema_version`")
    return version
