"""Lorebooks, as a Character Card and SillyTavern's World Info each spell them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.story.book.edits import entry_lines
from chillbi.story.book.parser import Entry
from chillbi.story.exchange.parcel import encoded, keep_source
from chillbi.story.folder import within_limit
from chillbi.story.project import book_file
from chillbi.story.text import clean, fold

DEFAULT_ORDER = 100
# SillyTavern sets `use_regex` on every entry, and takes only a key of this shape as a regex.
_REGEX = re.compile(r"/.+/[gimsuy]*", re.S)


class Lore(NamedTuple):
    """One foreign entry. `entry` is the part of it that Crack can express."""

    entry: Entry
    raw: Json
    order: float
    enabled: bool
    regexes: list[str]
    secondary: list[str]

    @property
    def in_book(self) -> bool:
        return self.enabled and bool(self.entry.keywords)

    @property
    def keys(self) -> list[str]:
        """Plain and regex keys together, in the order that they came in unless edited."""
        keys, original = self.entry.keywords + self.regexes, _keys_of(self.raw)
        return original if sorted(keys) == sorted(original) else keys

    @property
    def is_world_info(self) -> bool:
        return "keys" not in self.raw and "key" in self.raw


def text_of(value: object) -> str:
    """Cards in the wild hold null, numbers, NULs and half surrogate pairs where text belongs."""
    text = str(value) if isinstance(value, str | int | float) else ""
    return clean(text.encode(errors="replace").decode().replace("\0", ""))


def is_card(source: Json) -> bool:
    is_v1 = "first_mes" in source or "personality" in source
    return is_v1 or str(source.get("spec")).startswith("chara_card")


def is_lorebook(source: Json) -> bool:
    return not is_card(source) and ("entries" in source or source.get("spec") == "lorebook_v3")


def data_of(source: Json) -> Json:
    """V1 is flat."""
    return source["data"] if isinstance(source.get("data"), dict) else source


def book_of(source: Json) -> Json:
    """The object that has `entries`, in a card or a lorebook."""
    data = data_of(source)
    book = data if is_lorebook(source) else data.get("character_book")
    return book if isinstance(book, dict) else {}


def read_lorebook(source: Json) -> tuple[dict[str, bytes], list[str]]:
    """The project's files for a source's entries, and notes on what Crack cannot express."""
    items = _read_items(source)
    blocks = ["\n".join(entry_lines(item.entry)) + "\n" for item in items if item.in_book]
    files = encoded({book_file("default"): "\n".join(blocks)})
    within_limit(files[book_file("default")])
    return files | keep_source(source), [note for item in items for note in _notes(item)]


def _read_items(source: Json) -> list[Lore]:
    """Highest order first, each under a title of its own."""
    entries = book_of(source).get("entries") or []
    raws = list(entries.values()) if isinstance(entries, dict) else entries
    if not isinstance(raws, list) or not all(isinstance(raw, dict) for raw in raws):
        raise Refusal("The book's `entries` must be a list or an object of entries.")
    items, taken = [], set()
    for number, raw in enumerate(raws, 1):
        keys = _keys_of(raw)
        plain = [key for key in keys if not _REGEX.fullmatch(key)]
        titles = [text_of(raw.get("comment")), text_of(raw.get("name")), *plain, f"Entry {number}"]
        title = " ".join(next(each for each in titles if each.strip()).split())
        while fold(title) in taken:
            title += f" ({number})"
        taken.add(fold(title))
        order = raw.get("insertion_order", raw.get("order"))
        items.append(
            Lore(
                Entry(title, plain, text_of(raw.get("content")).strip()),
                raw,
                order if isinstance(order, int | float) else DEFAULT_ORDER,
                raw.get("enabled") not in (False, 0) and not raw.get("disable"),
                [key for key in keys if key not in plain],
                _words(raw.get("secondary_keys", raw.get("keysecondary"))),
            )
        )
    return sorted(items, key=lambda item: -item.order)


def _keys_of(raw: Json) -> list[str]:
    return _words(raw.get("keys", raw.get("key")))


def _words(value: Any) -> list[str]:
    words = value if isinstance(value, list) else text_of(value).split(",")
    return list(dict.fromkeys(word for each in words if (word := text_of(each).strip())))


def _notes(item: Lore) -> Iterator[str]:
    traits = {
        "being disabled": not item.enabled,
        "being constant": item.raw.get("constant"),
        "regex keys": item.regexes,
        "secondary keys": item.secondary,
        "having no plain key": not item.entry.keywords,
    }
    if lost := [name for name, present in traits.items() if present]:
        fate = "It fires on its plain keys" if item.in_book else "It is not in the book"
        yield (
            f"{quoted(item.entry.title)}: Crack cannot express {' or '.join(lost)}. "
            f"{fate}, and an export gives it back whole."
        )


def _merge(entries: Sequence[Entry], source: Json) -> list[Lore]:
    """The book as it is now, with what the import kept of each entry, and those it left out."""
    items = _read_items(source)
    kept = {item.entry.title: item for item in items if item.in_book}
    merged = []
    for entry in entries:
        new = Lore(entry, {}, DEFAULT_ORDER, True, [], [])
        merged.append(kept.get(entry.title, new)._replace(entry=entry))
    titles = dict.fromkeys(entry.title for entry in entries)
    if list(titles) != [title for title in kept if title in titles]:  # added to, or reordered
        merged = [item._replace(order=10 * (len(merged) - i)) for i, item in enumerate(merged)]
    return merged + [item for item in items if not item.in_book]


def _common(item: Lore, raw: Json) -> Json:
    """The fields that both formats spell alike. Text that was not edited stays as it came."""
    is_edited = text_of(raw.get("content")).strip() != item.entry.content
    return {
        "comment": item.entry.title,
        "constant": bool(item.raw.get("constant")),
        "selective": bool(item.raw.get("selective", item.secondary)),
        **raw,
        "content": item.entry.content if is_edited else text_of(raw.get("content")),
    }


def write_world_info(entries: Sequence[Entry], source: Json) -> Json:
    written = {}
    for uid, item in enumerate(_merge(entries, source)):
        # SillyTavern puts an entry that has no position nowhere in its prompt.
        raw = {"position": 0} | (item.raw if item.is_world_info else {})
        written[str(uid)] = _common(item, raw) | {
            "uid": uid,
            "key": item.keys,
            "keysecondary": item.secondary,
            "order": item.order,
            "disable": not item.enabled,
        }
    others = source if isinstance(source.get("entries"), dict) else {}
    # SillyTavern's own copy of the card that a book came from would now be out of date.
    return {key: others[key] for key in others if key != "originalData"} | {"entries": written}


def write_character_book(entries: Sequence[Entry], source: Json) -> Json:
    written = []
    for item in _merge(entries, source):
        required = {"extensions": {}, "use_regex": bool(item.regexes)}
        fields = {
            "keys": item.keys,
            "secondary_keys": item.secondary,
            "insertion_order": item.order,
            "enabled": item.enabled,
        }
        written.append(required | _common(item, {} if item.is_world_info else item.raw) | fields)
    book = book_of(source)
    others = {} if isinstance(book.get("entries"), dict) else book
    return {"extensions": {}, **others, "entries": written}
