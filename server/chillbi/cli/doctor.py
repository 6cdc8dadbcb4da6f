"""`chillbi doctor`: each check, and the fix for each that fails."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path

from chillbi import __version__
from chillbi.checkup import Finding
from chillbi.cli.parser import new_parser
from chillbi.cli.setup import CLIENTS
from chillbi.errors import Refusal
from chillbi.host import files
from chillbi.host.home import find_home
from chillbi.host.lock import is_held
from chillbi.hub.address import HUB_LOCK, read_address
from chillbi.hub.launch import DISPLAY_FIX, TK_FIX, has_display
from chillbi.resources import ASSETS
from chillbi.tools.context import Context
from chillbi.tools.snapshot import read_snapshot

Check = Callable[[Path], Iterator[Finding]]


def main(argv: list[str]) -> int:
    new_parser("doctor").parse_args(argv)
    print(f"Chillbi {__version__} on Python {sys.version.split()[0]} ({sys.executable})")
    findings = [finding for check in CHECKS for finding in _run(check, find_home())]
    for finding in findings:
        print(f"{finding.level:8} {finding.subject}: {finding.detail}")
        if finding.fix:
            print(f"{'':8} fix: {finding.fix}")
    return int(any(finding.level == "failure" for finding in findings))


def _run(check: Check, home: Path) -> Iterator[Finding]:
    try:
        yield from check(home)
    except ImportError as error:
        yield Finding(check.__name__.replace("_", " ").strip(), "warning", f"not checked: {error}")


def _libraries(home: Path) -> Iterator[Finding]:
    needed = {"PIL": "Pillow", "websockets": "websockets", "psutil": "psutil"}
    if missing := " ".join(name for module, name in needed.items() if not find_spec(module)):
        fix = f'"{sys.executable}" -m pip install {missing}'
        yield Finding("libraries", "failure", f"missing: {missing}", fix)
    else:
        yield Finding("libraries", "ok", ", ".join(needed.values()))


def _assets(home: Path) -> Iterator[Finding]:
    manifest = files.read_object(ASSETS / "manifest.json")
    wrong = [
        name
        for name, digest in manifest.items()
        if hashlib.sha256(files.read_bytes(ASSETS.parent / name) or b"").hexdigest() != digest
    ]
    if wrong or not manifest:
        detail = f"missing or changed: {', '.join(wrong[:5]) or 'assets/manifest.json'}"
        fix = "Reinstall Chillbi, or run `make assets` in a checkout."
        yield Finding("assets", "failure", detail, fix)
    else:
        yield Finding("assets", "ok", f"{len(manifest)} pictures and sounds")


def _tk(home: Path) -> Iterator[Finding]:
    try:
        import tkinter
    except ImportError as error:
        yield Finding("Tk", "failure", str(error), TK_FIX)
        return
    yield Finding("Tk", "ok", str(tkinter.TkVersion))
    if not has_display():
        yield Finding("display", "warning", "DISPLAY is not set", DISPLAY_FIX)
        return
    # In a child, because a bad display can hang or end the process that opens it.
    probe = [sys.executable, "-c", "import tkinter; tkinter.Tk().destroy()"]
    try:
        subprocess.run(probe, capture_output=True, timeout=10, check=True)
        fault = ""
    except subprocess.CalledProcessError as error:
        fault = error.stderr.decode(errors="replace").strip().rpartition("\n")[2] or str(error)
    except subprocess.TimeoutExpired:
        fault = "it did not answer within 10 s"
    if fault:
        yield Finding("display", "warning", fault, DISPLAY_FIX)
    else:
        yield Finding("display", "ok", os.environ.get("DISPLAY", "the desktop"))


def _home(home: Path) -> Iterator[Finding]:
    try:
        state = read_snapshot(Context(home))
        tempfile.TemporaryFile(dir=home).close()
    except (Refusal, OSError) as error:
        yield Finding("home", "failure", str(error), "Mend it, or point CHILLBI_HOME elsewhere.")
        return
    if "notice" in state:
        yield Finding("state", "warning", state["notice"])
    if sys.platform != "win32" and home.stat().st_mode & 0o077:
        yield Finding("home", "warning", f"others can list {home}", f'chmod 700 "{home}"')
    else:
        yield Finding("home", "ok", f"{home}, characters owned: {state['gacha']['owned_count']}")


def _hub(home: Path) -> Iterator[Finding]:
    address = read_address(home)
    if address is None or not is_held(home / HUB_LOCK):
        yield Finding("hub", "ok", "not running; it starts with the window")
        return
    from websockets.exceptions import WebSocketException

    from chillbi.hub.client import connect_trusted

    try:
        with connect_trusted(address) as connection:
            connection.recv(3)
    except (OSError, WebSocketException) as error:
        fix = f"End process {address.pid}; the window starts another."
        yield Finding("hub", "failure", f"{address.url} does not answer: {error}", fix)
    else:
        yield Finding("hub", "ok", f"{address.url}, pid {address.pid}")


def _fonts_and_sound(home: Path) -> Iterator[Finding]:
    from chillbi.window.checkup import check

    return check(home)


def _agents(home: Path) -> Iterator[Finding]:
    for name, client in CLIENTS.items():
        try:
            yield client.check()
        except (Refusal, OSError) as error:
            yield Finding(name, "warning", f"its settings cannot be read: {error}")


CHECKS: tuple[Check, ...] = (_libraries, _assets, _tk, _fonts_and_sound, _home, _hub, _agents)
