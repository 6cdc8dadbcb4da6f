"""Finds the windows that may be a session's terminal."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from chillbi.system.processes import Process, look_up
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager

_MAX_DEPTH = 64
# These own windows and start terminals, but are not terminals.
_DESKTOP_SHELLS = ("explorer.exe", "gnome-shell", "plasmashell", "xfce4-panel", "xfdesktop")
# Behind one of these, `$WINDOWID` names whichever terminal first started it.
_MULTIPLEXERS = ("tmux", "screen", "zellij", "dtach", "abduco", "shpool")


class Locatable(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def project(self) -> str: ...
    @property
    def pid(self) -> int | None: ...
    @property
    def window_id(self) -> int | None: ...
    @property
    def host(self) -> str | None: ...


class SessionLocation(NamedTuple):
    """These fields are all that is needed to find a session's terminal."""

    id: str
    project: str
    pid: int | None
    window_id: int | None = None
    host: str | None = None


def ancestry(pid: int | None) -> list[Process]:
    """Return the process and then its ancestors, nearest first, or nothing if it has exited."""
    found: list[Process] = []
    process = look_up(pid) if pid else None
    while process and process.name.lower() not in _DESKTOP_SHELLS and len(found) < _MAX_DEPTH:
        found.append(process)
        parent = look_up(process.parent) if process.parent > 1 else None
        # Windows keeps a dead parent's pid, which a younger process may have taken.
        process = parent if parent and parent.started <= process.started else None
    return found


def candidates(
    manager: WindowManager, listed: WindowList, family: Sequence[Process], window_id: int | None
) -> list[ListedWindow]:
    """Return the window that `$WINDOWID` names, or those of the nearest ancestor that has any."""
    owned: dict[str, ListedWindow] = {}
    # On macOS an agent may run from a bundle that has no window, so it comes last.
    for process in (*family[1:], *family[:1]) if sys.platform == "darwin" else family:
        if owned := {w.handle: w for w in listed.windows if w.pid == process.pid}:
            break
    if window_id and not any(p.name.lower().startswith(_MULTIPLEXERS) for p in family[1:]):
        handle = manager.handle_of(window_id)
        named = [window for window in listed.windows if window.handle == handle][:1]
        # An editor that was started from a terminal passes on that terminal's `$WINDOWID`.
        if named and (not owned or handle in owned or named[0].pid is None):
            return named
    return list(owned.values())


def by_title(windows: Sequence[ListedWindow], text: str) -> ListedWindow | None:
    """Return the window whose title has `text` as a whole word, unless there are several."""
    pattern = re.compile(rf"(?<![\w-]){re.escape(text)}(?![\w-])", re.IGNORECASE)
    found = [window for window in windows if text and pattern.search(window.title)]
    return found[0] if len(found) == 1 else None
