"""Importing a collection from chibi-mcp, whose file is only ever read."""

from datetime import date, datetime
from pathlib import Path

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.rules.days import timestamp
from chillbi.rules.game import gacha
from chillbi.rules.game.gacha import Collection, Owned
from chillbi.rules.speech import one_line
from chillbi.system.home import folder_from


def chibi_state_path() -> Path:
    return folder_from("CHIBI_RUNTIME_DIR", "~/.chibi-mcp") / "state.json"


def convert(data: bytes) -> Collection:
    """Build a collection from the valid values in the file. Any key may be missing or null."""
    old = jsontext.decode(data)
    if not isinstance(old, dict):
        raise ValueError("it is not a JSON object")
    collection = gacha.new_collection()
    if isinstance(inventory := old.get("inventory"), dict):
        collection["inventory"] = {name: _owned(name, entry) for name, entry in inventory.items()}
    collection["tickets"] = _count(old.get("tickets"))
    collection["total_pulls"] = _count(old.get("total_pulls"))
    if interval := _count(old.get("slice_interval")):
        collection["slice_interval"] = min(interval, gacha.MAX_SLICE_INTERVAL)
    if isinstance(active := old.get("active_character_id"), str):
        collection["active_character_id"] = active if active in collection["inventory"] else None
    if isinstance(options := old.get("active_option_ids"), list):
        names = dict.fromkeys(name for name in options if isinstance(name, str))
        collection["active_option_ids"] = list(names)[: gacha.MAX_ACTIVE_OPTIONS]
    if pulled := _moment(old.get("last_free_pull_date")):
        collection["last_free_pull_date"] = date.isoformat(pulled)
    return collection


def _owned(character_id: str, entry: object) -> Owned:
    fields: Json = entry if isinstance(entry, dict) else {}
    name = one_line(name) if isinstance(name := fields.get("nickname"), str) else ""
    chosen = name not in ("", character_id) and not name.endswith(" Chibi")
    rolled = _moment(fields.get("first_rolled_at"))
    return Owned(
        count=max(1, _count(fields.get("count"))),
        nickname=name if chosen else None,
        first_rolled_at=timestamp(rolled.timestamp()) if rolled else None,
    )


def _count(value: object) -> int:
    try:
        return min(max(0, int(value)), 10**12) if isinstance(value, int | float | str) else 0
    except ValueError:
        return 0


def _moment(value: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return moment if 1970 < moment.year < 3000 else None
