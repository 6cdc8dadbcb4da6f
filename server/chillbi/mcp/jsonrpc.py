"""JSON-RPC 2.0: the shapes of requests, answers and errors."""

from typing import Any, NamedTuple

from chillbi.jsontext import Json

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603

RequestId = str | int | float


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: Json | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data

    def reply(self, request_id: RequestId | None = None) -> Json:
        error = {"code": self.code, "message": str(self)}
        detail = {"data": self.data} if self.data else {}
        return {"jsonrpc": "2.0", "id": request_id, "error": error | detail}


class Request(NamedTuple):
    id: RequestId | None  # None for a notification
    method: str
    params: Any


def as_id(value: object) -> RequestId | None:
    return value if isinstance(value, RequestId) and not isinstance(value, bool) else None


def id_of(message: object) -> RequestId | None:
    return as_id(message.get("id")) if isinstance(message, dict) else None


def read_request(message: object) -> Request | None:
    """Return the request or notification in a message, or None if it is a stray response."""
    if not isinstance(message, dict):
        raise RpcError(INVALID_REQUEST, "A request must be a JSON object.")
    if "method" not in message and ("result" in message or "error" in message):
        return None
    if message.get("jsonrpc") != "2.0":
        raise RpcError(INVALID_REQUEST, 'A request needs "jsonrpc": "2.0".')
    if not isinstance(message.get("method"), str):
        raise RpcError(INVALID_REQUEST, 'A request needs a "method", as a string.')
    if "id" in message and id_of(message) is None:
        raise RpcError(INVALID_REQUEST, 'A request\'s "id" must be a string or a number.')
    return Request(id_of(message), message["method"], message.get("params"))


def success(request_id: RequestId, result: Json) -> Json:
    return {"jsonrpc": "2.0", "id": request_id, "result": result}


def notification(method: str, params: Json) -> Json:
    return {"jsonrpc": "2.0", "method": method, "params": params}
