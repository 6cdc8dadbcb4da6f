"""Who is at the other end of a TCP connection on this machine. In any doubt, the answer is no."""

import ipaddress
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

SocketAddress = tuple[str, int]  # an address and a port
_ESTABLISHED = "01"


def is_same_user(peer: SocketAddress, local: SocketAddress) -> bool:
    """Return whether the connection from `peer` to `local` was made by this process's user."""
    if sys.platform == "linux":
        wanted = _plain(peer), _plain(local), os.geteuid()
        return wanted in _linux_connections()
    import psutil

    user = psutil.Process().username()
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.username() == user and is_from(process.pid, peer, local):
                return True
    return False


def is_from(pid: int, peer: SocketAddress, local: SocketAddress) -> bool:
    """Return whether that process holds the connection from `peer` to `local`."""
    import psutil

    with suppress(psutil.Error, OSError):
        return any(
            each.raddr and (_plain(each.laddr), _plain(each.raddr)) == (_plain(peer), _plain(local))
            for each in psutil.Process(pid).net_connections("tcp")
        )
    return False


def _linux_connections() -> Iterator[tuple[SocketAddress, SocketAddress, int]]:
    """Yield each connection's ends and owner. The table covers every pid namespace."""
    for table in ("tcp", "tcp6"):
        with suppress(OSError):
            for line in Path("/proc/net", table).read_text("ascii").splitlines()[1:]:
                _, here, there, state, _, _, _, uid, *_ = line.split()
                if state == _ESTABLISHED:  # a closing socket is listed as root's
                    yield _from_hex(here), _from_hex(there), int(uid)


def _from_hex(text: str) -> SocketAddress:
    """The address is written as 32-bit words, each in the machine's byte order."""
    words, _, port = text.partition(":")
    packed = b"".join(
        int(words[at : at + 8], 16).to_bytes(4, sys.byteorder) for at in range(0, len(words), 8)
    )
    return _plain((str(ipaddress.ip_address(packed)), int(port, 16)))


def _plain(endpoint: SocketAddress) -> SocketAddress:
    address = ipaddress.ip_address(endpoint[0])
    return str(getattr(address, "ipv4_mapped", None) or address), endpoint[1]
