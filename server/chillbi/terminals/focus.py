"""Tells whether the user is in a session's terminal."""

from collections.abc import Iterable, Sequence

from chillbi.system.processes import Process
from chillbi.terminals import managers, tmux, ttys
from chillbi.terminals.finding import Locatable, ancestry, candidates
from chillbi.terminals.window_list import WindowList, WindowManager


def focused(sessions: Iterable[Locatable]) -> frozenset[str]:
    """Return the ids of the sessions that certainly have the keyboard, unlike one tab of many."""
    return _having_focus(sessions, surely=True)


def in_front(sessions: Iterable[Locatable]) -> bool:
    """Return whether the active window is the terminal of any of these sessions."""
    return bool(_having_focus(sessions, surely=False))


def _having_focus(sessions: Iterable[Locatable], *, surely: bool) -> frozenset[str]:
    if not (local := [s for s in sessions if not s.host and (s.pid or s.window_id)]):
        return frozenset()
    with managers.current() as manager:
        if manager is None or (listed := manager.list_windows()).focus is None:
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
