"""Which `Host` and `Origin` headers are allowed. This stops DNS rebinding."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from chillbi.errors import Refusal, quoted

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_AUTHORITY = r"(?P<host>\[[0-9a-f:.]+\]|[a-z0-9_.*-]+)(?::(?P<port>\d{1,5}|\*))?"
_HOST = re.compile(_AUTHORITY)
_URL = re.compile(rf"(?:(?P<scheme>[a-z][a-z0-9+.-]*)://)?{_AUTHORITY}(?:/.*)?")
_DEFAULT_PORTS = {"http": "80", "https": "443"}


def host_pattern(text: str) -> str:
    """Return the host in a value of `--allow-host`: a name, `name:port` or a whole URL."""
    if not (match := _URL.fullmatch(text.lower()) or _URL.fullmatch(f"[{text.lower()}]")):
        raise Refusal(f"{quoted(text)} is not a host, such as mcp.example.com or *.example.com.")
    return _name(match)


def origin_pattern(text: str) -> str:
    """Return the origin as a browser writes it, with no path and no default port."""
    if text == "*":
        return text
    match = _URL.fullmatch(text.lower())
    if not match or not match["scheme"]:
        raise Refusal(f"{quoted(text)} is not an origin, such as https://app.example.com.")
    default = match["port"] in (None, _DEFAULT_PORTS.get(match["scheme"]))
    return f"{match['scheme']}://{match['host']}" + ("" if default else f":{match['port']}")


class AllowedSites:
    def __init__(self, hosts: Iterable[str], origins: Iterable[str]) -> None:
        self._hosts = (*LOOPBACK_NAMES, *hosts)
        self._origins = tuple(origins)

    def objection(self, host: str, origin: str | None, local_address: str) -> str | None:
        """Return why a request is refused and how to allow it, or None if it is allowed."""
        if not self._knows_host(host.lower(), local_address.removeprefix("::ffff:")):
            return (
                f"The Host {quoted(host)} is not allowed. To allow it, start the server with "
                "--allow-host, or list it in CHILLBI_ALLOWED_HOSTS."
            )
        if origin is not None and not self._knows_origin(origin.lower(), host.lower()):
            return (
                f"The Origin {quoted(origin)} is not allowed. To allow it, start the server with "
                "--allow-origin, or list it in CHILLBI_ALLOWED_ORIGINS."
            )
        return None

    def _knows_host(self, host: str, local_address: str) -> bool:
        match = _HOST.fullmatch(host)
        return match is not None and _matches(_name(match), (*self._hosts, local_address))

    def _knows_origin(self, origin: str, host: str) -> bool:
        scheme, _, authority = origin.partition("://")
        match = _HOST.fullmatch(authority) if scheme in _DEFAULT_PORTS else None
        ours = match is not None and (authority == host or _name(match) in LOOPBACK_NAMES)
        return ours or _matches(origin, self._origins)


def _name(match: re.Match[str]) -> str:
    return match["host"].strip("[]").removesuffix(".")


def _matches(text: str, patterns: Iterable[str]) -> bool:
    return any(text == pattern or fnmatchcase(text, pattern) for pattern in patterns)
