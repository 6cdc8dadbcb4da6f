"""Lists and raises windows on KWin 5 and 6, which on Wayland show them only to KWin scripts.

A script cannot return a value, so it makes a D-Bus call with its answer for `dbus-monitor` to read.
"""

import json
import os
import select
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import unquote

from chillbi.system.home import find_home
from chillbi.terminals.programs import PATIENCE_SECONDS, output_of, parse_json
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager

_INTERFACE = "org.chillbi.Terminals"
_MONITOR = ("dbus-monitor", "--session", f"interface='{_INTERFACE}'")
_PRELUDE = """
const [name, iface] = %s;
const answer = value => callDBus(
    "org.freedesktop.DBus", "/", iface, "answer",
    name + ":" + encodeURIComponent(JSON.stringify(value)));
"""
# Its input closes when this process ends in any way. It then stops the monitor and the script.
_SUPERVISOR = """
"$@" &
exec >/dev/null
read line
kill $!
dbus-send --session --print-reply --dest=org.kde.KWin /Scripting \\
    org.kde.kwin.Scripting.unloadScript "string:$0"
"""
_SCRIPT = """
const wanted = %s;
const all = workspace.windowList ? workspace.windowList() : workspace.clientList();
const active = workspace.windowList ? "activeWindow" : "activeClient";
const windows = [];
for (let i = 0; i < all.length; i++) {
    const id = String(all[i].internalId);
    if (all[i].normalWindow) windows.push([id, all[i].pid, all[i].caption]);
    if (id === wanted) workspace[active] = all[i];
}
const focus = workspace[active] ? String(workspace[active].internalId) : null;
answer([windows, focus]);
"""


class KWinManager(WindowManager):
    def list_windows(self) -> WindowList:
        windows, focus = _run_script(None) or ((), None)
        return WindowList([ListedWindow(*window) for window in windows], focus)

    def activate(self, handle: str) -> bool:
        answer = _run_script(handle)
        return bool(answer) and answer[1] == handle


class LastingScript:
    """A script that stays in KWin while this process runs, and may call `answer` many times."""

    def __init__(self, source: str) -> None:
        """Start the script and wait for its first answer. Raise OSError if none comes."""
        self._name = f"chillbi-lasting-{os.getpid()}"
        self._partial_line = b""
        self.answer: Any = None  # the latest
        pipe, command = subprocess.PIPE, ["sh", "-c", _SUPERVISOR, self._name, *_MONITOR]
        self._monitor = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
        )
        assert self._monitor.stdout is not None
        self.descriptor = self._monitor.stdout.fileno()
        with _script_file(self._name, source) as path:
            # The monitor's first output shows that it is listening.
            is_running = self._wait_and_read() and _start(self._name, path)
            while is_running and self.answer is None:
                is_running = self._wait_and_read()
        if not is_running:
            self._monitor.communicate()
            raise OSError("KWin did not run the script.")

    def read(self) -> bool:
        """Update `answer` once `descriptor` is readable. Return False if no more will come."""
        data = os.read(self.descriptor, 65536)
        *lines, self._partial_line = (self._partial_line + data).split(b"\n")
        for line in lines:
            self.answer = _answer_in(line, self._name) or self.answer
        if not data:
            self.answer = None
        return bool(data)

    def _wait_and_read(self) -> bool:
        return bool(select.select([self.descriptor], [], [], PATIENCE_SECONDS)[0]) and self.read()


def _run_script(activate: str | None) -> Any:
    name = f"chillbi-{threading.get_native_id()}"
    try:
        with _script_file(name, _SCRIPT % json.dumps(activate)) as path:
            return _load_and_read_answer(name, path)
    except OSError:
        return None
    finally:
        _scripting("unloadScript", f"string:{name}")


@contextmanager
def _script_file(name: str, source: str) -> Iterator[str]:
    path = find_home() / f".{name}.js"
    try:
        path.write_text(_PRELUDE % json.dumps([name, _INTERFACE]) + source, encoding="utf-8")
        yield str(path)
    finally:
        with suppress(OSError):
            path.unlink()


def _load_and_read_answer(name: str, path: str) -> Any:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(_MONITOR, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as monitor:
        assert monitor.stdout is not None
        watchdog = threading.Timer(PATIENCE_SECONDS, monitor.kill)
        watchdog.start()
        try:
            monitor.stdout.readline()  # its first line shows that the monitor is listening
            if not _start(name, path):
                return None
            return next(filter(None, (_answer_in(line, name) for line in monitor.stdout)), None)
        finally:
            watchdog.cancel()
            monitor.kill()


def _start(name: str, path: str) -> bool:
    if not (reply := _scripting("loadScript", f"string:{path}", f"string:{name}").split()):
        return False
    # `Scripting.start` would also read the user's own scripts again.
    if not _call(f"/Scripting/Script{reply[-1]}", "Script.run"):
        _call(f"/{reply[-1]}", "Script.run")  # KWin 5's path
    return True


def _answer_in(line: bytes, name: str) -> Any:
    """Return the named script's answer in a line from the monitor, or None if it has none."""
    _, found, answer = line.decode(errors="replace").partition(f'"{name}:')
    return parse_json(unquote(answer.rstrip().removesuffix('"'))) if found else None


def _scripting(method: str, *arguments: str) -> str:
    return _call("/Scripting", f"Scripting.{method}", *arguments)


def _call(path: str, method: str, *arguments: str) -> str:
    options = ("--session", "--print-reply", "--dest=org.kde.KWin")
    return output_of("dbus-send", *options, path, f"org.kde.kwin.{method}", *arguments)
