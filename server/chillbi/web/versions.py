"""The headers that each protocol version requires, and the HTTP status of its replies."""

import base64
import re
from contextlib import suppress
from typing import Any

from starlette.datastructures import Headers

from chillbi.errors import quoted
from chillbi.jsontext import Json
from chillbi.mcp.jsonrpc import INVALID_REQUEST, METHOD_NOT_FOUND, RpcError
from chillbi.mcp.protocol import (
    BATCH_VERSION,
    META_VERSION,
    STATELESS_VERSIONS,
    VERSIONS,
    Reply,
    check_stateless,
    unsupported_version,
)

HEADER_MISMATCH = -32020
VERSION_HEADER = "MCP-Protocol-Version"

_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}


def declared_version(headers: Headers) -> str:
    """Return the version in which to refuse a request whose body could not be read."""
    version = headers.get(VERSION_HEADER, BATCH_VERSION)
    return version if version in VERSIONS else VERSIONS[0]


def read_version(message: Any, headers: Headers) -> str:
    """Return the caller's version, or raise an RpcError, which is answered with a 400."""
    # Clients from before the header existed speak 2025-03-26.
    version = headers.get(VERSION_HEADER, BATCH_VERSION)
    request = _fields(message)
    params = _fields(request.get("params"))
    meta = _fields(params.get("_meta"))
    method = request.get("method")
    stateless = META_VERSION in meta or version in STATELESS_VERSIONS or method == "server/discover"
    if stateless and "id" in request and isinstance(method, str):
        if isinstance(meta.get(META_VERSION), str):
            _check_mirror(headers, VERSION_HEADER, meta[META_VERSION])
        check_stateless(meta)
        _check_mirror(headers, "Mcp-Method", method)
        if method in _NAMED_BY and _NAMED_BY[method] in params:
            _check_mirror(headers, "Mcp-Name", params[_NAMED_BY[method]])
        return STATELESS_VERSIONS[0]
    if version not in VERSIONS:
        raise unsupported_version(version)
    return version


def status_of(reply: Reply, version: str) -> int:
    code = _fields(_fields(reply).get("error")).get("code")
    # To a client with a handshake, 404 would mean that its session has ended.
    if code == METHOD_NOT_FOUND and version in STATELESS_VERSIONS:
        return 404
    return 400 if code == INVALID_REQUEST else 200


def _fields(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _check_mirror(headers: Headers, name: str, expected: object) -> None:
    """Require that a header equals its field in the body, since a proxy may act on the header."""
    if name not in headers:
        raise RpcError(HEADER_MISMATCH, f"The header {name}: {quoted(expected)} is missing.")
    sent = ", ".join(headers.getlist(name)).strip(" \t")
    if not sent.isascii() or (_decoded(sent) if name == "Mcp-Name" else sent) != expected:
        reason = f"The header {name} is {quoted(sent)}, but the body says {quoted(expected)}."
        raise RpcError(HEADER_MISMATCH, reason)


def _decoded(value: str) -> str:
    if match := re.fullmatch(r"=\?base64\?(.*)\?=", value):
        with suppress(ValueError):
            return base64.b64decode(match[1], validate=True).decode()
    return value
