"""Changing tables in a TOML text with tomlkit, while every comment in it stays."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Table

from chillbi.jsontext import Json

_MARK = "removed-by-chillbi"
_MARKED_HEADER = re.compile(rf"(?:^\n)?^.*# {_MARK}\n?", re.MULTILINE)


def with_table(text: str, parent: str, name: str, table: Json) -> str:
    """Return the text with a `[parent.name]` table added."""
    if appended := _appended(text, {parent: {name: table}}):
        return appended
    document = tomlkit.parse(text)
    _part(document, parent)[name] = _inline(table)
    return tomlkit.dumps(document)


def with_entries(text: str, name: str, tables: list[Json]) -> str:
    """Return the text with a `[[name]]` entry added for each table."""
    if appended := _appended(text, {name: tables}):
        return appended
    document = tomlkit.parse(text)
    _part(document, name).extend(map(_inline, tables))
    return tomlkit.dumps(document)


def with_value(text: str, path: tuple[str, ...], value: object) -> str:
    document = tomlkit.parse(text)
    table = _part(document, *path[:-1])
    old = table.get(path[-1])
    if isinstance(old, Array) and isinstance(value, list) and value[: len(old)] == old:
        old.extend(value[len(old) :])  # extend it in place, to keep the comments inside it
    else:
        table[path[-1]] = value
    return tomlkit.dumps(document)


def without_table(text: str, parent: str, name: str) -> str:
    document = tomlkit.parse(text)
    tables = [own for outer in _tables(document, parent) for own in _tables(outer.value, name)]
    for table in tables:
        _empty(table)
    if not tables:
        del _part(document, parent)[name]
    return _MARKED_HEADER.sub("", tomlkit.dumps(document))


def without_entries(text: str, name: str, chosen: Callable[[object], bool]) -> str:
    entries = [*filter(chosen, tomllib.loads(text).get(name, []))]
    if not entries:
        return text
    # Remove the exact text that was appended, since tomlkit would move every `[[name]]` to the
    # place of the first.
    if (appended := "\n\n" + tomlkit.dumps({name: entries})) in text:
        return text.replace(appended, "\n")
    document = tomlkit.parse(text)
    for key, item in document.body:
        if key is None or key.key != name:
            continue
        if isinstance(item, AoT):
            for table in filter(chosen, item.body):
                _empty(table)
        elif isinstance(item, Array):
            for index in reversed([index for index, entry in enumerate(item) if chosen(entry)]):
                del item[index]
    return _MARKED_HEADER.sub("", tomlkit.dumps(document))


def _appended(text: str, data: Json) -> str | None:
    """Append the data, which parts no comment from its table. Return None if that is invalid."""
    before = text.removesuffix("\n") + "\n\n" if text else ""
    with suppress(ValueError):
        tomllib.loads(whole := before + tomlkit.dumps(data))
        return whole
    return None


def _part(value: Any, *path: str) -> Any:
    for name in path:
        value = value[name]
    return value


def _inline(table: Json) -> object:
    inline = tomlkit.inline_table()
    inline.update(table)
    return inline


def _tables(container: Container, name: str) -> Iterator[Table]:
    """Yield each part of a table, which may be written in several places."""
    for key, item in container.body:
        if key is not None and key.key == name and isinstance(item, Table):
            yield item


def _empty(table: Table) -> None:
    """Remove a table's values, and mark its header to be removed from the text.

    Deleting the table itself would also delete the comments above the next header, which tomlkit
    stores in it.
    """
    for key, item in list(table.value.body):
        if isinstance(item, Table):
            _empty(item)
        elif key is not None:
            table.remove(key)
    table.comment(_MARK)
