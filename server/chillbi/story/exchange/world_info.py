"""Converts an entry's settings between World Info and a card's book, as SillyTavern does."""

import re

from chillbi.jsontext import Json
from chillbi.story.exchange.foreign_json import flag_of, object_of

_RENAMED = {"key": "keys", "keysecondary": "secondary_keys", "order": "insertion_order"}
_ALIKE = ("comment", "content", "constant", "selective")
# World Info has no such fields, and SillyTavern leaves them alone.
_CARD_ONLY = ("name", "priority", "id", "use_regex", "mode", "folder")
_SAME_NAME = (
    *("position", "probability", "useProbability", "depth", "selectiveLogic", "group", "role"),
    *("vectorized", "sticky", "cooldown", "delay", "triggers", "addMemo", "characterFilter"),
)
_SNAKE_CASE = (
    *("excludeRecursion", "preventRecursion", "delayUntilRecursion", "displayIndex", "scanDepth"),
    *("groupOverride", "groupWeight", "useGroupScoring", "caseSensitive", "matchWholeWords"),
    *("automationId", "ignoreBudget", "outletName", "matchScenario", "matchCreatorNotes"),
    *("matchPersonaDescription", "matchCharacterDescription", "matchCharacterPersonality"),
    "matchCharacterDepthPrompt",
)
# World Info's name for a setting, and its name in the `extensions` of a card's entry.
_EXTENSIONS = {name: name for name in _SAME_NAME} | {
    name: re.sub("(?=[A-Z])", "_", name).lower() for name in _SNAKE_CASE
}
_PLACES = ("before_char", "after_char")  # positions 0 and 1; a card has no word for the others


def is_world_info(raw: Json) -> bool:
    """Return whether World Info's names apply. Chub writes both, and SillyTavern edits its own."""
    return "key" in raw and ("keys" not in raw or "uid" in raw)


def as_card_entry(raw: Json) -> Json:
    if not is_world_info(raw):
        return raw
    rest, extensions = dict(raw), dict(object_of(raw.get("extensions")))
    kept = (*_ALIKE, *_CARD_ONLY, *_RENAMED.values(), "enabled", "case_sensitive")
    entry = {name: rest.pop(name) for name in kept if name in rest}
    entry |= {ours: rest.pop(theirs) for theirs, ours in _RENAMED.items() if theirs in rest}
    entry["keys"] = entry["keys"] or raw.get("keys") or []
    if "disable" in rest:
        entry["enabled"] = not flag_of(rest.pop("disable"))
    if (uid := rest.pop("uid", None)) is not None:
        entry.setdefault("id", uid)
    if "position" in rest:
        entry["position"] = _PLACES[rest["position"] not in (0, "0", _PLACES[0])]
    if isinstance(rest.get("caseSensitive"), bool):
        entry["case_sensitive"] = rest["caseSensitive"]
    rest.pop("extensions", None)
    return entry | {"extensions": extensions | {_EXTENSIONS.get(k, k): v for k, v in rest.items()}}


def as_world_entry(raw: Json) -> Json:
    """Convert all but the keys, the order, `disable` and `uid`, which the caller sets."""
    if is_world_info(raw):
        return raw
    extensions = dict(object_of(raw.get("extensions")))
    replaced = (*_RENAMED.values(), "enabled", "extensions", "position", "case_sensitive")
    entry = {name: value for name, value in raw.items() if name not in replaced}
    if isinstance(entry.get("id"), int):
        entry["uid"] = entry.pop("id")
    if (place := raw.get("position")) in _PLACES:
        entry["position"] = _PLACES.index(place)
    elif isinstance(place, int):
        entry["position"] = place
    if raw.get("case_sensitive") is not None:
        entry["caseSensitive"] = flag_of(raw["case_sensitive"])
    for theirs, ours in _EXTENSIONS.items():
        if ours in extensions and (
            (value := extensions.pop(ours)) is not None or theirs not in entry
        ):
            entry[theirs] = value
    return entry | ({"extensions": extensions} if extensions else {})
