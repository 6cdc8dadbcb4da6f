"""Changing a YAML text by whole lines, so that its comments and layout stay.

ruamel.yaml says where each value is. Its own writer would indent the whole file anew, and drop the
comments that follow a deleted key.
"""

import json
import re
from itertools import chain
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from chillbi.jsontext import Json

_COMMENT = re.compile(r"""(?:"[^"]*"|'[^']*'|[^"'])*?(?<!\S)(#.*)""")
# Hermes reads YAML 1.1, where these unquoted words mean something else than in ruamel.yaml's 1.2.
_AMBIGUOUS = re.compile(r"yes|no|on|off|[-+]?(0\d+|\d+(:\d+)+|[\d.]+e[-+]?\d+)", re.IGNORECASE)


def loads(text: str) -> Any:
    try:
        data = YAML(typ="safe", pure=True).load(text)
    except YAMLError as error:
        raise ValueError(" ".join(str(error).split())) from None
    return {} if data is None else data


def updated(text: str, wanted: Json) -> str:
    """Return the text changed to hold these settings."""
    lines = text.removesuffix("\n").split("\n") if text else []
    root = YAML(typ="safe", pure=True).compose(text)
    if root is None:
        lines += _written(wanted, 0)
    elif _is_block(root):
        _update_mapping(lines, root, loads(text), wanted)
    else:
        _require_unambiguous(root)
        lines[root.start_mark.line : _end(root)] = _written(wanted, 0)
    return "".join(f"{line}\n" for line in lines)


def comments(text: str) -> list[str]:
    return [found[1] for line in text.split("\n") if (found := _COMMENT.match(line))]


def _update_mapping(lines: list[str], node: Node, old: Json, new: Json) -> None:
    """Edit from the last line up, so that the positions of the earlier ones stay right."""
    column, end = node.value[0][0].start_mark.column, _end(node)
    lines[end:end] = _written({key: new[key] for key in new if key not in old}, column)
    for key_node, child in reversed(node.value):
        key, start = key_node.value, key_node.start_mark.line
        if key not in old or (key in new and new[key] == old[key]):
            continue
        is_alike = _is_block(child) and new.get(key) and type(new[key]) is type(old[key])
        if is_alike and isinstance(child, MappingNode):
            _update_mapping(lines, child, old[key], new[key])
        elif is_alike:
            _update_list(lines, child, old[key], new[key])
        else:
            if key in new:
                _require_unambiguous(child)
            replacement = _written({key: new[key]}, column) if key in new else []
            _replace(lines, start, _pair_end(key_node, child), replacement)


def _update_list(lines: list[str], node: Node, old: list[Any], new: list[Any]) -> None:
    indent, end = " " * node.start_mark.column, _end(node)
    lines[end:end] = [f"{indent}- {_inline(item)}" for item in new if item not in old]
    for child, item in reversed(list(zip(node.value, old, strict=True))):
        if item not in new:
            _replace(lines, child.start_mark.line, _end(child), [])


def _replace(lines: list[str], start: int, end: int, replacement: list[str]) -> None:
    """Replace these lines, and keep each comment in them on a line of its own."""
    lines[start:end] = comments("\n".join(lines[start:end])) + replacement


def _require_unambiguous(node: Node) -> None:
    """Refuse to write a value anew if that could change what it means to the agent."""
    if isinstance(node, ScalarNode):
        if not node.style and _AMBIGUOUS.fullmatch(node.value):
            raise ValueError(f"{node.value} is ambiguous")
        return
    for child in chain.from_iterable(node.value) if isinstance(node, MappingNode) else node.value:
        _require_unambiguous(child)


def _is_block(node: Node) -> bool:
    return isinstance(node, MappingNode | SequenceNode) and not node.flow_style


def _end(node: Node) -> int:
    """Return the index of the line after the node's last value. Later comments are not its own."""
    if not _is_block(node):
        return int(node.end_mark.line + (node.end_mark.column > 0))
    return _pair_end(*node.value[-1]) if isinstance(node, MappingNode) else _end(node.value[-1])


def _pair_end(key: Node, value: Node) -> int:
    # An empty value is placed at whatever follows it, and an alias at what it stands for.
    is_empty = isinstance(value, ScalarNode) and not value.value and not value.style
    return _end(key) if is_empty else max(_end(key), _end(value))


def _written(settings: Json, column: int) -> list[str]:
    lines = []
    for key, value in settings.items():
        if isinstance(value, dict) and value:
            lines += [f"{' ' * column}{key}:", *_written(value, column + 2)]
        else:
            lines.append(f"{' ' * column}{key}: {_inline(value)}")
    return lines


def _inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)  # JSON is YAML too
