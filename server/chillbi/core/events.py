"""Applying an agent's events, which come from `agent_event`, `chillbi hook` or `chillbi run`."""

import os
from collections.abc import Sequence

from chillbi.agents.adapter import Adapter, Place
from chillbi.agents.caller import IS_REMOTE
from chillbi.agents.fields import folder_name, text
from chillbi.agents.git import read_branch
from chillbi.core import game
from chillbi.core.change import Change
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.rules.game import gacha
from chillbi.rules.game.shift import HIGH_STRESS
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.events import STARTS, Event, EventKind
from chillbi.rules.sessions.session import Life, Session, new_session
from chillbi.system import processes
from chillbi.wire.messages import Celebrate, SuggestBreak, Wince

LOCK_SECONDS = 0.5  # after this wait the event is dropped, so that the agent is not held up
_STUCK_SECONDS = 3
_BRANCH_EVENTS = (*STARTS, EventKind.TURN_END)


def take(
    ctx: Context, adapter: Adapter, payload: Json, name: str | None = None
) -> tuple[Event, Session] | None:
    """Apply a hook's payload. If it asks for a permission, return that event and its session."""
    events = _read_remote(adapter, payload, name) if ctx.remote else adapter.read(payload, name)
    if not events:
        return None
    place = Place() if ctx.remote else adapter.locate(payload)
    # Behind a stuck lock, the waits of several hooks at once would add up past their timeout.
    is_stuck = ctx.clock.monotonic() - ctx.lock_stuck_at < _STUCK_SECONDS
    try:
        with ctx.change(timeout=0.02 if is_stuck else LOCK_SECONDS) as change:
            session = apply_events(change, events, adapter.id, adapter.name, place)
    except Refusal:
        ctx.lock_stuck_at = ctx.clock.monotonic()
        raise
    ctx.lock_stuck_at = float("-inf")
    return (events[-1], session) if events[-1].kind == EventKind.PERMISSION_REQUEST else None


def _read_remote(adapter: Adapter, payload: Json, name: str | None) -> list[Event]:
    """Translate another machine's payload without using local paths, processes or variables."""
    token = IS_REMOTE.set(True)
    try:
        events = adapter.read(payload, name)
    finally:
        IS_REMOTE.reset(token)
    return [event._replace(folder="", transcript="", background=False) for event in events]


def apply_events(
    change: Change, events: Sequence[Event], agent_id: str, agent_name: str, place: Place | None
) -> Session:
    """Apply the events in order, and return the last one's session."""
    agents, process_time = change.agents, processes.process_time()
    agents["reported"][agent_id] = change.now
    for event in events:
        if is_new := event.session_id not in agents["sessions"]:
            # Prune only for a new session, since checking every process would slow each event.
            change.note(tracking.prune(agents, change.now, processes.is_alive, os.path.exists))
            agents["sessions"][event.session_id] = new_session(event.project, change.now)
        session = agents["sessions"][event.session_id]
        session["agent_id"], session["agent_name"] = agent_id, agent_name
        event = event._replace(process_time=process_time)
        stressed = change.live["shift"]["stress"] >= HIGH_STRESS
        effects, made = tracking.apply_event(agents, event, change.moment, stressed=stressed)
        if session["life"] != Life.DIED:
            _describe(session, event, place, is_new)
        if is_new or (session["life"] == Life.ENDED and made):
            tracking.assign_slot(agents, event.session_id)
        change.note(made + tracking.enforce_cap(agents, change.now))
        _react(change, effects, session["project"])
    return session


def _describe(session: Session, event: Event, place: Place | None, is_new: bool) -> None:
    if place is not None:
        session["process"], session["window_id"], session["status_file"] = place
        session["had_status_file"] |= os.path.exists(place.status_file)
    if event.context_percent is not None:
        session["context_percent"] = event.context_percent
    session["project"] = session["project"] or event.project
    # A person may resume a scripted session.
    if event.background or event.kind == EventKind.SESSION_START:
        session["background"] = event.background
    session["title"] = event.title or session["title"]
    session["transcript"] = event.transcript or session["transcript"]
    if event.folder and (is_new or event.kind in _BRANCH_EVENTS):
        session["branch"] = text(read_branch(event.folder), 60)
        parent = folder_name(os.path.dirname(event.folder.rstrip("/\\")))
        session["parent"] = session["parent"] or parent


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
    if effects.suggests_break:
        change.emit(SuggestBreak())
