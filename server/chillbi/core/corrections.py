"""Correcting the stored sessions from clients' files and dead processes, which fire no hook."""

import logging
from contextlib import suppress

from chillbi.agents import IDS, find_adapter
from chillbi.core import applying
from chillbi.core.context import READER_SECONDS, Context
from chillbi.errors import Refusal
from chillbi.rules.game.state import State
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.activity import Activity
from chillbi.rules.sessions.events import Observation, Status
from chillbi.rules.sessions.session import Life, Moment, Session, activity_of, last_seen
from chillbi.rules.sessions.tracking import Agents
from chillbi.rules.sessions.transitions import CHECKPOINT_SECONDS, Transition

log = logging.getLogger(__name__)

THINKING_SECONDS = 20 * 60  # after this long a silence, a turn is taken to be over

# By session: the time of its last event when it was observed, and what was seen.
_Observations = dict[str, tuple[float, Observation]]


def current_state(ctx: Context) -> tuple[State, float]:
    """Return the state and the time, with the inbox applied and the sessions corrected."""
    state, now = ctx.read()
    return corrected(ctx, state, now), now


def corrected(ctx: Context, state: State, now: float) -> State:
    """Return the state with its sessions corrected. A correction is saved like any other change."""
    agents = state.live["agents"]
    moment = Moment(now, ctx.clock.monotonic())
    observations, outline = _observe_all(agents, moment), _outline(agents)
    if _apply(ctx, agents, observations, moment) or outline != _outline(agents):
        # This also takes in the last report of an agent that has exited since the state was read.
        with suppress(Refusal), ctx.change(activity=False, timeout=READER_SECONDS) as change:
            change.note(_apply(ctx, change.agents, observations, change.moment))
            state = change.state
    return state


def _outline(agents: Agents) -> list[tuple[object, ...]]:
    """Return what must be saved even if it changes with no transition."""
    sessions = agents["sessions"].values()
    closed = [(name, each["is_listed"]) for name, each in agents["closed"].items()]
    return [
        *((s["label"], s["changed_at"], s["reason"], s["resets_at"]) for s in sessions),
        *closed,
    ]


def _observe_all(agents: Agents, now: Moment) -> _Observations:
    return {
        name: (session["seen_at"], _observe(name, session, now))
        for name, session in agents["sessions"].items()
        if session["life"] == Life.LIVE and not session["host"]
    }


def _observe(name: str, session: Session, now: Moment) -> Observation:
    seen = Observation()
    if session["agent_id"] in IDS:
        adapter = find_adapter(session["agent_id"])
        try:
            seen = adapter.observe(name, session) or seen
        except Exception as error:  # another program's file must not take the state down
            log.warning("%s could not be observed: %s", adapter.name, type(error).__name__)
    signs_of_life = last_seen(session), Moment(session["changed_at"]), Moment(seen.at)
    silence = min(map(now.seconds_since, signs_of_life))
    is_stuck = activity_of(session) == Activity.THINKING and silence > THINKING_SECONDS
    if is_stuck and not (seen.status or seen.events):
        return seen._replace(status=Status.SILENT, at=session["seen_at"] + CHECKPOINT_SECONDS)
    return seen


def _apply(
    ctx: Context, agents: Agents, observations: _Observations, now: Moment
) -> list[Transition]:
    made = []
    for name, session in agents["sessions"].items():
        session["changed_at"] = min(session["changed_at"], now.time)  # the clock may be set back
        if name in observations and observations[name][0] == session["seen_at"]:
            made += tracking.apply_observation(agents, name, observations[name][1], now)
    # A script's agent exits as its turn ends. It is kept for one look, so that `done` shows.
    just_done = {t.session_id for t in made if t.after == Activity.DONE and now.time - t.at < 2}
    return made + applying.prune(ctx.home, agents, now.time, just_done)
