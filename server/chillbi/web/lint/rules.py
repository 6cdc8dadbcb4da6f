"""The rules of Kakao's PlayMCP registry, from entrants' notes on its guide of June 2026."""

import re
from collections import Counter
from collections.abc import Iterator
from statistics import mean
from typing import Any, Literal, NamedTuple

from chillbi.errors import quoted
from chillbi.jsontext import Json

VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26")
MAX_TOOLS = 20
REQUIRED = {"name": str, "description": str, "inputSchema": dict, "annotations": dict}
MAX_NAME = 128
NAME_CHARACTERS = "A-Za-z0-9_-"
FORBIDDEN_WORD = "kakao"
MAX_DESCRIPTION = 1024
ANNOTATIONS = {
    "title": str,
    "readOnlyHint": bool,
    "destructiveHint": bool,
    "idempotentHint": bool,
    "openWorldHint": bool,
}
MEAN_SECONDS = 0.1
P99_SECONDS = 3

FIXES = {
    "auth": "Accept the request, or pass the credentials with --header 'Name: value'.",
    "protocol": f"Serve Streamable HTTP at this URL, in {VERSIONS[-1]} to {VERSIONS[0]}.",
    "tools": f"Answer tools/list with a list of 1 to {MAX_TOOLS} tools.",
    "required": f"Give every tool these fields: {', '.join(REQUIRED)}.",
    "name": f"Keep names unique, 1 to {MAX_NAME} of {NAME_CHARACTERS}, with no '{FORBIDDEN_WORD}'.",
    "description": f"Name the service in it, and keep it to {MAX_DESCRIPTION:,} characters.",
    "annotations": f"Set all of these: {', '.join(ANNOTATIONS)}.",
    "speed": f"Reply in {MEAN_SECONDS * 1000:g} ms on average, and always within {P99_SECONDS} s.",
}

_TYPE_WORDS = {str: "a string", dict: "an object", bool: "true or false"}


class Violation(NamedTuple):
    rule: str
    problem: str
    severity: Literal["error", "warning"] = "error"

    def to_json(self) -> Json:
        message = f"{self.problem} {FIXES[self.rule]}"
        return {"rule": self.rule, "severity": self.severity, "message": message}


def check_tools(tools: list[Any], service_name: str | None) -> Iterator[Violation]:
    if not 1 <= len(tools) <= MAX_TOOLS:
        yield Violation("tools", f"tools/list gives {len(tools)} tools.")
    names: Counter[str] = Counter()
    for number, entry in enumerate(tools, 1):
        tool = entry if isinstance(entry, dict) else {}
        name, description = tool.get("name"), tool.get("description")
        label = f"Tool {quoted(name)}" if isinstance(name, str) and name else f"Tool {number}"
        # A blank name is there all the same, and it is the name rule that it breaks.
        required = {k: v for k, v in REQUIRED.items() if k != "name" or not isinstance(name, str)}
        problems = [("required", gap) for gap in _gaps(tool, required)]
        if isinstance(name, str):
            names[name] += 1
            problems += [("name", fault) for fault in _name_faults(name)]
        if isinstance(description, str) and description.strip():
            faults = _description_faults(description, service_name)
            problems += [("description", fault) for fault in faults]
        if isinstance(tool.get("annotations"), dict):
            problems += [("annotations", gap) for gap in _gaps(tool["annotations"], ANNOTATIONS)]
        yield from (Violation(rule, f"{label} {problem}.") for rule, problem in problems)
    for name, count in names.items():
        if count > 1:
            yield Violation("name", f"{count} tools are named {quoted(name)}.")


def check_speed(seconds: list[float]) -> Iterator[Violation]:
    # Of fewer than 100 replies, the 99th percentile is the slowest.
    if seconds and max(seconds) > P99_SECONDS:
        yield Violation("speed", f"A reply took {max(seconds):.1f} s.")
    elif seconds and mean(seconds) > MEAN_SECONDS:
        problem = f"{len(seconds)} replies took {mean(seconds) * 1000:.0f} ms on average."
        yield Violation("speed", problem, "warning")


def _gaps(fields: Json, wanted: dict[str, Any]) -> Iterator[str]:
    missing = [name for name in wanted if _is_blank(fields.get(name))]
    if missing:
        yield f"has no {', '.join(missing)}"
    for name, kind in wanted.items():
        if name not in missing and not isinstance(fields[name], kind):
            yield f"has {quoted(fields[name])} for {name}, which must be {_TYPE_WORDS[kind]}"


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def _name_faults(name: str) -> Iterator[str]:
    if not 1 <= len(name) <= MAX_NAME:
        yield f"has a name of {len(name):,} characters"
    if stray := re.search(f"[^{NAME_CHARACTERS}]", name):
        yield f"has {quoted(stray[0])} in its name"
    if FORBIDDEN_WORD in name.lower():
        yield f"has '{FORBIDDEN_WORD}' in its name"


def _description_faults(description: str, service_name: str | None) -> Iterator[str]:
    if len(description) > MAX_DESCRIPTION:
        yield f"has a description of {len(description):,} characters"
    if service_name and service_name not in description:
        yield f"has a description without {quoted(service_name)}"
