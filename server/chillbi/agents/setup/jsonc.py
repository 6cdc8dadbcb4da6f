"""JSON with comments: reading it, and changing its values while the rest of its text stays."""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|//[^\n]*|/\*.*?\*/', re.DOTALL)
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class _Item(NamedTuple):
    """A member of an object, or an element of a list, as it stands in the text."""

    key: str | None
    value: Any
    before: str  # the space and comments since the last comma or the bracket
    label: str  # the key and its colon
    start: int
    end: int
    after: str  # the space and comments up to its comma


def loads(text: str) -> Any:
    """Parse the text, or return `{}` if it has no value. A syntax error raises ValueError."""
    bare = _without_comments(text)
    return json.loads(bare) if bare.strip() else {}


def updated(text: str, value: Any) -> str:
    """Return the text with the fewest changes that make it hold this value."""
    return _Document(text).holding(value)


def comments(text: str) -> list[str]:
    return [found for found in _STRING_OR_COMMENT.findall(text) if not found.startswith('"')]


def _without_comments(text: str) -> str:
    """Replace each comment with spaces, so that every position stays the same."""
    return _STRING_OR_COMMENT.sub(
        lambda found: found[0] if found[0].startswith('"') else re.sub(r"[^\n]", " ", found[0]),
        text,
    )


def _identity(value: Any) -> str:
    """Return a text that is equal for equal JSON. In Python itself, `True == 1`."""
    return json.dumps(value, sort_keys=True)


class _Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.bare = _without_comments(text)
        step = re.search(r'^([ \t]+)"', self.bare, re.MULTILINE)
        self.step = step[1] if step else "  "

    def holding(self, new: Any) -> str:
        if not self.bare.strip():
            heading = self.text.rstrip() + "\n" if self.text.strip() else ""
            return heading + self._fresh(new, "") + "\n"
        start = self._skip(0)
        old, end = _DECODER.raw_decode(self.bare, start)
        return self.text[:start] + self._value(start, end, old, new) + self.text[end:]

    def _value(self, start: int, end: int, old: Any, new: Any) -> str:
        if _identity(old) == _identity(new):
            return self.text[start:end]
        if type(old) is type(new) and isinstance(old, dict | list):
            return self._container(start, end, old, new)
        indent = self._indent_at(start)
        kept = "".join(f"{each}\n{indent}" for each in comments(self.text[start:end]))
        return kept + self._fresh(new, indent)

    def _container(self, start: int, end: int, old: Any, new: Any) -> str:
        items = list(self._items(start))
        closing = self.text[items[-1].end if items else start + 1 : end - 1]
        outer = self._indent_at(start)
        on_one_line = bool(items) and "\n" not in self.text[start:end]
        indent = outer + self.step
        if items and "\n" in items[-1].before:
            indent = self._indent_at(items[-1].start)

        parts: list[str] = []
        loose = ""  # comments of removed items, which go before the next item
        remaining = len(items)
        for item, key, value in _pairs(items, old, new):
            remaining -= item is not None
            if item is None:
                if not remaining:  # a comment after the last item stays beside it
                    loose = _joined(loose, closing.rstrip())
                    closing = closing[len(closing.rstrip()) :]
                label = "" if key is None else json.dumps(key, ensure_ascii=False) + ": "
                if on_one_line:
                    before, text = " " * bool(parts), json.dumps(value, ensure_ascii=False)
                else:
                    before, text = "\n" + indent, self._fresh(value, indent)
                parts.append(_joined(loose, before + label + text))
                loose = ""
            elif value is _REMOVED:
                inner = comments(item.label + self.text[item.start : item.end])
                for kept in (item.before, *(f"\n{indent}{each}" for each in inner), item.after):
                    loose = _joined(loose, kept.rstrip())
            else:
                text = self._value(item.start, item.end, item.value, value)
                parts.append(_joined(loose, item.before + item.label + text + item.after))
                loose = ""
        if not items and "\n" not in closing:
            closing = "\n" + outer
        inside = ",".join(parts) + _joined(loose, closing + self.text[end - 1])
        return self.text[start] + (inside if inside[:-1].strip() else inside[-1])

    def _items(self, bracket: int) -> Iterator[_Item]:
        position = bracket
        while self.bare[position] not in "]}":
            first = start = self._skip(position + 1)
            if self.bare[first] in "]}":
                return
            key = None
            if self.bare[bracket] == "{":
                key, colon = _DECODER.raw_decode(self.bare, first)
                start = self._skip(self._skip(colon) + 1)
            value, end = _DECODER.raw_decode(self.bare, start)
            before, position = self.text[position + 1 : first], self._skip(end)
            after = self.text[end:position] if self.bare[position] == "," else ""
            yield _Item(key, value, before, self.text[first:start], start, end, after)

    def _fresh(self, value: Any, indent: str) -> str:
        return json.dumps(value, ensure_ascii=False, indent=self.step).replace("\n", "\n" + indent)

    def _indent_at(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def _skip(self, position: int) -> int:
        space = _SPACE.match(self.bare, position)
        return space.end() if space else position


_REMOVED = object()


def _pairs(
    items: list[_Item], old: Any, new: Any
) -> Iterator[tuple[_Item | None, str | None, Any]]:
    """Yield each item with its key and new value, in order. An added value has None as its item."""
    if isinstance(new, dict):
        for item in items:
            # Of a key that is there twice, the earlier value stays as it was.
            is_same = item.key in new and _identity(old[item.key]) == _identity(new[item.key])
            yield item, item.key, item.value if is_same else new.get(item.key, _REMOVED)
        yield from ((None, key, value) for key, value in new.items() if key not in old)
        return
    matcher = SequenceMatcher(None, [*map(_identity, old)], [*map(_identity, new)], autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        values = new[new_start:new_end]
        for item in items[old_start:old_end]:
            yield item, None, values.pop(0) if values else _REMOVED
        yield from ((None, None, value) for value in values)


def _joined(first: str, second: str) -> str:
    """Join two texts, with a line break if a `//` comment would swallow the second."""
    last = comments(first)[-1:]
    is_open = bool(last) and last[0].startswith("//") and first.endswith(last[0])
    return first + ("\n" if is_open and second[:1] not in ("", "\n") else "") + second
