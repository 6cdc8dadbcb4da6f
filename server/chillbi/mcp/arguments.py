"""Building a JSON Schema from a function's type hints, and checking arguments against it."""

import re
from contextlib import suppress
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from chillbi import jsontext
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", dict: "object"}
_MARKERS = (Required, NotRequired)
_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
}


class Arg(NamedTuple):
    """An argument's description and limits: `n: Annotated[int, Arg("How many", minimum=1)]`."""

    description: str
    minimum: float | None = None
    maximum: float | None = None
    max_length: int | None = None
    max_items: int | None = None
    pattern: str | None = None

    def keywords(self) -> Json:
        names = ("description", "minimum", "maximum", "maxLength", "maxItems", "pattern")
        return {name: value for name, value in zip(names, self, strict=True) if value is not None}


def schema_of(hint: Any) -> Json:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return {**schema_of(parts[0]), **parts[1].keywords()}
    if origin in (Union, UnionType):
        choices = [schema_of(part) for part in parts if part is not NoneType]
        return choices[0] if len(choices) == 1 else {"anyOf": choices}
    if origin is Literal:
        return {"type": _TYPES[type(parts[0])], "enum": list(parts)}
    if origin is list:
        return {"type": "array", "items": schema_of(parts[0])}
    if is_typeddict(hint):
        fields = get_type_hints(hint, include_extras=True)
        required = [name for name in fields if name in hint.__required_keys__]
        # Strip Required[T] and NotRequired[T], which `__required_keys__` already reflects.
        bare = {n: get_args(h)[0] if get_origin(h) in _MARKERS else h for n, h in fields.items()}
        return object_schema({name: schema_of(part) for name, part in bare.items()}, required)
    return {"type": _TYPES[origin or hint]}


def object_schema(properties: Json, required: list[str]) -> Json:
    schema: Json = {"type": "object", "properties": properties}
    if required:
        schema["required"] = required
    if properties:  # some clients pass a dummy argument to a tool that takes none
        schema["additionalProperties"] = False
    return schema


def check_fields(given: Json, schema: Json, prefix: str = "") -> Json:
    """Return the fields converted to the schema's types, or raise a Refusal that names the fix."""
    properties = schema["properties"]
    for name in given if properties else ():
        if name not in properties:
            raise Refusal(
                f"Unknown argument {quoted(prefix + name)}. Use: {', '.join(properties)}."
            )
    for name in schema.get("required", ()):
        if given.get(name) is None:
            hint = properties[name].get("description", "")
            raise Refusal(f"`{prefix}{name}` is required. {hint}".strip())
    return {
        name: _check(given[name], part, prefix + name)
        for name, part in properties.items()
        if given.get(name) is not None
    }


def _check(value: Any, schema: Json, name: str) -> Any:
    choices = schema.get("anyOf", [schema])
    fitting = _fit(value, choices) or _fit(_parse_if_json(value), choices)
    if fitting is None:
        wanted = " or ".join(_WORDS[choice["type"]] for choice in choices)
        raise Refusal(f"`{name}` must be {wanted}{_range(schema)}, not {quoted(value)}.")
    value, schema = fitting[0], {**schema, **fitting[1]}
    if "enum" in schema:
        return _choose(value, schema["enum"], name)
    if isinstance(value, str):
        _check_text(value, schema, name)
    elif isinstance(value, list):
        if len(value) > schema.get("maxItems", len(value)):
            raise Refusal(f"`{name}` takes at most {schema['maxItems']} items, not {len(value)}.")
        return [_check(item, schema["items"], f"{name}[{i}]") for i, item in enumerate(value)]
    elif isinstance(value, dict):
        return check_fields(value, schema, f"{name}.") if "properties" in schema else value
    elif not schema.get("minimum", value) <= value <= schema.get("maximum", value):
        raise Refusal(f"`{name}` must be a number{_range(schema)}, not {quoted(value)}.")
    return value


def _fit(value: Any, choices: list[Json]) -> tuple[Any, Json] | None:
    kind = "array" if type(value) is list else _TYPES.get(type(value))
    for choice in choices:
        if choice["type"] == kind or (choice["type"], kind) == ("number", "integer"):
            return value, choice
        if (choice["type"], kind) == ("integer", "number") and value.is_integer():
            return int(value), choice
    return None


def _parse_if_json(value: Any) -> Any:
    """Parse a string as JSON if possible, since models send numbers, booleans and lists as text."""
    if isinstance(value, str):
        with suppress(ValueError):
            return jsontext.decode(value.lower() if len(value) < 6 else value)
    return value


def _choose(value: Any, choices: list[Any], name: str) -> Any:
    for choice in choices:
        if str(choice).lower() == str(value).strip().lower():
            return choice
    raise Refusal(f"`{name}` must be one of {', '.join(map(str, choices))}, not {quoted(value)}.")


def _check_text(text: str, schema: Json, name: str) -> None:
    if len(text) > schema.get("maxLength", len(text)):
        raise Refusal(f"`{name}` takes at most {schema['maxLength']} characters, not {len(text)}.")
    if "pattern" in schema and not re.fullmatch(schema["pattern"], text):
        raise Refusal(f"`{name}` must match {schema['pattern']}, and {quoted(text)} does not.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Refusal(f"`{name}` holds half a surrogate pair. Send the whole character.") from None


def _range(schema: Json) -> str:
    low = f" from {schema['minimum']:,}" if "minimum" in schema else ""
    high = f" to {schema['maximum']:,}" if "maximum" in schema else ""
    return low + (high if low else high.replace("to", "up to"))
