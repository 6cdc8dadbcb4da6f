"""Checking stored JSON against the types that the rules declare, so no rule meets a surprise."""

from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

Check = Callable[[Any], bool]


@cache
def checker(shape: Any) -> Check:
    """A test of whether a value has the shape. Unknown keys pass; no number is negative."""
    origin, parts = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        return _record(shape)
    if origin in (Union, UnionType):
        choices = [checker(part) for part in parts]
        return lambda value: any(fits(value) for fits in choices)
    if origin is list:
        item = checker(parts[0])
        return lambda value: type(value) is list and all(map(item, value))
    if origin is dict:
        item = checker(parts[1])
        return lambda value: type(value) is dict and all(map(item, value.values()))
    if shape is int:
        return lambda value: type(value) is int and value >= 0
    if shape is float:
        return lambda value: type(value) in (int, float) and 0 <= value < 1e15
    if shape in (str, bool, NoneType):
        return lambda value: type(value) is shape
    raise TypeError(f"{shape} cannot be stored")


@cache
def _fields(shape: Any) -> dict[str, Check]:
    return {name: checker(part) for name, part in get_type_hints(shape).items()}


def _record(shape: Any) -> Check:
    fields = _fields(shape).items()

    def fits(value: Any) -> bool:
        if type(value) is not dict:
            return False
        return all(
            check(value[name]) if name in value else name in shape.__optional_keys__
            for name, check in fields
        )

    return fits


def require(shape: Any, record: dict[str, Any]) -> None:
    """Raise a ValueError that names the first key of the record to break the shape."""
    for name, fits in _fields(shape).items():
        if name in record and not fits(record[name]):
            raise ValueError(f"its `{name}` has an impossible value")
