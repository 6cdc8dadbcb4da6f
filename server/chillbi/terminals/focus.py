"""Tells whether the active window, or another, is a session's terminal."""

import sys
from collections.abc import Iterable, Sequence

from chillbi.system.processes import Process
from chillbi.terminals import managers, tmux, ttys
from chillbi.terminals.finding import Locatable, ancestry, candidates
from chillbi.terminals.window_list import WindowList, WindowManager


def focused(sessions: Iterable[Locatable]) -> frozenset[str]:
    """Return the ids of the sessions that certainly have the keyboard, unlike one tab of many."""
    return _sessions_in(None, sessions, surely=True)


def is_terminal(sessions: Iterable[Locatable], handle: str) -> bool:
    """Return whether a window is a terminal of these sessions. On macOS, `handle` is a pid."""
    return bool(_sessions_in(handle, sessions, surely=False))


def _sessions_in(
    handle: str | None, sessions: Iterable[Locatable], *, surely: bool
) -> frozenset[str]:
    """Return the ids of the sessions in a window, or in the active one if `handle` is None."""
    if not (local := [s for s in sessions if not s.host and (s.pid or s.window_id)]):
        return frozenset()
    with managers.current() as manager:
        if manager is None:
            return frozenset()
        listed = manager.list_windows()
        if handle is not None:
            if sys.platform == "darwin":
                handle = next((w.handle for w in listed.windows if str(w.pid) == handle), None)
            listed = listed._replace(focus=handle)
        if listed.focus is None:
            return frozenset()
        return frozenset(
            session.id
            for session in local
            if _has_focus(manager, listed, ancestry(session.pid), session.window_id, surely)
        )


def _has_focus(
    manager: WindowManager,
    listed: WindowList,
    family: Sequence[Process],
    window_id: int | None,
    surely: bool,
) -> bool:
    if pane := tmux.find_pane(family):
        return any(
            _has_focus(manager, listed, ancestry(client.pid), None, surely)
            for client in pane.clients()
            if client.pane == pane.id or not surely
        )
    windows = candidates(manager, listed, family, window_id)
    if listed.focus not in [window.handle for window in windows]:
        return False
    return not surely or (len(windows) == 1 and not _has_tabs(listed, family, windows[0].pid))


def _has_tabs(listed: WindowList, family: Sequence[Process], owner: int | None) -> bool:
    # On Windows, the window itself and each of its consoles are entries with one handle.
    if sum(window.handle == listed.focus for window in listed.windows) > 2:
        return True
    return ttys.count_tabs(family) > sum(window.pid == owner for window in listed.windows)
