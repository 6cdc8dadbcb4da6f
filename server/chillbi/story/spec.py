"""The rules of Crack's runtime: the shipped `crack_spec.toml`, with the author's overrides."""

import tomllib
from functools import lru_cache
from pathlib import Path
from string import Template
from typing import Any

from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.story.text import read_text

NAME = "crack_spec.toml"
SHIPPED = Path(__file__).with_name(NAME)
FIDELITIES = ("crack", "extended")
_KINDS = {int: "a whole number from 0", bool: "true or false", str: "text"}


class CrackSpec:
    """Rules by dotted name, such as `limit.entry_body`. Each has a `value` and a `grade`."""

    def __init__(self, fidelity: str, rules: dict[str, Json]) -> None:
        self.fidelity = fidelity
        self.rules = rules

    def number(self, name: str) -> int:
        return int(self.rules[name]["value"])

    def flag(self, name: str) -> bool:
        return bool(self.rules[name]["value"])

    def text(self, name: str) -> str:
        return str(self.rules[name]["value"])

    def fill(self, rule: str, /, **parts: str) -> str:
        return Template(self.text(rule)).safe_substitute(parts).strip()


def load_spec(stories: Path) -> CrackSpec:
    return _build(read_text(SHIPPED), read_text(stories / NAME), stories / NAME)


@lru_cache(maxsize=4)
def _build(shipped_text: str, own_text: str, own_path: Path) -> CrackSpec:
    shipped = tomllib.loads(shipped_text)
    known = _flatten(shipped)
    rules = {name: {"value": r["value"], "grade": r["grade"]} for name, r in known.items()}
    try:
        own = tomllib.loads(own_text)
        if own.pop("version", shipped["version"]) != shipped["version"]:
            raise ValueError("its version is not one that this Chillbi reads")
        fidelity = own.pop("fidelity", shipped["fidelity"])
        if fidelity not in FIDELITIES:
            raise ValueError(f"fidelity must be {' or '.join(FIDELITIES)}")
        for name in own:
            if not isinstance(own[name], dict):
                raise ValueError(f"{quoted(name)} is no rule")
        for name, change in _flatten(own).items():
            value = change.get("value") if isinstance(change, dict) else change
            grade = _grade_of(name, value, known)
            if grade == "EXTENSION" and fidelity == "crack":
                rules[name]["ignored"] = f'{value} is an extension: set fidelity = "extended"'
            else:
                rules[name] = {"value": value, "grade": grade}
    except ValueError as error:
        raise Refusal(f"{own_path} cannot be used: {error}.") from None
    return CrackSpec(fidelity, rules)


def _flatten(tables: Json) -> Json:
    groups = {group: table for group, table in tables.items() if isinstance(table, dict)}
    return {f"{group}.{key}": rule for group in groups for key, rule in groups[group].items()}


def _grade_of(name: str, value: Any, known: Json) -> str:
    """Return the grade that a rule has with this value, or raise ValueError for a bad value."""
    if name not in known:
        raise ValueError(f"{quoted(name)} is no rule. The rules: {', '.join(known)}")
    rule = known[name]
    kind = type(rule["value"])
    if type(value) is not kind or (kind is int and value < 0):
        raise ValueError(f"{name} must be {_KINDS[kind]}")
    grades: dict[object, str] = {rule["value"]: rule["grade"], **rule.get("others", {})}
    if "others" in rule and value not in grades:
        raise ValueError(f"{name} must be {' or '.join(map(str, grades))}")
    return grades.get(value, "UNVERIFIED")
