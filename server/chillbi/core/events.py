"""Taking an agent's events, from `agent_event`, `chillbi hook` or `chillbi run`."""

import os
from collections.abc import Sequence

from chillbi.agents.adapter import Adapter, Place
from chillbi.agents.hook_format import folder_name, text
from chillbi.core import game
from chillbi.core.change import Change
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.rules.game import gacha
from chillbi.rules.game.shift import HIGH_STRESS
from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.session import Event, Session
from chillbi.system import processes

LOCK_SECONDS = 0.5  # an event is dropped sooner than hold up the agent
_STUCK_SECONDS = 3
_BRANCH_EVENTS = ("SessionStart", "UserPromptSubmit", "Stop")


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
    return (events[-1], session) if events[-1].name == "PermissionRequest" else None


def _read_remote(adapter: Adapter, payload: Json, name: str | None) -> list[Event]:
    """Its paths, processes and variables are another machine's."""
    from chillbi.agents.caller import IS_REMOTE

    token = IS_REMOTE.set(True)
    try:
        events = adapter.read(payload, name)
    finally:
        IS_REMOTE.reset(token)
    return [event._replace(folder="", transcript="", background=False) for event in events]


def apply_events(
    change: Change, events: Sequence[Event], agent: str, agent_name: str, place: Place | None
) -> Session:
    """Returns the last event's session."""
    everyone, process_time = change.live["agents"], processes.process_time()
    everyone.setdefault("reported", {})[agent] = change.now
    for event in events:
        session = everyone["sessions"].get(event.session)
        is_new = session is None
        if session is None:
            # Only now: looking at every session's process would slow each event.
            change.note(tracking.prune(everyone, processes.is_alive, change.now, os.path.exists))
            session = sessions.new_session(event.project, change.now)
            everyone["sessions"][event.session] = session
        session["agent"], session["agent_name"] = agent, agent_name
        event = event._replace(process_time=process_time)
        stressed = change.live["shift"]["stress"] >= HIGH_STRESS
        outcome, made = tracking.apply_event(everyone, event, stressed, change.moment)
        if not session.get("died"):
            _describe(session, event, place, is_new)
        if "slot" not in session or (session["ended"] and made):
            tracking.assign_slot(everyone, event.session, change.now)
        change.note(made + tracking.enforce_cap(everyone, change.now))
        _react(change, outcome, session["project"])
    assert session is not None
    return session


def _describe(session: Session, event: Event, place: Place | None, is_new: bool) -> None:
    if place is not None:
        session["pid"], session["started"], session["window_id"], session["status_file"] = place
        if "had_status_file" not in session and os.path.exists(place.status_file):
            session["had_status_file"] = True
    if event.context_percent is not None:
        session["context_percent"] = event.context_percent
    session["project"] = session["project"] or event.project
    if event.background:
        session["background"] = True
    elif event.name == "SessionStart":  # a person may resume a script's session
        session.pop("background", None)
    if event.title:
        session["title"] = event.title
    if event.transcript:
        session["transcript"] = event.transcript
    if event.folder and (is_new or event.name in _BRANCH_EVENTS):
        from chillbi.agents.git import read_branch

        session["branch"] = text(read_branch(event.folder), 60)
        session.setdefault("parent", folder_name(os.path.dirname(event.folder.rstrip("/\\"))))


def _react(change: Change, outcome: tracking.Outcome, project: str) -> None:
    if outcome.is_call:
        change.count_call()
    if outcome.winced:
        change.emit("wince", private=True)
    if outcome.turned_green:
        if ticket := gacha.claim_test_reward(change.collection, change.now):
            change.give_tickets(1)
        change.emit("celebrate", project=project, ticket=ticket, private=True)
        game.note_green_test(change)
    if outcome.suggests_break:
        change.emit("suggest_break", private=True)
