"""Lists and raises windows on KWin 5 and 6, which on Wayland show them only to KWin scripts.

A script cannot return a value, so it makes a D-Bus call with its answer for `dbus-monitor` to read.
"""

import json
import subprocess
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from chillbi.system.home import find_home
from chillbi.terminals.programs import PATIENCE_SECONDS, output_of, parse_json
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager

_INTERFACE = "org.chillbi.Terminals"
_SCRIPT = """
const [wanted, name, iface] = %s;
const all = workspace.windowList ? workspace.windowList() : workspace.clientList();
const active = workspace.windowList ? "activeWindow" : "activeClient";
const windows = [];
for (let i = 0; i < all.length; i++) {
    const id = String(all[i].internalId);
    if (all[i].normalWindow) windows.push([id, all[i].pid, all[i].caption]);
    if (id === wanted) workspace[active] = all[i];
}
const focus = workspace[active] ? String(workspace[active].internalId) : null;
const answer = name + ":" + encodeURIComponent(JSON.stringify([windows, focus]));
callDBus("org.freedesktop.DBus", "/", iface, "answer", answer);
"""


class KWinManager(WindowManager):
    def list_windows(self) -> WindowList:
        windows, focus = _run_script(None) or ((), None)
        return WindowList([ListedWindow(*window) for window in windows], focus)

    def activate(self, handle: str) -> bool:
        answer = _run_script(handle)
        return bool(answer) and answer[1] == handle


def _run_script(activate: str | None) -> Any:
    name = f"chillbi-{threading.get_native_id()}"
    path = find_home() / f".{name}.js"
    try:
        path.write_text(_SCRIPT % json.dumps([activate, name, _INTERFACE]), encoding="utf-8")
        return _load_and_read_answer(name, str(path))
    except OSError:
        return None
    finally:
        _scripting("unloadScript", f"string:{name}")
        with suppress(OSError):
            path.unlink()


def _load_and_read_answer(name: str, path: str) -> Any:
    command = ["dbus-monitor", "--session", f"interface='{_INTERFACE}'"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=subprocess.PIPE, stderr=quiet) as monitor:
        assert monitor.stdout is not None
        watchdog = threading.Timer(PATIENCE_SECONDS, monitor.kill)
        watchdog.start()
        try:
            monitor.stdout.readline()  # its first line shows that the monitor is listening
            if not (reply := _scripting("loadScript", f"string:{path}", f"string:{name}").split()):
                return None
            # `Scripting.start` would also read the user's own scripts again.
            if not _call(f"/Scripting/Script{reply[-1]}", "Script.run"):
                _call(f"/{reply[-1]}", "Script.run")  # KWin 5's path
            for line in monitor.stdout:
                _, found, answer = line.decode(errors="replace").partition(f'"{name}:')
                if found:
                    return parse_json(unquote(answer.rstrip().removesuffix('"')))
            return None
        finally:
            watchdog.cancel()
            monitor.kill()


def _scripting(method: str, *arguments: str) -> str:
    return _call("/Scripting", f"Scripting.{method}", *arguments)


def _call(path: str, method: str, *arguments: str) -> str:
    options = ("--session", "--print-reply", "--dest=org.kde.KWin")
    return output_of("dbus-send", *options, path, f"org.kde.kwin.{method}", *arguments)
