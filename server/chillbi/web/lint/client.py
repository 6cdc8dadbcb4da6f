"""A small Streamable HTTP client that is lenient enough to read a broken server's replies."""

import http.client
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import SplitResult, quote, urljoin, urlsplit

from chillbi import __version__, jsontext
from chillbi.errors import Refusal, quoted
from chillbi.jsontext import Json

TIMEOUT_SECONDS = 15
MAX_REPLY_BYTES = 8 * 1024 * 1024
MAX_REDIRECTS = 3
_HEADERS = {
    "content-type": "application/json",
    "accept": "application/json, text/event-stream",
    "user-agent": f"chillbi-lint/{__version__}",
}


class HttpAnswer(NamedTuple):
    status: int
    reply: Json  # the JSON object that came back, if any
    remark: str = ""  # describes the body, if it was no JSON object

    @property
    def result(self) -> Json | None:
        result = self.reply.get("result")
        return result if self.status == 200 and isinstance(result, dict) else None

    def describe(self) -> str:
        error = self.reply.get("error")
        said = error.get("message") if isinstance(error, dict) else error
        detail = f"the error {quoted(said, 200)}" if error else self.remark or "no JSON-RPC result"
        return f"HTTP {self.status} with {detail}" if self.status else detail


class LintClient:
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self._url = _split(url)
        self._given = {name.lower(): value for name, value in headers.items()}
        self.headers: dict[str, str] = {}  # the session id and protocol version, once agreed
        self.seconds: list[float] = []  # of each reply, without the time to connect
        secure = self._url.scheme == "https"
        kind = http.client.HTTPSConnection if secure else http.client.HTTPConnection
        port = self._url.port or kind.default_port
        self._connection = kind(self._url.hostname or "", port, timeout=TIMEOUT_SECONDS)

    def send(self, method: str, params: Json | None = None) -> HttpAnswer:
        """Send one message, and raise TimeoutError if no whole reply comes in time."""
        message: Json = {"jsonrpc": "2.0", "method": method, "params": params or {}}
        if not method.startswith("notifications/"):
            message["id"] = len(self.seconds) + 1
        return self._exchange("POST", message)

    def close(self) -> None:
        if "mcp-session-id" in self.headers:
            with suppress(TimeoutError, Refusal):
                self._exchange("DELETE", {})
        self.headers = {}
        self._connection.close()

    def _exchange(self, verb: str, message: Json, redirects: int = MAX_REDIRECTS) -> HttpAnswer:
        reused = self._connection.sock is not None
        line = self._connection.sock or self._connect()
        # A socket's timeout is for each read, which a stream of keep-alives never reaches.
        limit = threading.Timer(TIMEOUT_SECONDS, _cut, [line])
        limit.daemon = True
        started = time.perf_counter()
        limit.start()
        try:
            response = self._request(verb, message)
            answer = _read(response, message.get("id"))
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            _check_time(started)
            if reused:  # the server may have closed it while it lay idle
                return self._exchange(verb, message, redirects)
            return HttpAnswer(0, {}, f"no HTTP reply: {quoted(error, 120)}")
        finally:
            limit.cancel()
        if not response.isclosed():  # a stream may stay open after its reply
            response.close()
            self._connection.close()
        elapsed = _check_time(started)
        if response.status in (307, 308) and redirects and self._follow(response):
            return self._exchange(verb, message, redirects - 1)
        if session := response.getheader("mcp-session-id"):
            self.headers["mcp-session-id"] = session
        if "id" in message:
            self.seconds.append(elapsed)
        return answer

    def _connect(self) -> socket.socket:
        try:
            self._connection.connect()
        except (OSError, UnicodeError) as error:
            place = f"{self._connection.host}, port {self._connection.port}"
            secured = isinstance(error, ssl.SSLError)
            hint = "Check https:// and the certificate." if secured else "Is the server running?"
            raise Refusal(f"Cannot reach {place}: {error}. {hint}") from None
        assert self._connection.sock is not None
        return self._connection.sock

    def _request(self, verb: str, message: Json) -> http.client.HTTPResponse:
        target = (self._url.path or "/") + (f"?{self._url.query}" if self._url.query else "")
        headers = _HEADERS | self.headers | self._given
        body = jsontext.encode(message) if message else None
        self._connection.request(verb, quote(target, safe="%/?&=:@+,;!$'()*"), body, headers)
        return self._connection.getresponse()

    def _follow(self, response: http.client.HTTPResponse) -> bool:
        """Follow a redirect, but only on the same server, since the headers may hold a secret."""
        with suppress(ValueError):
            url = urlsplit(urljoin(self._url.geturl(), response.getheader("location", "")))
            if url[:2] == self._url[:2]:
                self._url = url
                return True
        return False


def _split(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.username is not None:
            raise Refusal("Pass credentials with --header 'Authorization: ...', not in the URL.")
        host = parts.hostname or ""
        named = host and host.isprintable() and " " not in host
        if parts.scheme in ("http", "https") and named and parts.port != 0:
            return parts
    raise Refusal(f"{quoted(url)} is not a URL, such as http://127.0.0.1:8000/mcp.")


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)


def _check_time(started: float) -> float:
    if (elapsed := time.perf_counter() - started) >= TIMEOUT_SECONDS * 0.99:
        raise TimeoutError
    return elapsed


def _read(response: http.client.HTTPResponse, request_id: int | None) -> HttpAnswer:
    kind = response.getheader("content-type", "").partition(";")[0].strip().lower()
    if kind == "text/event-stream" and request_id is not None:
        for data in _events(response):
            reply = _object(data)
            if reply.get("id") == request_id and "method" not in reply:
                return HttpAnswer(response.status, reply)
        return HttpAnswer(response.status, {}, "an event stream that holds no reply")
    body = response.read(MAX_REPLY_BYTES + 1)
    if len(body) > MAX_REPLY_BYTES:
        return HttpAnswer(response.status, {}, "a body of over 8 MiB")
    if location := response.getheader("location"):
        return HttpAnswer(response.status, {}, f"a redirect to {quoted(location, 200)}")
    reply = _object(body)
    return HttpAnswer(
        response.status, reply, "" if reply or not body else f"a body of {quoted(kind)}"
    )


def _events(response: http.client.HTTPResponse) -> Iterator[bytes]:
    data: list[bytes] = []
    room = MAX_REPLY_BYTES
    while room and (line := response.readline(room)):
        room -= len(line)
        if line.startswith(b"data:"):
            data.append(line[5:])
        elif not line.strip():
            yield b"".join(data)
            data = []


def _object(data: bytes) -> Json:
    value: Any = None
    with suppress(ValueError):
        value = jsontext.decode(data)
    return value if isinstance(value, dict) else {}
