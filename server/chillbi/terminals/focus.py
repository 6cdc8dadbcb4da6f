"""Tells whether the active window, or another, is a session's terminal. It switches nothing."""

import logging
import sys
from collections.abc import Iterable, Iterator

from chillbi.terminals import kinds, managers
from chillbi.terminals.finding import Locatable, Survey, family_of
from chillbi.terminals.pane import Pane
from chillbi.terminals.tab import TerminalTab

log = logging.getLogger(__name__)


def focused(sessions: Iterable[Locatable]) -> frozenset[str]:
    """Return the ids of the sessions that certainly have the keyboard."""
    if not (local := _local(sessions)):
        return frozenset()
    try:
        with managers.current() as manager:
            found = _locate_each(Survey(manager), local) if manager else ()
            return frozenset(name for name, place in found if _has_focus(place))
    except Exception:  # a sound waits for this answer, and an error would lose it
        log.exception("The terminal that has the focus could not be found.")
        return frozenset()


def is_terminal(sessions: Iterable[Locatable], handle: str) -> bool:
    """Return whether a window is a terminal of these sessions. On macOS, `handle` is a pid."""
    if not (local := _local(sessions)):
        return False
    with managers.current() as manager:
        survey = Survey(manager)
        handles = {handle}
        if sys.platform == "darwin":
            handles = {each.handle for each in survey.listed.windows if str(each.pid) == handle}
        return any(
            window.handle in handles
            for _, place in _locate_each(survey, local)
            for tab in kinds.outer_tabs(place)
            for window in tab.windows
        )


def _local(sessions: Iterable[Locatable]) -> list[Locatable]:
    return [each for each in sessions if not each.host and (each.pid or each.window_id)]


def _locate_each(
    survey: Survey, sessions: list[Locatable]
) -> Iterator[tuple[str, TerminalTab | Pane]]:
    for session in sessions:
        # Once its process has gone, its window's id may have passed to another window.
        if (family := family_of(session)) or not session.pid:
            yield session.id, kinds.locate(survey, family, session.project, session.window_id)


def _has_focus(place: TerminalTab | Pane) -> bool:
    if isinstance(place, TerminalTab):
        return place.has_focus()
    return any(
        _has_focus(outer) and place.is_shown(client)
        for client, outer in kinds.locate_clients(place)
    )
