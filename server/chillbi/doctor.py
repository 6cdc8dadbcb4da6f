"""The checks of an installation, and the fix for each one that fails."""

import hashlib
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from chillbi import __version__, agents
from chillbi.agents.setup.settings import find_installer
from chillbi.attention import do_not_disturb
from chillbi.attention.idle import IdleTime
from chillbi.checkup import Finding
from chillbi.core.context import Context
from chillbi.core.snapshot import read_snapshot
from chillbi.errors import Refusal
from chillbi.installation.survey import last_reports
from chillbi.launch import obstacles, revival
from chillbi.launch.obstacles import Obstacle
from chillbi.launch.presence import (
    CLOSED_MARK,
    is_on_another_display,
    older_hub,
    older_window_pid,
    window_pid,
)
from chillbi.resources import ASSETS
from chillbi.store import push
from chillbi.store.hook_log import HOOK_LOG, read_failures
from chillbi.store.store import STATE_LOCK
from chillbi.system import files, libraries, plugin
from chillbi.system.lock import find_stuck, is_held
from chillbi.wire.address import WINDOW_LOCK, is_window_lost, running_hub
from chillbi.wire.snapshot import SessionRow

_RECENT_SECONDS = 3 * 24 * 60 * 60

DoctorCheck = Callable[[Path], Iterator[Finding]]


def examine(home: Path) -> list[Finding]:
    return [finding for check in CHECKS for finding in _run(check, home)]


def report(findings: Sequence[Finding]) -> str:
    lines = [f"Chillbi {__version__} on Python {sys.version.split()[0]} ({sys.executable})"]
    for finding in findings:
        lines.append(f"{finding.level:8} {finding.subject}: {finding.detail}")
        if finding.fix:
            lines.append(f"{'':8} fix: {finding.fix}")
    return "\n".join(lines)


def _run(check: DoctorCheck, home: Path) -> Iterator[Finding]:
    try:
        yield from check(home)
    except (ImportError, OSError) as error:
        yield Finding(check.__name__.replace("_", " ").strip(), "warning", f"not checked: {error}")


def _judge(
    subject: str, obstacle: Obstacle | None, level: Literal["warning", "failure"], detail_if_ok: str
) -> Finding:
    return Finding(subject, level, *obstacle) if obstacle else Finding(subject, "ok", detail_if_ok)


def _libraries(home: Path) -> Iterator[Finding]:
    level: Literal["warning", "failure"] = "warning" if libraries.is_installing() else "failure"
    names = ", ".join(obstacles.LIBRARIES.values())
    yield _judge("libraries", obstacles.missing_libraries(), level, names)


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
    works, said = obstacles.try_tk("print(tkinter.Tcl().eval('info patchlevel'))")
    if not works:
        yield Finding("Tk", "failure", *(obstacles.missing_tk() or obstacles.broken_tk(said)))
        return
    yield Finding("Tk", "ok", said)
    fault = obstacles.missing_display() or obstacles.broken_display()
    yield _judge("display", fault, "warning", os.environ.get("DISPLAY", "the desktop"))


def _home(home: Path) -> Iterator[Finding]:
    if unwritable := obstacles.unwritable_home(home):
        yield Finding("home", "failure", *unwritable)
        return
    if stuck := find_stuck(home / STATE_LOCK):
        yield Finding("state", "failure", stuck)
        return
    try:
        state = read_snapshot(Context(home))
    except (Refusal, OSError) as error:
        yield Finding("home", "failure", str(error), "Mend it, or point CHILLBI_HOME elsewhere.")
        return
    if state.notice:
        yield Finding("state", "warning", state.notice)
    if sys.platform != "win32" and home.stat().st_mode & 0o077:
        fix = "Move Chillbi's files to a folder of their own, and point CHILLBI_HOME at it."
        yield Finding("home", "warning", f"others can list {home}", fix)
    else:
        yield Finding("home", "ok", f"{home}, characters owned: {state.gacha.owned_count}")


def _window(home: Path) -> Iterator[Finding]:
    fix = f"{plugin.command('open')} brings it here."
    if pid := window_pid(home):
        if older_window_pid(home):
            fix = f"{plugin.command('open')} replaces it."
            yield Finding("window", "warning", f"pid {pid}, of an older release", fix)
        elif is_on_another_display(home):
            yield Finding("window", "warning", f"pid {pid}, on another display", fix)
        else:
            yield Finding("window", "ok", f"open, pid {pid}")
    elif is_held(home / WINDOW_LOCK):
        yield Finding("window", "warning", "running, but not ready", f"Read {home / 'window.log'}.")
    elif (home / CLOSED_MARK).exists():
        yield Finding("window", "ok", "you closed it, so a new session does not bring it", fix)
    elif is_window_lost(home):
        detail = "it ended without being closed, and comes back when a session needs it"
        yield Finding("window", "ok", detail, fix)
    else:
        yield Finding("window", "ok", "not open")


def _restarts(home: Path) -> Iterator[Finding]:
    if (count := len(revival.recent_restarts(home))) > 1:
        detail = f"the pet keeps crashing, and was restarted {count} times in the last hour"
        if count >= revival.MAX_RESTARTS:
            detail += "; for now it will not be again"
        logs = f"{home / revival.CRASH_LOG} and {home / 'window.log'}"
        fix = f"Read {logs}. {plugin.command('open')} opens it at any time."
        yield Finding("restarts", "warning", detail, fix)


def _push(home: Path) -> Iterator[Finding]:
    try:
        settings = push.read_settings(home)
    except Refusal as refusal:
        yield Finding("push", "warning", refusal.reason)
        return
    if settings is None:
        return
    record = push.read_record(home)
    ago = _ago(time.time() - record.tried_at)
    if record.failure:
        fix = "Try `chillbi push --test`, or give `chillbi push` another URL."
        yield Finding("push", "warning", f"the last one failed {ago}: {record.failure}", fix)
    else:
        last = f"the last was sent {ago}" if record.tried_at else "none has been sent yet"
        yield Finding("push", "ok", f"on, after {settings.after} s; {last}")


def _hub(home: Path) -> Iterator[Finding]:
    address = running_hub(home)
    if address is None:
        yield Finding("hub", "ok", "not running; it starts with the window")
        return
    if older_hub(home):
        fix = f"{plugin.command('open')} replaces it."
        yield Finding("hub", "warning", f"pid {address.pid}, of an older release", fix)
        return
    from websockets.exceptions import WebSocketException

    from chillbi.wire.client import connect_trusted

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


def _terminals(home: Path) -> Iterator[Finding]:
    from chillbi.terminals.checkup import check

    sessions: Sequence[SessionRow] = ()
    if not find_stuck(home / STATE_LOCK):
        with suppress(Refusal, OSError):  # the check of the home reports it
            sessions = read_snapshot(Context(home)).agents.sessions
    return check(sessions)


def _attention(home: Path) -> Iterator[Finding]:
    if obstacles.has_display():
        known = "cannot be read here" if IdleTime().seconds() is None else "can be read"
        quiet = "; Do Not Disturb is on, so the pet is silent" if do_not_disturb.is_on() else ""
        yield Finding("idle time", "ok", known + quiet)


def _agents(home: Path) -> Iterator[Finding]:
    reported = last_reports(home)
    for name in agents.IDS:
        installer = find_installer(name)
        try:
            finding = installer.check()
        except (Refusal, OSError) as error:
            finding = Finding(name, "warning", f"its settings cannot be read: {error}")
        if name in reported:
            when = f"last reported {_ago(time.time() - reported[name])}"
            yield finding._replace(detail=f"{finding.detail.removesuffix('.')}; {when}")
        elif not finding.detail.startswith("not set up"):
            yield finding._replace(detail=f"{finding.detail.removesuffix('.')}; has never reported")
        elif installer.found() and not plugin.is_plugin():  # the plugin has no `chillbi setup`
            yield finding


def _hooks(home: Path) -> Iterator[Finding]:
    recent = [each for each in read_failures(home) if time.time() - each.at < _RECENT_SECONDS]
    if not recent:
        yield Finding("hooks", "ok", "none failed in the last three days")
        return
    latest = f"the latest, {_ago(time.time() - recent[-1].at)}: {recent[-1].summary}"
    fix = f"If it goes on, reinstall Chillbi or report it with {home / HOOK_LOG}."
    yield Finding("hooks", "warning", f"{len(recent)} failed in the last three days; {latest}", fix)


def _ago(seconds: float) -> str:
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds // size:.0f} {unit} ago"
    return f"{max(0, seconds):.0f} s ago"


CHECKS: tuple[DoctorCheck, ...] = (
    _libraries,
    _assets,
    _tk,
    _fonts_and_sound,
    _home,
    _window,
    _restarts,
    _hub,
    _push,
    _attention,
    _hooks,
    _terminals,
    _agents,
)
