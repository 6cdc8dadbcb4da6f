"""Converting the typed records of `wire` to JSON and back."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

from chillbi.errors import quoted
from chillbi.jsontext import Json

R = TypeVar("R", bound=NamedTuple)


def to_json(record: NamedTuple) -> Json:
    """Return the record, and each record inside it, as an object."""
    fields = zip(record._fields, record, strict=True)
    return {name: _plain(value) if isinstance(value, tuple) else value for name, value in fields}


def from_json(kind: type[R], data: object) -> R:
    """Read a record. Unknown keys are ignored, and a missing or null one gets its default.

    Raises ValueError, which names the key, if a value is required or has the wrong type.
    """
    given, values = _checked(dict, data), []
    for name, read in _readers(kind).items():
        if (value := given.get(name)) is not None:
            try:
                values.append(read(value))
            except ValueError as error:
                raise ValueError(f"`{name}`: {error}") from None
        elif name in kind._field_defaults:
            values.append(kind._field_defaults[name])
        else:
            raise ValueError(f"`{name}` is required")
    return kind._make(values)


def _plain(value: Any) -> Any:
    if not isinstance(value, tuple):
        return value
    record: Any = value
    return to_json(record) if hasattr(value, "_fields") else [_plain(item) for item in value]


@cache
def _readers(kind: type) -> dict[str, Callable[[Any], Any]]:
    return {name: _reader(hint) for name, hint in get_type_hints(kind).items()}


def _reader(hint: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        (present,) = (part for part in parts if part is not NoneType)
        return _reader(present)
    if origin is Literal:
        return partial(_chosen, parts)
    if origin is tuple:
        read = _reader(parts[0])
        return lambda value: tuple(map(read, _checked(list, value)))
    if hint is float:
        return partial(_checked, int | float)
    if origin is None and issubclass(hint, tuple):
        return partial(from_json, hint)
    if origin is None and issubclass(hint, StrEnum):
        return partial(_chosen, tuple(hint))
    return partial(_checked, origin or hint)


def _checked(kind: Any, value: Any) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{quoted(value)} has the wrong type")
    return value


def _chosen(choices: tuple[str, ...], value: Any) -> str:
    if value not in choices:
        raise ValueError(f"{quoted(value)} is not one of {', '.join(choices)}")
    return choices[choices.index(value)]
