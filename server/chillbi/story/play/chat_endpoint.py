"""One chat completion from an OpenAI-compatible endpoint. There is no default address."""

import base64
import http.client
import ipaddress
import os
import re
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.jsontext import Json

DEFAULT_TIMEOUT = 300
MAX_ANSWER_BYTES = 4 * 1024 * 1024

_POLL_SECONDS = 0.1
_PROGRESS_SECONDS = 5
_ROUTE = "/chat/completions"
_THINKING = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.S)
# OpenAI and others answer 429 for this too, though waiting does not help.
_NO_QUOTA = re.compile(rb"insufficient[_ ](?:quota|balance|credit)|exceeded_current_quota", re.I)
_NO_QUOTA_HINT = "The account's quota or credit is used up: check its plan and billing."
_HINTS = {
    401: "Check CHILLBI_MODEL_KEY.",
    402: _NO_QUOTA_HINT,
    403: "Check CHILLBI_MODEL_KEY.",
    404: "Check CHILLBI_MODEL_URL, which usually ends in /v1, and CHILLBI_MODEL.",
    429: "That is a rate limit: wait, then send the turn again.",
}


class Completion(NamedTuple):
    text: str
    cut_short: bool


class _Answer(NamedTuple):
    status: int
    retry_after: str | None
    body: bytes


def _proxy_for(host: str) -> SplitResult | None:
    """Return the proxy that HTTPS_PROXY or the system names. This machine never needs one."""
    is_local = host == "localhost"
    with suppress(ValueError):
        is_local = ipaddress.ip_address(host).is_loopback
    if is_local or not (address := getproxies().get("https")) or proxy_bypass(host):
        return None
    with suppress(ValueError):
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        is_host = re.fullmatch(r"[!-~]+", proxy.hostname or "")
        if proxy.scheme == "http" and is_host and proxy.port != 0:  # a bad port raises ValueError
            return proxy
    raise Refusal("HTTPS_PROXY must look like http://HOST:PORT.")


def _tunnel(proxy: SplitResult, direct: http.client.HTTPConnection) -> http.client.HTTPConnection:
    """Return a connection to the same host through the proxy, which cannot read the key."""
    headers = {}
    if proxy.username:
        login = f"{unquote(proxy.username)}:{unquote(proxy.password or '')}"
        headers["Proxy-Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
    connection = http.client.HTTPSConnection(
        proxy.hostname or "", proxy.port or 80, timeout=direct.timeout
    )
    connection.set_tunnel(direct.host, direct.port, headers)
    return connection


class ChatEndpoint:
    """The model that the environment names. Its key is removed from errors and replies."""

    def __init__(self) -> None:
        url, self._model, self._key, timeout = (
            os.environ.get(f"CHILLBI_MODEL{name}", "").strip()
            for name in ("_URL", "", "_KEY", "_TIMEOUT")
        )
        if not url:
            raise Refusal(
                "Pass `reply`, written from get_tester_context(role='narrator'), or set "
                "CHILLBI_MODEL_URL and CHILLBI_MODEL to an OpenAI-compatible endpoint."
            )
        if not re.fullmatch(r"[!-~]*", self._key):
            raise Refusal("CHILLBI_MODEL_KEY holds a space or a character that is not ASCII.")
        if timeout and not (re.fullmatch(r"\d{1,5}(\.\d+)?", timeout) and float(timeout)):
            raise Refusal("CHILLBI_MODEL_TIMEOUT must be a number of seconds above 0.")
        self._timeout = float(timeout or DEFAULT_TIMEOUT)
        try:
            parts = urlsplit(url)
            kind = {"http": http.client.HTTPConnection, "https": http.client.HTTPSConnection}
            if not parts.hostname or not re.fullmatch(r"[!-~]+", url):
                raise ValueError
            self._place = parts.netloc.rpartition("@")[2]
            self._connection = kind[parts.scheme](self._place, timeout=self._timeout + 1)
        except (ValueError, KeyError, http.client.InvalidURL):
            raise Refusal("CHILLBI_MODEL_URL must look like http://HOST:PORT/v1.") from None
        self._through = ""
        if parts.scheme == "https" and (proxy := _proxy_for(parts.hostname)):
            self._connection = _tunnel(proxy, self._connection)
            self._through = f" through the proxy at {proxy.hostname}"
        base = parts.path.rstrip("/").removesuffix(_ROUTE) or "/v1"
        self._route = base + _ROUTE + (f"?{parts.query}" if parts.query else "")
        self._socket: socket.socket | None = None
        self._abandoned = threading.Event()

    def complete(
        self,
        messages: list[Json],
        cancelled: threading.Event,
        progress: Callable[[float, float, str], None],
    ) -> Completion:
        request = {"messages": messages} | ({"model": self._model} if self._model else {})
        answer: Future[_Answer] = Future()
        threading.Thread(target=self._post, args=(request, answer), daemon=True).start()
        started, reported = time.monotonic(), 0.0
        while not wait([answer], _POLL_SECONDS).done:
            waited = time.monotonic() - started
            if cancelled.is_set() or waited > self._timeout:
                self._hang_up()
                late = f"timed out after {self._timeout:g} s (see CHILLBI_MODEL_TIMEOUT)."
                raise self._failure("was cancelled." if cancelled.is_set() else late)
            if waited - reported >= _PROGRESS_SECONDS:
                reported = waited
                progress(round(waited), self._timeout, "Waiting for the model")
        if error := answer.exception():
            cause = self._excerpt(str(error))
            raise self._failure(f"could not be reached{self._through}, or hung up: {cause}.")
        return self._read(answer.result())

    def _post(self, request: Json, answer: "Future[_Answer]") -> None:
        headers = {"Content-Type": "application/json", "User-Agent": "chillbi"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        try:
            self._connection.connect()
            self._socket = self._connection.sock
            if self._abandoned.is_set():
                return
            # http.client follows no redirect, so the key goes to the named host alone.
            self._connection.request("POST", self._route, jsontext.encode(request), headers)
            with self._connection.getresponse() as response:
                body = response.read(MAX_ANSWER_BYTES + 1)
                answer.set_result(_Answer(response.status, response.getheader("Retry-After"), body))
        except Exception as error:
            answer.set_exception(error)
        finally:
            self._connection.close()

    def _hang_up(self) -> None:
        """Close the connection, so that the server stops generating."""
        self._abandoned.set()
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)

    def _read(self, answer: _Answer) -> Completion:
        if len(answer.body) > MAX_ANSWER_BYTES:
            raise self._failure(f"sent over {MAX_ANSWER_BYTES // 2**20} MB.")
        said = self._excerpt(answer.body.decode(errors="replace"))
        if answer.status != 200:
            hint = _HINTS.get(answer.status, "")
            if answer.status == 429 and _NO_QUOTA.search(answer.body):
                hint = _NO_QUOTA_HINT
            elif answer.retry_after:
                hint += f" Retry-After: {self._excerpt(answer.retry_after)}."
            raise self._failure(f"answered HTTP {answer.status} ({said or 'no text'}). {hint}")
        try:
            choice: Any = jsontext.decode(answer.body)["choices"][0]
            content = choice["message"].get("content") or ""
            if isinstance(content, list):
                content = "".join(part.get("text", "") for part in content)
            text = _THINKING.sub("", content).strip()
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._failure(f"sent no chat completion ({said or 'an empty body'}).") from None
        if not text:
            raise self._failure("sent an empty reply.")
        return Completion(self._hidden(text), choice.get("finish_reason") == "length")

    def _hidden(self, text: str) -> str:
        # Local servers are given stand-ins such as "x" or "ollama", which ordinary text may hold.
        return text.replace(self._key, "[key]") if len(self._key) >= 8 else text

    def _excerpt(self, text: str) -> str:
        text = text.replace("\\/", "/")
        return " ".join((text.replace(self._key, "[key]") if self._key else text).split())[:300]

    def _failure(self, what: str) -> Refusal:
        return Refusal(f"The model at {self._place} {what.strip()} The turn was not stored.")
