"""`make docs`: write docs/tools.md and the server's stored tool list from the registry.

A test keeps them in step.
"""

import json
from pathlib import Path

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.mcp.registry import Tool
from chillbi.toolsets import DEFAULT_TOOLSETS, TOOLSETS, build_service

PAGE = Path(__file__).parents[2] / "docs" / "tools.md"
# A test calls every tool, and records its result's keys here.
PROMISES = Path(__file__).parents[1] / "tests" / "fixtures" / "promises.json"
HEAD = """\
# Tools

<!-- Written by `make docs` from the tool registry. Change the tool, not this page. -->

Call a tool over MCP, or from a shell with `chillbi call TOOL name=value`. The default tools are
also [hub actions](hub.md#to-the-hub). Their `tools/list`, which an agent keeps in its context,
has {count} tools in {size:,} bytes. The Claude Code plugin adds one, `run_doctor`.

A result is an object in `structuredContent`. A refusal has `isError: true` and
`{{"ok": false, "reason": ...}}`. The result keys are those of a sample call: some tools add others,
such as `notice`. `[]` marks a list, `*` stands for any id or name, and parentheses hold nested
keys. Later releases may add keys, and remove none.
"""
LIMITS = {"maxLength": "characters", "maxItems": "items"}


def render() -> str:
    default = build_service(DEFAULT_TOOLSETS, None).definitions()
    parts = [HEAD.format(count=len(default), size=len(jsontext.encode(default)))]
    for name in TOOLSETS:
        tools = [tool for tool in build_service([name], None).tools.values() if tool.listed]
        when = "on by default" if name in DEFAULT_TOOLSETS else f"`--toolsets {name}`"
        parts.append(f"## Toolset `{name}`\n\n{len(tools)} tools; {when}.\n")
        parts += map(_tool, tools)
    return "\n".join(parts)


def _tool(tool: Tool) -> str:
    schema = tool.input_schema
    lines = [f"### `{tool.name}`", "", tool.description]
    if schema["properties"]:
        lines += ["", "| argument | type | meaning |", "|---|---|---|"]
    for name, part in schema["properties"].items():
        kind = _kind(part) + _default(part, name in schema.get("required", ()))
        cells = (f"`{name}`", kind, part.get("description", ""))
        lines.append(f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |")
    paths = json.loads(PROMISES.read_bytes())[tool.name]["result"]
    return "\n".join([*lines, "", f"Result: {_keys([path.split('.') for path in paths])}."]) + "\n"


def _keys(paths: list[list[str]]) -> str:
    """Such as: `a`, `b[]` (`c`, `d`)."""
    groups: dict[str, list[list[str]]] = {}
    for first, *rest in paths:
        groups.setdefault(first, []).extend([rest] if rest else [])
    return ", ".join(
        f"`{name}` ({_keys(inner)})" if inner else f"`{name}`"
        for name, inner in groups.items()
        if f"{name}[]" not in groups
    )


def _kind(part: Json) -> str:
    if "anyOf" in part:
        return " or ".join(map(_kind, part["anyOf"]))
    if "enum" in part:
        return ", ".join(f"`{choice}`" for choice in part["enum"])
    kind = f"list of {_kind(part['items'])}" if "items" in part else str(part["type"])
    if "properties" in part:
        kind = f"{{{', '.join(part['properties'])}}}"
    if "minimum" in part and "maximum" in part:
        kind += f", {part['minimum']:,} to {part['maximum']:,}"
    return kind + "".join(f", up to {part[k]:,} {unit}" for k, unit in LIMITS.items() if k in part)


def _default(part: Json, required: bool) -> str:
    if "default" in part:
        return f"; default `{json.dumps(part['default'], ensure_ascii=False)}`"
    return "" if required else "; optional"


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
