"""The decorator that turns a typed function into a tool with a name, a schema and hints."""

import inspect
import logging
import threading
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, get_type_hints

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.mcp.arguments import check_fields, object_schema, schema_of
from chillbi.mcp.prompts import Prompt

log = logging.getLogger(__name__)


Progress = Callable[[float, float, str], None]


class Result(NamedTuple):
    """A tool's result. A tool that needs no text of its own can return just the object."""

    data: Json
    text: str | None = None
    is_error: bool = False
    is_unexpected: bool = False  # the tool raised something other than a Refusal

    def to_mcp(self) -> Json:
        text = jsontext.encode(self.data).decode() if self.text is None else self.text
        content = [{"type": "text", "text": text}]
        return {"content": content, "structuredContent": self.data, "isError": self.is_error}


class Call:
    """The cancellation flag and the progress callback of a tool call that waits."""

    def __init__(self) -> None:
        self.cancelled = threading.Event()
        self.progress: Progress = lambda done, total, message: None


class Later(NamedTuple):
    """A tool's result that takes time. The transport runs `finish` on a thread of its own."""

    finish: Callable[[Call], Json | Result]

    def wait(self, call: Call) -> Result:
        try:
            return _as_result(self.finish(call))
        except Exception as error:
            return _failure(error)


ToolFunction = TypeVar("ToolFunction", bound=Callable[..., Json | Result | Later])


class Tool:
    def __init__(
        self,
        function: Callable[..., Json | Result | Later],
        annotations: Json,
        listed: bool,
        urgent: bool = False,
    ) -> None:
        self.function = function
        self.name = function.__name__
        self.description = " ".join((function.__doc__ or "").split())
        self.annotations = annotations
        self.listed = listed
        self.urgent = urgent
        self._parameters = inspect.signature(function).parameters
        self._takes_anything = any(p.kind is p.VAR_KEYWORD for p in self._parameters.values())

    @cached_property
    def input_schema(self) -> Json:
        if self._takes_anything:
            return object_schema({}, [])
        defaults = {n: p.default for n, p in self._parameters.items() if p.default is not p.empty}
        hints = get_type_hints(self.function, include_extras=True)
        properties = {n: schema_of(hint) for n, hint in hints.items() if n not in ("ctx", "return")}
        for name, default in defaults.items():
            if default is not None:
                properties[name]["default"] = default
        return object_schema(properties, [name for name in properties if name not in defaults])

    def definition(self) -> Json:
        return {
            "name": self.name,
            "title": self.annotations["title"],
            "description": self.description,
            "inputSchema": self.input_schema,
            "annotations": self.annotations,
        }

    def start(self, context: object, arguments: Json) -> Result | Later:
        """Check the arguments and run the tool. It never raises: a failure is a result."""
        try:
            raw = self._takes_anything
            checked = dict(arguments) if raw else check_fields(arguments, self.input_schema)
            if "ctx" in self._parameters:
                checked["ctx"] = context
            outcome = self.function(**checked)
        except Exception as error:
            return _failure(error)
        return outcome if isinstance(outcome, Later) else _as_result(outcome)

    def run(self, context: object, arguments: Json, call: Call | None = None) -> Result:
        """Run the tool, and wait on this thread if its result takes time."""
        outcome = self.start(context, arguments)
        return outcome.wait(call or Call()) if isinstance(outcome, Later) else outcome


class Toolset:
    """A module's tools, and what a model should know before using them."""

    def __init__(self, instructions: str = "") -> None:
        self.instructions = instructions
        self.tools: dict[str, Tool] = {}
        self.prompts: dict[str, Prompt] = {}

    def tool(
        self,
        title: str,
        *,
        read_only: bool = False,
        destructive: bool = False,
        idempotent: bool = False,
        open_world: bool = False,
        listed: bool = True,
        urgent: bool = False,
    ) -> Callable[[ToolFunction], ToolFunction]:
        """Register a function. Its docstring is the description; a `ctx` parameter is filled in.

        An unlisted tool is for hooks and the window: it can be called, but no model sees it.
        An urgent one is brief, and starts ahead of the requests that wait before it.
        A function with `**arguments` gets them unchecked.
        """
        annotations = {
            "title": title,
            "readOnlyHint": read_only,
            "destructiveHint": destructive,
            "idempotentHint": idempotent or read_only,
            "openWorldHint": open_world,
        }

        def register(function: ToolFunction) -> ToolFunction:
            add_tool(self.tools, Tool(function, annotations, listed, urgent))
            return function

        return register


def add_tool(tools: dict[str, Tool], tool: Tool) -> None:
    if tools.setdefault(tool.name, tool) is not tool:
        raise ValueError(f"Two tools are named {tool.name}.")


def _as_result(outcome: Any) -> Result:
    return outcome if isinstance(outcome, Result) else Result(outcome)


def _failure(error: Exception) -> Result:
    if isinstance(error, Refusal):
        return Result({"ok": False, "reason": error.reason, **error.details}, is_error=True)
    if isinstance(error, OSError):
        reason = f"{error}. Check the path, its permissions and the free space, then try again."
    else:
        log.exception("A tool failed.")
        reason = f"Chillbi hit a bug ({type(error).__name__}); its log on stderr has the details."
    return Result({"ok": False, "reason": reason}, is_error=True, is_unexpected=True)
