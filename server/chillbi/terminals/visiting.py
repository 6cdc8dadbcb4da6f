"""Brings a session's terminal to the front. When in doubt it raises no window at all."""

from typing import Literal, NamedTuple

from chillbi.terminals import kinds, managers
from chillbi.terminals.finding import Locatable, Survey, family_of
from chillbi.terminals.pane import Pane
from chillbi.terminals.tab import RaiseFailure, TerminalTab

VisitFailure = Literal["remote", "no_terminal", "gone", "detached", "no_pane"] | RaiseFailure

_REASONS: dict[VisitFailure, str] = {
    "remote": "It runs on another machine.",
    "gone": "Its process has ended.",
    "no_terminal": "It runs in the background, with no terminal. Open it from `claude agents`.",
    "detached": "No terminal shows it. Run `tmux attach`, `screen -r` or `zellij attach`.",
    "no_pane": "Its terminal was raised, but its pane could not be selected.",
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
    """Show the session's pane and its tab, and give its terminal the focus."""
    if session.host:
        return VisitResult("remote")
    if not session.has_terminal:
        return VisitResult("no_terminal")
    family = family_of(session)
    if not family and (session.pid or not session.window_id):
        return VisitResult("gone" if session.pid else "not_found")
    with managers.current() as manager:
        place = kinds.locate(Survey(manager), family, session.project, session.window_id)
        return VisitResult(_visit(place))


def _visit(place: TerminalTab | Pane) -> VisitFailure | None:
    if isinstance(place, TerminalTab):
        return place.visit()
    # A client whose window cannot be found may be on another machine, so the next is tried.
    failures: dict[int, VisitFailure] = {}
    for client, outer in kinds.locate_clients(place):
        if (failure := _visit(outer)) is None:
            return None if place.show(client) else "no_pane"
        failures[client] = failure
    for client, failure in failures.items():
        # A command that is run inside the multiplexer needs no window raised.
        return None if place.show(client) and place.holds_caller() else failure
    return "not_found" if place.clients() is None else "detached"
