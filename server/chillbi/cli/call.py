"""`chillbi call TOOL [name=value ...]`."""

from difflib import get_close_matches

from chillbi import jsontext
from chillbi.console.arguments import new_parser
from chillbi.core.context import Context
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.mcp.registry import Tool
from chillbi.system.home import find_home
from chillbi.toolsets import TOOLSETS, build_service


def main(argv: list[str]) -> int:
    parser = new_parser("call", epilog="A list is JSON, or names with commas: option_ids=a,b")
    parser.add_argument("tool")
    parser.add_argument("arguments", nargs="*", metavar="name=value")
    parser.add_argument("--json", action="store_true", help="print the result's object")
    options = parser.parse_intermixed_args(argv)
    for pair in options.arguments:
        if "=" not in pair:
            parser.error(f"write an argument as name=value, not {quoted(pair)}")
    tool = _find(options.tool)
    result = tool.run(Context(find_home()), dict(_argument(tool, p) for p in options.arguments))
    as_json = options.json or result.text is None
    print(jsontext.encode(result.data, pretty=True).decode() if as_json else result.text)
    return int(result.is_error)


def run_tool(name: str, **arguments: object) -> Json:
    """Run a tool for a command that wraps it. Return its result, or raise its refusal."""
    result = _find(name).run(Context(find_home()), arguments)
    if result.is_error:
        raise Refusal(f"{result.data['reason']} {result.data.get('next_step', '')}".strip())
    return result.data


def _find(name: str) -> Tool:
    names: list[str] = []
    for toolset in TOOLSETS:  # one at a time, so that a pet tool loads no optional toolset
        tools = build_service([toolset], None).tools
        if name in tools:
            return tools[name]
        names += [tool.name for tool in tools.values() if tool.listed]
    near = get_close_matches(name, names)
    way = f"Did you mean {' or '.join(near)}?" if near else f"The tools: {', '.join(names)}."
    raise Refusal(f"Unknown tool {quoted(name)}. {way}")


def _argument(tool: Tool, pair: str) -> tuple[str, object]:
    name, _, value = pair.partition("=")
    is_list = tool.input_schema["properties"].get(name, {}).get("type") == "array"
    if is_list and not value.lstrip().startswith("["):
        return name, [item.strip() for item in value.split(",") if item.strip()]
    return name, value
