"""The settings of one HTTP server. This module imports nothing of the `http` extra."""

import socket
import sys
from importlib.metadata import distributions
from importlib.util import find_spec
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.resources import PACKAGE
from chillbi.web.sites import LOOPBACK_NAMES
from chillbi.web.tokens import TOKEN_FILE, TOKEN_VARIABLE
from chillbi.wire.address import LOOPBACK, local_url

LISTENING = "Listening at"


class HttpSettings(NamedTuple):
    """Each field is the command-line flag of the same name."""

    host: str = LOOPBACK
    port: int = 8000
    toolsets: tuple[str, ...] = ("units",)
    allow_host: tuple[str, ...] = ()
    allow_origin: tuple[str, ...] = ()
    lab: bool | None = None
    sdk: bool = False
    boss_alertness: int | None = None
    boss_alertness_cooldown: int | None = None

    @property
    def units_only(self) -> bool:
        return self.toolsets == ("units",)

    @property
    def is_public(self) -> bool:
        """Return whether other machines, or any web page, can reach it. A tunnel adds a host."""
        return "*" in self.allow_origin or not all(map(_is_loopback, (self.host, *self.allow_host)))

    def has_lab(self, *, needs_token: bool) -> bool:
        if self.lab is not None:
            return self.lab
        return self.units_only and not self.sdk and (needs_token or not self.is_public)

    @property
    def url(self) -> str:
        return local_url("http", self.host, self.port)

    def arguments(self) -> list[str]:
        flags = []
        for name, value in self._asdict().items():
            flag = name.replace("_", "-")
            if isinstance(value, bool):
                flags.append(f"--{flag}" if value else f"--no-{flag}")
            elif value not in (None, ()):
                flags.append(f"--{flag}={','.join(value) if isinstance(value, tuple) else value}")
        return flags

    def check(self) -> None:
        if self.sdk and self.lab:
            raise Refusal("--sdk is a clean baseline, and has no lab. Use --no-lab or --no-sdk.")
        extra, needed = ("sdk2026", ["mcp"]) if self.sdk else ("http", [])
        if missing := [name for name in ("starlette", "uvicorn", *needed) if not find_spec(name)]:
            # In a checkout that is not installed, the name would fetch somebody else's package.
            source = "chillbi" if any(distributions(name="chillbi")) else PACKAGE.parent.parent
            raise Refusal(
                f"This needs the `{extra}` extra (missing: {', '.join(missing)}). "
                f'Run: "{sys.executable}" -m pip install "{source}[{extra}]"'
            )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() in LOOPBACK_NAMES


def listen(settings: HttpSettings) -> socket.socket:
    try:
        choices = socket.getaddrinfo(settings.host, settings.port, type=socket.SOCK_STREAM)
        family, *_, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        both = settings.host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        raise Refusal(
            f"Cannot listen on {quoted(settings.host)}, port {settings.port}: {error}. "
            "Choose another --host or --port."
        ) from None
    # Connections inherit it. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def startup_advice(settings: HttpSettings, home: Path, *, own_token: bool) -> list[str]:
    """Return the lines to print for someone who has just started this server."""
    lines = []
    needs_token = own_token or not settings.units_only
    if needs_token:
        source = TOKEN_VARIABLE if own_token else home / TOKEN_FILE
        lines.append(f"Callers need `Authorization: Bearer <token>`, with the token in {source}")
    if settings.has_lab(needs_token=needs_token):
        lines.append(f"The scenario lab is at {settings.url}/")
        if not needs_token and settings.is_public:
            lines.append(
                "Anyone who reaches the lab can break the server for all; --no-lab ends that."
            )
    elif settings.has_lab(needs_token=True):
        lines.append(
            "The scenario lab is off, since anyone who reaches this server could break it. "
            f"A token in {TOKEN_VARIABLE}, or --lab, turns it on."
        )
    return lines
