"""The MCP features that a service does not have, answered with empty lists.

Registries and the conformance suite ask an HTTP server for them, and count "unknown method" as a
failure. Over stdio they stay undeclared, which saves an agent the requests.
"""

from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.mcp.jsonrpc import INVALID_PARAMS, RpcError
from chillbi.mcp.protocol import CACHING, Extras

_RESOURCE_NOT_FOUND = -32002  # until 2026-07-28
_LISTS = {
    "prompts/list": "prompts",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
}


def _capabilities(stateless: bool) -> Json:
    logging: Json = {} if stateless else {"logging": {}}
    return {"prompts": {}, "resources": {}, "completions": {}, **logging}


def _answer(method: str, params: Json, stateless: bool) -> Json | None:
    if method in _LISTS:
        return {_LISTS[method]: [], **(CACHING if stateless else {})}
    if method == "completion/complete":
        return {"completion": {"values": []}}
    if method == "logging/setLevel" and not stateless:
        return {}
    if method == "prompts/get":
        raise RpcError(INVALID_PARAMS, f"Unknown prompt {quoted(params.get('name'))}.")
    if method == "resources/read":
        uri = params.get("uri")
        code = INVALID_PARAMS if stateless else _RESOURCE_NOT_FOUND
        data = {"uri": uri} if isinstance(uri, str) else None
        raise RpcError(code, f"Unknown resource {quoted(uri)}.", data)
    return None


EMPTY_FEATURES = Extras(_capabilities, _answer)
