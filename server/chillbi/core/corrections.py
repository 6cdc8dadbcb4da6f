"""Correcting the stored sessions from clients' files and dead processes, which fire no hook."""

import logging
import os
from contextlib import suppress

from chillbi.agents import IDS, find_adapter
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.activity import Activity
from chillbi.rules.sessions.events import Observation, Status
from chillbi.rules.sessions.session import Life, Session, activity_of
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import CHECKPOINT_SECONDS, Moment, Transition
from chillbi.system import processes

log = logging.getLogger(__name__)

_SAVE_SECONDS = 0.1  # a reader that cannot get the lock leaves the saving to the next one

# By session: the time of its last event when it was observed, and what was seen.
_Observations = dict[str, tuple[float, Observation]]


def correct_and_save(ctx: Context, agents: Agents, now: float) -> None:
    """Correct the caller's copy of the sessions, and the stored ones if any has changed."""
    observations = _observe_all(agents, now)
    if _apply(agents, observations, Moment(now)):
        with suppress(Refusal), ctx.change(activity=False, timeout=_SAVE_SECONDS) as change:
            change.note(_apply(change.agents, observations, change.moment))


def correct(agents: Agents, now: float) -> None:
    """Correct the caller's copy of the sessions, and save nothing."""
    _apply(agents, _observe_all(agents, now), Moment(now))


def _observe_all(agents: Agents, now: float) -> _Observations:
    return {
        name: (session["seen_at"], _observe(name, session, now))
        for name, session in agents["sessions"].items()
        if session["life"] == Life.LIVE and not session["host"] and session["agent_id"] in IDS
    }


def _observe(name: str, session: Session, now: float) -> Observation:
    adapter = find_adapter(session["agent_id"])
    try:
        seen = adapter.observe(name, session) or Observation()
    except Exception as error:  # another program's file must not take the state down
        log.warning("A session of %s could not be observed: %s", adapter.name, type(error).__name__)
        seen = Observation()
    silence = now - max(session["seen_at"], session["changed_at"])
    is_stuck = activity_of(session) == Activity.THINKING and silence > adapter.thinking_seconds
    if is_stuck and not (seen.status or seen.events):
        return seen._replace(status=Status.IDLE, at=session["seen_at"] + CHECKPOINT_SECONDS)
    return seen


def _apply(agents: Agents, observations: _Observations, now: Moment) -> list[Transition]:
    made = []
    for name, session in agents["sessions"].items():
        if name in observations and observations[name][0] == session["seen_at"]:
            made += tracking.apply_observation(agents, name, observations[name][1], now)
    return made + tracking.prune(agents, now.time, processes.is_alive, os.path.exists)
