"""Whether this home's hub and window run, and `hub.json`: the hub's address and token."""

from pathlib import Path
from typing import NamedTuple

from chillbi import jsontext
from chillbi.system import files
from chillbi.system.lock import is_held

HUB_FILE = "hub.json"
HUB_LOCK = "hub.lock"
WINDOW_LOCK = "window.lock"
# Whoever opens the window writes its desktop's variables here. Only closing it removes the file.
WANTED_FILE = "window.wanted"
LOOPBACK = "127.0.0.1"
MAX_INBOUND_BYTES = 64 * 1024


class Address(NamedTuple):
    host: str
    port: int
    pid: int
    token: str
    datagram_port: int  # always on LOOPBACK
    version: str  # the hub's release; empty for 1.0 and 1.1, which recorded none

    @property
    def url(self) -> str:
        return local_url("ws", self.host, self.port)


def local_url(scheme: str, host: str, port: int) -> str:
    """Return the URL at which this machine reaches a server that listens on `host`."""
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def read_address(home: Path) -> Address | None:
    """Return the stored address. A killed hub leaves its file, so the hub may not be running."""
    stored = {"version": "", **files.read_object(home / HUB_FILE)}
    if all(type(stored.get(name)) is kind for name, kind in Address.__annotations__.items()):
        return Address(*(stored[name] for name in Address._fields))
    return None


def running_hub(home: Path) -> Address | None:
    """Return the address of a hub that runs. Another user may have the port of one that died."""
    return read_address(home) if is_held(home / HUB_LOCK) else None


def is_window_lost(home: Path) -> bool:
    """Return whether a window was open, and has gone without the user's closing it."""
    try:
        return (home / WANTED_FILE).exists() and not is_held(home / WINDOW_LOCK)
    except OSError:
        return False


def write_address(home: Path, address: Address) -> None:
    files.write_atomic(home / HUB_FILE, jsontext.encode(address._asdict()), sync=False)
