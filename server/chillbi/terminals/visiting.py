"""Brings a session's terminal to the front. When in doubt it raises no window at all."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from chillbi.system.processes import Process
from chillbi.terminals import managers, tmux, ttys
from chillbi.terminals.finding import Locatable, ancestry, by_title, candidates
from chillbi.terminals.window_list import ListedWindow, WindowManager

TITLE_SECONDS = 0.6
FOCUS_SECONDS = 1.5

VisitFailure = Literal[
    "remote", "gone", "detached", "not_found", "ambiguous", "unsupported", "refused"
]

_REASONS: dict[VisitFailure, str] = {
    "remote": "It runs on another machine.",
    "gone": "Its process has ended.",
    "detached": "No terminal is attached to its tmux. Run `tmux attach`.",
    "not_found": "Its terminal's window was not found.",
    "ambiguous": "Several windows could be its terminal, so none was raised.",
    "unsupported": "This desktop lets no program raise another program's window.",
    "refused": "The desktop did not bring its terminal forward.",
}


class VisitResult(NamedTuple):
    failure: VisitFailure | None = None

    @property
    def ok(self) -> bool:
        return self.failure is None

    @property
    def reason(self) -> str:
        return _REASONS[self.failure] if self.failure else ""


def visit(session: Locatable) -> VisitResult:
    """Show the session's tmux pane if it has one, and give its terminal the focus."""
    if session.host:
        return VisitResult("remote")
    family = ancestry(session.pid)
    if not family and (session.pid or not session.window_id):
        return VisitResult("gone" if session.pid else "not_found")
    with managers.current() as manager:
        return VisitResult(_visit(manager, family, session.window_id, session.project))


def _visit(
    manager: WindowManager | None, family: Sequence[Process], window_id: int | None, project: str
) -> VisitFailure | None:
    if (pane := tmux.find_pane(family)) is None:
        return _raise(manager, family, window_id, project)
    if not (clients := pane.clients()):
        return "detached"
    # A client whose window cannot be found may be on another machine, so the next is tried.
    failures: list[VisitFailure] = []
    for client in clients:
        if (failure := _visit(manager, ancestry(client.pid), None, project)) is None:
            pane.show(client)
            return None
        failures.append(failure)
    pane.show(clients[0])
    # A command run inside this tmux needs no window raised. The pet's window has no $TMUX.
    return None if f",{pane.server_pid}," in os.environ.get("TMUX", "") else failures[0]


def _raise(
    manager: WindowManager | None, family: Sequence[Process], window_id: int | None, project: str
) -> VisitFailure | None:
    listed = manager.list_windows() if manager else None
    windows = candidates(manager, listed, family, window_id) if manager and listed else []
    if manager is None or not windows:
        return "unsupported" if managers.hides_windows(manager) else "not_found"
    window = windows[0] if len(windows) == 1 else _tell_apart(manager, family, windows, project)
    if window is None:
        return "ambiguous"
    if manager.activate(window.handle):
        return None
    has_focus = _poll(lambda: manager.list_windows().focus == window.handle, FOCUS_SECONDS)
    return None if has_focus else "refused"


def _tell_apart(
    manager: WindowManager, family: Sequence[Process], windows: Sequence[ListedWindow], project: str
) -> ListedWindow | None:
    """Pick the agent's window by setting its terminal's title and seeing which one changes."""
    title = f"{project} ({family[0].pid})"  # harmless where a terminal cannot restore the old one
    found: list[ListedWindow] = []

    def find_titled() -> bool:
        found[:] = [w for w in manager.list_windows().windows if f"({family[0].pid})" in w.title]
        return len(found) == 1

    with ttys.titled(family, title) as asked:
        if asked and _poll(find_titled, TITLE_SECONDS):
            return found[0]
    return by_title(windows, project)  # an editor, or a tab in the background, ignores the title


def _poll(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met
