"""Checking stored JSON against the types that the rules declare, and repairing what does not fit.

`Annotated[str, is_day]` adds a test of the value to the test of its type.
"""

from collections.abc import Callable
from enum import StrEnum
from functools import cache
from operator import call
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

ValueTest = Callable[[Any], bool]

UNUSABLE: Any = object()


@cache
def checker(shape: Any) -> ValueTest:
    """Return a test of whether a value has the shape. Unknown keys pass; negative numbers fail."""
    if shape in (str, bool, NoneType):
        return lambda value: type(value) is shape
    if shape is int:
        return lambda value: type(value) is int and value >= 0
    if shape is float:
        return lambda value: type(value) in (int, float) and 0 <= value < 1e15
    if is_typeddict(shape):
        return _record(shape)
    origin, parts = get_origin(shape), get_args(shape)
    if origin is None and issubclass(shape, StrEnum):
        members = frozenset(shape)
        return lambda value: isinstance(value, str) and value in members
    if origin is None and issubclass(shape, tuple):  # a NamedTuple, which JSON holds as a list
        checks = _checks(shape).values()
        return lambda value: (
            type(value) is list and len(value) == len(checks) and all(map(call, checks, value))
        )
    if origin in (Union, UnionType):
        choices = [checker(part) for part in parts if part is not NoneType]
        if len(choices) > 1:
            return lambda value: any(checker(part)(value) for part in parts)
        (present,) = choices
        return lambda value: value is None or present(value)
    if origin is Annotated:
        typed, allowed = checker(parts[0]), parts[1]
        return lambda value: typed(value) and allowed(value)
    if origin in (list, dict):
        fits = checker(parts[-1])
        if origin is list:
            return lambda value: type(value) is list and all(map(fits, value))
        return lambda value: type(value) is dict and all(map(fits, value.values()))
    raise TypeError(f"{shape} cannot be stored")


def require(shape: Any, record: dict[str, Any]) -> None:
    """Raise a ValueError that names the first key of the record to break the shape."""
    for name, fits in _checks(shape).items():
        if name in record and not fits(record[name]):
            raise ValueError(f"its `{name}` has an impossible value")


def repair(shape: Any, value: Any, default: Any, lost: list[str], path: str = "") -> Any:
    """Return the value with each invalid part replaced by its default or left out.

    The path of each such part is added to `lost`. If a record's field has no default, the whole
    record is replaced by `default`, which may be `UNUSABLE`.
    """
    if checker(shape)(value):
        return value
    origin, parts = get_origin(shape), get_args(shape)
    if origin is list and type(value) is list:
        lost.append(path)
        return [item for item in value if checker(parts[0])(item)]
    if origin is dict and type(value) is dict:
        items = {k: repair(parts[1], v, UNUSABLE, lost, f"{path}.{k}") for k, v in value.items()}
        return {key: item for key, item in items.items() if item is not UNUSABLE}
    if is_typeddict(shape) and type(value) is dict:
        defaults, mended = default if type(default) is dict else {}, dict(value)
        for name, part in get_type_hints(shape, include_extras=True).items():
            found, fallback = value.get(name, UNUSABLE), defaults.get(name, UNUSABLE)
            mended[name] = repair(part, found, fallback, lost, f"{path}.{name}".lstrip("."))
        mended = {name: part for name, part in mended.items() if part is not UNUSABLE}
        return mended if checker(shape)(mended) else default
    lost.append(path)
    return default


@cache
def _checks(shape: Any) -> dict[str, ValueTest]:
    fields = get_type_hints(shape, include_extras=True)
    return {name: checker(part) for name, part in fields.items()}


def _record(shape: Any) -> ValueTest:
    checks = _checks(shape).items()
    return lambda value: (
        type(value) is dict and all(name in value and check(value[name]) for name, check in checks)
    )
