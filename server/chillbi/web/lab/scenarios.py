"""The scenarios. Each adds one fault to the real server's answers, which breaks one rule."""

from collections.abc import Callable
from typing import Any, NamedTuple

from chillbi.jsontext import Json
from chillbi.mcp.jsonrpc import INTERNAL_ERROR, METHOD_NOT_FOUND, RpcError

Rewrite = Callable[[Json], Json]  # of a result; it may raise an RpcError instead


class Scenario(NamedTuple):
    rule: str | None  # the one that `chillbi lint` names
    english: str
    korean: str
    rewrite: Rewrite | None = None
    status: int | None = None  # sent before any JSON-RPC
    delay: float = 0
    marks: tuple[str, ...] = ()  # where in the reply the fault is, as JSON pointers


_LIST = "/result/tools"
_NAME, _DESCRIPTION = f"{_LIST}/0/name", f"{_LIST}/0/description"


def _old_server(result: Json) -> Json:
    if "supportedVersions" in result:  # or a newer client would get round the handshake
        raise RpcError(METHOD_NOT_FOUND, "Unknown method 'server/discover'.")
    return result | {"protocolVersion": "2024-11-05"} if "protocolVersion" in result else result


def _tools(change: Callable[[list[Json]], Any]) -> Rewrite:
    return lambda result: (
        result | {"tools": change(result["tools"])} if "tools" in result else result
    )


def _first_tool(field: str, change: Callable[[Any], Any]) -> Rewrite:
    return _tools(lambda tools: [tools[0] | {field: change(tools[0][field])}, *tools[1:]])


def _missing(field: str) -> Rewrite:
    return _tools(lambda tools: [_without(tools[0], field), *tools[1:]])


def _without(fields: Json, name: str) -> Json:
    return {key: value for key, value in fields.items() if key != name}


def _fail(tools: list[Json]) -> None:
    raise RpcError(INTERNAL_ERROR, "The lab's tools-list-error scenario is on.")


def _twenty_one(tools: list[Json]) -> list[Json]:
    return [*tools, *(tools[0] | {"name": f"extra_tool_{n}"} for n in range(1, 21))][:21]


SCENARIOS = {
    "ok": Scenario(None, "The server's own answers, unchanged.", "서버의 응답을 그대로 보냅니다."),
    "auth-401": Scenario(
        "auth",
        "HTTP 401, before any JSON-RPC.",
        "JSON-RPC 처리 전에 HTTP 401을 반환합니다.",
        status=401,
    ),
    "auth-403": Scenario(
        "auth",
        "HTTP 403, before any JSON-RPC.",
        "JSON-RPC 처리 전에 HTTP 403을 반환합니다.",
        status=403,
    ),
    "unsupported-min-version": Scenario(
        "protocol",
        "initialize answers 2024-11-05, which is too old.",
        "initialize가 너무 오래된 버전인 2024-11-05로 응답합니다.",
        _old_server,
        marks=("/result/protocolVersion",),
    ),
    "tools-list-error": Scenario(
        "tools",
        "tools/list gives a JSON-RPC error.",
        "tools/list가 JSON-RPC 오류를 반환합니다.",
        _tools(_fail),
        marks=("/error",),
    ),
    "tools-list-null": Scenario(
        "tools",
        "tools/list gives null for its list.",
        "도구 목록 자리에 null이 들어 있습니다.",
        _tools(lambda tools: None),
        marks=(_LIST,),
    ),
    "tools-list-empty": Scenario(
        "tools",
        "tools/list gives an empty list.",
        "도구 목록이 비어 있습니다.",
        _tools(lambda tools: []),
        marks=(_LIST,),
    ),
    "too-many-tools": Scenario(
        "tools",
        "The list is padded or cut to 21 tools, one over the limit.",
        "도구 목록을 한도보다 하나 많은 21개로 맞춥니다.",
        _tools(_twenty_one),
        marks=(f"{_LIST}/20",),
    ),
    "delayed-response": Scenario(
        "speed",
        "Every request to /mcp but OPTIONS waits 5 seconds.",
        "OPTIONS를 제외한 모든 /mcp 요청에 5초 늦게 응답합니다.",
        delay=5,
    ),
    "duplicate-tool-name": Scenario(
        "name",
        "Two tools have the same name.",
        "이름이 같은 도구가 두 개 있습니다.",
        _tools(lambda tools: [tools[0], tools[1] | {"name": tools[0]["name"]}, *tools[2:]]),
        marks=(_NAME, f"{_LIST}/1/name"),
    ),
    "invalid-tool-name-char": Scenario(
        "name",
        "A name has a forbidden character.",
        "도구 이름에 쓸 수 없는 문자가 들어 있습니다.",
        _first_tool("name", lambda name: f"{name}!"),
        marks=(_NAME,),
    ),
    "invalid-tool-name-length": Scenario(
        "name",
        "A name is 129 characters long.",
        "도구 이름이 한도를 넘는 129자입니다.",
        _first_tool("name", lambda name: f"{name}_".ljust(129, "x")),
        marks=(_NAME,),
    ),
    "forbidden-kakao-name": Scenario(
        "name",
        "A name contains “kakao”.",
        "도구 이름에 금지어 “kakao”가 들어 있습니다.",
        _first_tool("name", lambda name: f"kakao_{name}"),
        marks=(_NAME,),
    ),
    "missing-name": Scenario(
        "required",
        "A tool has no name.",
        "name이 없는 도구가 있습니다.",
        _missing("name"),
        marks=(_NAME,),
    ),
    "missing-description": Scenario(
        "required",
        "A tool has no description.",
        "description이 없는 도구가 있습니다.",
        _missing("description"),
        marks=(_DESCRIPTION,),
    ),
    "missing-input-schema": Scenario(
        "required",
        "A tool has no inputSchema.",
        "inputSchema가 없는 도구가 있습니다.",
        _missing("inputSchema"),
        marks=(f"{_LIST}/0/inputSchema",),
    ),
    "missing-annotations": Scenario(
        "required",
        "A tool has no annotations.",
        "annotations가 없는 도구가 있습니다.",
        _missing("annotations"),
        marks=(f"{_LIST}/0/annotations",),
    ),
    "long-description": Scenario(
        "description",
        "A description is 1,051 characters long.",
        "도구 설명이 한도를 넘는 1,051자입니다.",
        _first_tool("description", lambda text: (text + " It goes on." * 100)[:1050] + "."),
        marks=(_DESCRIPTION,),
    ),
    "missing-service-name-in-description": Scenario(
        "description",
        "A description is replaced by one that names no service.",
        "도구 설명 하나를 서비스 이름이 없는 문장으로 바꿉니다.",
        _first_tool("description", lambda text: "A tool that does not say whose it is."),
        marks=(_DESCRIPTION,),
    ),
    "incomplete-annotations": Scenario(
        "annotations",
        "A tool's annotations lack openWorldHint.",
        "annotations에 필수 힌트인 openWorldHint가 빠져 있습니다.",
        _first_tool("annotations", lambda hints: _without(hints, "openWorldHint")),
        marks=(f"{_LIST}/0/annotations/openWorldHint",),
    ),
}
