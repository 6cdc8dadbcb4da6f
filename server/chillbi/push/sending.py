"""Sending one push. The URL is a secret, so no error that leaves this module quotes any of it."""

import base64
import os
import queue
import socket
import ssl
import sys
import threading
import time
from contextlib import suppress
from http.client import HTTPException
from typing import NamedTuple
from urllib import request
from urllib.error import URLError
from urllib.parse import quote, unquote, urlsplit, urlunsplit

from chillbi import __version__, jsontext
from chillbi.errors import Refusal
from chillbi.rules.sessions.pushes import PushKind
from chillbi.store.preferences import Language
from chillbi.store.push import PushFormat, PushSettings

TIMEOUT_SECONDS = 10
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_URL_CHARACTERS = "%/:?&=+@!$'()*,;[]"
_TEXTS = {
    PushKind.NEEDS_YOU: {"en": "{} needs you", "ko": "{}: 확인이 필요해요"},
    PushKind.QUESTION: {"en": "{} has a question", "ko": "{}: 질문이 있어요"},
    PushKind.FAILED: {"en": "{} failed", "ko": "{}: 실패했어요"},
    PushKind.DONE: {"en": "{} is done", "ko": "{}: 끝났어요"},
}
_TEST = {"en": "Pushes from Chillbi reach you here.", "ko": "Chillbi 알림은 여기로 와요."}


class Push(NamedTuple):
    text: str
    label: str
    activity: str


class SendFailure(NamedTuple):
    reason: str
    may_retry: bool = False  # the push was certainly not delivered, and the cause may pass


def compose(label: str, kind: PushKind, language: Language) -> Push:
    activity = PushKind.DONE if kind == PushKind.QUESTION else kind
    return Push(_TEXTS[kind][language].format(label), label, activity)


def compose_test(language: Language) -> Push:
    return Push(_TEST[language], "Chillbi", "test")


def settings_for(url: str, after: int, chosen: PushFormat | None) -> PushSettings:
    """Check the URL, and return its settings, with this shell's proxy and certificates."""
    try:
        parts = urlsplit(url)
        is_usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        (parts.hostname or "").encode("idna")
    except ValueError:
        is_usable = False
    if not is_usable or not url.isprintable() or " " in url:
        raise Refusal("That is no web address. Give a whole one, such as https://ntfy.sh/TOPIC.")
    is_topic = bool(path := parts.path.strip("/")) and "/" not in path
    is_direct = request.proxy_bypass(parts.netloc.rpartition("@")[2])
    certificates = os.environ.get("SSL_CERT_FILE")
    return PushSettings(
        url=url,
        after=after,
        format=chosen or ("text" if is_topic else "json"),
        since=time.time(),
        proxy="" if is_direct else request.getproxies_environment().get(parts.scheme, ""),
        certificates=os.path.abspath(certificates) if certificates else "",
    )


def send(
    settings: PushSettings, push: Push, timeout: float = TIMEOUT_SECONDS
) -> SendFailure | None:
    """Post the push, and return why that failed, if it did. It takes `timeout` at most."""
    # A socket's timeout bounds neither the look-up of a name nor an answer that trickles in.
    outcome: queue.SimpleQueue[SendFailure | None] = queue.SimpleQueue()
    threading.Thread(
        target=lambda: outcome.put(_post(settings, push, 2 * timeout)), daemon=True
    ).start()
    try:
        return outcome.get(timeout=timeout)
    except queue.Empty:
        return SendFailure(f"it did not answer within {timeout:g} s")


def _post(settings: PushSettings, push: Push, timeout: float) -> SendFailure | None:
    try:
        with _opener(settings).open(_request(settings, push), timeout=timeout) as response:
            status: int = response.status
    except (OSError, HTTPException, ValueError) as error:
        return _explain(error.reason if isinstance(error, URLError) else error)
    if 300 <= status < 400:
        return SendFailure(f"it redirects (HTTP {status}), and redirects are not followed")
    if status >= 400:
        return SendFailure(f"it answered HTTP {status}", may_retry=status in (429, 502, 503))
    return None


def _opener(settings: PushSettings) -> request.OpenerDirector:
    """Return an opener that speaks only HTTP and HTTPS, and follows no redirect."""
    opener, parts = request.OpenerDirector(), urlsplit(settings.url)
    if parts.hostname not in _LOOPBACK:  # with none stored, the system's own proxy applies
        proxies = {parts.scheme: settings.proxy} if settings.proxy else None
        opener.add_handler(request.ProxyHandler(proxies))
    opener.add_handler(request.HTTPHandler())
    context = ssl.create_default_context()
    # Python from python.org has no certificates of its own on macOS.
    for path in (settings.certificates, "/etc/ssl/cert.pem" if sys.platform == "darwin" else ""):
        with suppress(OSError):
            if path:
                context.load_verify_locations(path)
    opener.add_handler(request.HTTPSHandler(context=context))
    return opener


def _request(settings: PushSettings, push: Push) -> request.Request:
    """Build the request. The label goes only in the body, so it can never act as a header."""
    parts, headers = urlsplit(settings.url), {"User-Agent": f"chillbi/{__version__}"}
    if parts.username is not None:
        login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
        headers["Authorization"] = f"Basic {base64.b64encode(login.encode()).decode()}"
    if settings.format == "text":
        body = push.text.encode(errors="replace")
        headers |= {"Content-Type": "text/plain; charset=utf-8", "X-Title": "Chillbi"}
        headers["X-Priority"] = "high" if push.activity == PushKind.NEEDS_YOU else "default"
    else:  # Slack reads `text`, and Discord `content`
        body = jsontext.encode({**push._asdict(), "content": push.text})
        headers["Content-Type"] = "application/json"
    path, query = (quote(part, _URL_CHARACTERS) for part in (parts.path, parts.query))
    url = urlunsplit((parts.scheme, parts.netloc.rpartition("@")[2], path, query, ""))
    return request.Request(url, body, headers)


def _explain(error: object) -> SendFailure:
    """Describe an error by its type, since its own text may name the host or the path."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return SendFailure("its certificate is not trusted")
    if isinstance(error, ssl.SSLError):
        return SendFailure("no secure connection could be made")
    if isinstance(error, socket.gaierror):
        return SendFailure("its host was not found", may_retry=True)
    if isinstance(error, ConnectionRefusedError):
        return SendFailure("the connection was refused", may_retry=True)
    if isinstance(error, ConnectionError | HTTPException):
        return SendFailure("the connection ended with no proper answer")
    if isinstance(error, OSError):
        return SendFailure("it could not be reached", may_retry=True)
    return SendFailure("its address or its proxy's cannot be used")
