"""The agents' sessions as they are now: the stored events, corrected by what can be observed."""

import logging
import os
from contextlib import suppress

from chillbi.agents import DEFAULT, IDS, find_adapter
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.roster import roster
from chillbi.rules.sessions.session import Observed, Session
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import CHECKPOINT_SECONDS, Now, Transition
from chillbi.system import processes

log = logging.getLogger(__name__)

_SAVE_SECONDS = 0.1  # a reader that cannot get the lock leaves the saving to the next one

# By session: the time of the last event that the look took into account, and what it saw.
_Looks = dict[str, tuple[float, Observed]]


def current_agents(ctx: Context, everyone: Agents, now: float) -> Json:
    """The `agents` part of the state. A correction is saved like any other change."""
    looks = _look(everyone, now)
    lacks_slot = any("slot" not in session for session in everyone["sessions"].values())
    if _correct(everyone, looks, Now(now)) or lacks_slot:
        with suppress(Refusal), ctx.change(activity=False, timeout=_SAVE_SECONDS) as change:
            change.note(_correct(change.live["agents"], looks, change.moment))
    return roster(everyone, now)


def refresh(everyone: Agents, now: float) -> None:
    """Catch up with dead agents, and with what happened in their terminals. Nothing is saved."""
    _correct(everyone, _look(everyone, now), Now(now))


def _look(everyone: Agents, now: float) -> _Looks:
    return {
        name: (session["seen_at"], seen)
        for name, session in everyone["sessions"].items()
        if (seen := _observe(name, session, now))
    }


def _observe(name: str, session: Session, now: float) -> Observed | None:
    agent = session.get("agent", DEFAULT)
    if session["ended"] or session.get("died") or "host" in session or agent not in IDS:
        return None
    adapter = find_adapter(agent)
    try:
        seen = adapter.observe(name, session) or Observed()
    except Exception as error:  # another program's file must not take the state down
        log.warning(f"A session of {adapter.name} could not be observed: {type(error).__name__}")
        seen = Observed()
    silence = now - max(session["seen_at"], session["changed_at"])
    is_stuck = sessions.activity(session) == "thinking" and silence > adapter.thinking_seconds
    if is_stuck and not (seen.status or seen.events):
        return seen._replace(status="idle", at=session["seen_at"] + CHECKPOINT_SECONDS)
    return seen


def _correct(everyone: Agents, looks: _Looks, now: Now) -> list[Transition]:
    made = []
    for name, session in everyone["sessions"].items():
        if "slot" not in session:  # a 1.0 server wrote it
            tracking.assign_slot(everyone, name, now.time)
        if name in looks and looks[name][0] == session["seen_at"]:
            made += tracking.apply_observed(everyone, name, looks[name][1], now)
    return made + tracking.prune(everyone, processes.is_alive, now.time, os.path.exists)
