"""MCP prompts: requests that a user picks from a client's menu, and the model then gets."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json
from chillbi.mcp.jsonrpc import INTERNAL_ERROR, INVALID_PARAMS, RpcError


class Prompt(NamedTuple):
    title: str
    description: str
    arguments: Mapping[str, str]  # each one's description. All are optional.
    write: Callable[[Any, Mapping[str, str]], str]  # makes the text from the context and arguments


def list_prompts(prompts: Mapping[str, Prompt]) -> Json:
    listed = [
        {
            "name": name,
            "title": prompt.title,
            "description": prompt.description,
            "arguments": [
                {"name": argument, "description": about, "required": False}
                for argument, about in prompt.arguments.items()
            ],
        }
        for name, prompt in prompts.items()
    ]
    return {"prompts": listed}


def get_prompt(prompts: Mapping[str, Prompt], context: object, name: object, given: Json) -> Json:
    if not isinstance(name, str) or name not in prompts:
        raise RpcError(INVALID_PARAMS, f"Unknown prompt {quoted(name)}: see prompts/list.")
    prompt = prompts[name]
    if not all(key in prompt.arguments and isinstance(given[key], str) for key in given):
        raise RpcError(INVALID_PARAMS, f"{name} takes {', '.join(prompt.arguments)}, as strings.")
    try:
        content = {"type": "text", "text": prompt.write(context, given)}
    except (Refusal, OSError) as error:
        raise RpcError(INTERNAL_ERROR, str(error)) from None
    return {"description": prompt.description, "messages": [{"role": "user", "content": content}]}
