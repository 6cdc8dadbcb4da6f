"""Talks to Sway over its IPC socket."""

import json
import socket
import struct
from collections.abc import Iterator
from typing import Any

from chillbi.jsontext import Json

_HEADER, _MAGIC = struct.Struct("=6sII"), b"i3-ipc"
_RUN_COMMAND, _SUBSCRIBE, _GET_TREE = 0, 2, 4


class SwayClient:
    def __init__(self, path: str, timeout: float) -> None:
        self._path, self._timeout = path, timeout

    def nodes(self) -> list[Json]:
        """Return every output, workspace, container and window, or none if Sway is silent."""
        tree = self._ask(_GET_TREE)
        return list(_walk(tree)) if tree else []

    def run(self, command: str) -> bool:
        """Run a Sway command, and return whether it succeeded."""
        results = self._ask(_RUN_COMMAND, command)
        return bool(results) and all(result.get("success") for result in results)

    def subscribe(self, *events: str) -> socket.socket:
        """Return a socket from which `read_message` reads these events, or raise OSError."""
        return self._send(_SUBSCRIBE, json.dumps(events))

    def _ask(self, kind: int, payload: str = "") -> Any:
        try:
            with self._send(kind, payload) as connection:
                return read_message(connection)
        except (OSError, ValueError):
            return None

    def _send(self, kind: int, payload: str) -> socket.socket:
        data = payload.encode()
        connection = socket.socket(getattr(socket, "AF_UNIX"))  # noqa: B009 (not on Windows)
        try:
            connection.settimeout(self._timeout)
            connection.connect(self._path)
            connection.sendall(_HEADER.pack(_MAGIC, len(data), kind) + data)
        except OSError:
            connection.close()
            raise
        return connection


def read_message(connection: socket.socket) -> Any:
    """Return the next reply or event. Raise OSError or ValueError if it cannot be read."""
    _, length, _ = _HEADER.unpack(_read_exactly(connection, _HEADER.size))
    # A window's title need not be UTF-8, and may hold control characters.
    return json.loads(_read_exactly(connection, length).decode(errors="replace"), strict=False)


def _read_exactly(connection: socket.socket, count: int) -> bytes:
    data = bytearray()
    while len(data) < count:
        if not (more := connection.recv(count - len(data))):
            raise OSError("Sway closed the connection.")
        data += more
    return bytes(data)


def _walk(node: Json) -> Iterator[Json]:
    yield node
    for child in (*node.get("nodes", ()), *node.get("floating_nodes", ())):
        yield from _walk(child)
