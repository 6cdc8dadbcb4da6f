"""Bringing a session's terminal forward. Raising nothing is better than raising another."""

import os
import time
from collections.abc import Callable, Sequence

from chillbi.system.processes import Process
from chillbi.terminals import ancestry, managers, tmux, ttys
from chillbi.terminals.finding import by_title, candidates
from chillbi.terminals.window_list import Failure, Session, Visit, Window, WindowManager

TITLE_SECONDS = 0.6
FOCUS_SECONDS = 1.5


def visit(session: Session) -> Visit:
    """Show the session's tmux pane if it has one, and give its terminal the focus."""
    if session.host:
        return Visit("remote")
    family = ancestry.family(session.pid)
    if not family and (session.pid or not session.window_id):
        return Visit("gone" if session.pid else "not_found")
    with managers.current() as manager:
        return Visit(_visit(manager, family, session.window_id, session.project))


def _visit(
    manager: WindowManager | None, family: Sequence[Process], window_id: int | None, project: str
) -> Failure | None:
    if (pane := tmux.find_pane(family)) is None:
        return _raise(manager, family, window_id, project)
    if not (clients := pane.clients()):
        return "detached"
    # One whose window cannot be found may be on another machine, so the next is tried.
    failures: list[Failure] = []
    for client in clients:
        if (failure := _visit(manager, ancestry.family(client.pid), None, project)) is None:
            pane.show(client)
            return None
        failures.append(failure)
    pane.show(clients[0])
    # Whoever asks from inside that tmux is looking at it. The window inherits no $TMUX.
    return None if f",{pane.server}," in os.environ.get("TMUX", "") else failures[0]


def _raise(
    manager: WindowManager | None, family: Sequence[Process], window_id: int | None, project: str
) -> Failure | None:
    layout = manager.layout() if manager else None
    windows = candidates(manager, layout, family, window_id) if manager and layout else []
    if manager is None or not windows:
        return "unsupported" if managers.hides_windows(manager) else "not_found"
    window = windows[0] if len(windows) == 1 else _tell_apart(manager, family, windows, project)
    if window is None:
        return "ambiguous"
    if manager.activate(window.handle):
        return None
    has_focus = _poll(lambda: manager.layout().focus == window.handle, FOCUS_SECONDS)
    return None if has_focus else "refused"


def _tell_apart(
    manager: WindowManager, family: Sequence[Process], windows: Sequence[Window], project: str
) -> Window | None:
    """Among one program's windows: the one that takes a title sent to the agent's terminal."""
    title = f"{project} ({family[0].pid})"  # harmless where a terminal cannot restore the old one
    found: list[Window] = []

    def look() -> bool:
        found[:] = [w for w in manager.layout().windows if f"({family[0].pid})" in w.title]
        return len(found) == 1

    with ttys.titled(family, title) as asked:
        if asked and _poll(look, TITLE_SECONDS):
            return found[0]
    return by_title(windows, project)  # an editor's title, or a tab that is not in front


def _poll(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met
