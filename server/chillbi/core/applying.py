"""Applying agents' reports to the state, under the lock."""

import logging
import os
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from chillbi import jsontext
from chillbi.core import game
from chillbi.core.change import Change
from chillbi.rules.game import gacha
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.events import Event, EventKind, Place, Report
from chillbi.rules.sessions.labels import assign_label, shows_branch
from chillbi.rules.sessions.session import Life, Moment, Session, new_session
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import Transition
from chillbi.store.hook_log import record_failure
from chillbi.store.inbox import Inbox
from chillbi.system import lifelines
from chillbi.wire import codec
from chillbi.wire.messages import Celebrate, Wince

log = logging.getLogger(__name__)


def apply_waiting(home: Path, change: Change, names: list[str]) -> None:
    """Apply these reports of the inbox. A damaged one is logged, and stops no other."""
    inbox, reports = Inbox(home), []
    for name in names:
        with _logged(home):
            if (data := inbox.read(name)) is not None:
                reports.append(codec.from_json(Report, jsontext.decode(data)))
    spared = {event.session_id for report in reports for event in report.events}
    for report in reports:
        with _logged(home):
            apply_report(home, change, report, spared)


@contextmanager
def _logged(home: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        log.warning("An agent's event was dropped: %s", record_failure(home, error))


def apply_report(home: Path, change: Change, report: Report, spared: Container[str] = ()) -> None:
    """Apply a report. The `spared` sessions have more reports waiting, so they are not pruned."""
    agents = change.agents
    agents["reported"][report.agent_id] = min(report.at, change.now)
    for event in report.events:
        name = event.session_id
        if is_new := name not in agents["sessions"]:
            if not change.has_new_session:  # its predecessors give up their labels and slots
                change.has_new_session = True
                change.note(prune(home, agents, change.now, spared))
            agents["sessions"][name] = new_session(event.project, min(report.at, change.now))
        session = agents["sessions"][name]
        session["agent_id"], session["agent_name"] = report.agent_id, report.agent_name
        was_ended = session["life"] == Life.ENDED
        if not is_new and _repeats_start(session, event, report.place):
            event = event._replace(kind=EventKind.ALIVE)
        # An event keeps its own time, but a session's time never runs backwards.
        at = min(change.now, max(report.at, session["seen_at"], session["changed_at"]))
        effects, made = tracking.apply_event(agents, event, Moment(at, event.awake))
        is_renamed = _describe(session, event, report.place)
        if is_new or is_renamed or (was_ended and session["life"] != Life.ENDED):
            assign_label(agents["sessions"], name)
        if is_new or (session["life"] == Life.ENDED and made):
            tracking.assign_slot(agents, name)
        change.note(made + tracking.enforce_cap(agents, change.now))
        _react(change, effects, session["project"])


def prune(home: Path, agents: Agents, now: float, spared: Container[str] = ()) -> list[Transition]:
    """Forget the sessions that are over, by looking at their processes."""
    return tracking.prune(agents, now, partial(lifelines.is_running, home), os.path.exists, spared)


def _repeats_start(session: Session, event: Event, place: Place | None) -> bool:
    """Return whether this is the start of a session that its other events have begun already."""
    is_same_process = place is None or session["process"] in (None, place.process)
    return (
        event.kind == EventKind.SESSION_START and session["life"] == Life.LIVE and is_same_process
    )


def _describe(session: Session, event: Event, place: Place | None) -> bool:
    """Store what the event says of the session itself, and return whether its name has changed."""
    before = session["project"], session["title"], shows_branch(session) and session["branch"]
    if place is not None:
        session["process"], session["window_id"] = place.process, place.window_id
        session["status_file"], session["has_terminal"] = place.status_file, place.has_terminal
        session["had_status_file"] |= place.has_status_file
    if event.context_percent is not None:
        session["context_percent"] = event.context_percent
    if event.background or event.kind == EventKind.SESSION_START:  # a person may resume a script's
        session["background"] = event.background
    if event.has_exited:
        session["life"] = Life.EXITED
    session["project"] = session["project"] or event.project
    session["title"] = event.title or session["title"]
    session["transcript"] = event.transcript or session["transcript"]
    # A subagent may have a worktree of its own, and the agent may have left the project's folder.
    if event.checkout and not event.subagent_id and event.project == session["project"]:
        session["parent"], session["branch"], session["is_worktree"] = event.checkout
    return before != (
        session["project"],
        session["title"],
        shows_branch(session) and session["branch"],
    )


def _react(change: Change, effects: tracking.Effects, project: str) -> None:
    if effects.is_call:
        change.count_call()
    if effects.winced:
        change.emit(Wince())
    if effects.turned_green:
        if ticket := gacha.claim_test_reward(change.collection, change.now):
            change.give_tickets(1)
        change.emit(Celebrate(project, ticket))
        game.note_green_test(change)
