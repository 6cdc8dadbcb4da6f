"""Offering a permission prompt on the pet's card. In any doubt there is no decision."""

import logging
from collections.abc import Callable
from contextlib import suppress
from threading import Event as Signal

from chillbi import jsontext
from chillbi.agents.adapter import Adapter, Decision
from chillbi.core import corrections
from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.launch.presence import window_pid
from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions import tracking
from chillbi.rules.sessions.permissions import HOLD_SECONDS, HOOK_SECONDS
from chillbi.rules.sessions.session import Event, Session
from chillbi.store.preferences import read_preferences
from chillbi.wire.address import Address, read_address

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.4


def ask_user(
    ctx: Context, adapter: Adapter, payload: Json, event: Event, session: Session
) -> Callable[[Signal], Decision | None] | None:
    """A function that waits for the user's answer until it is signalled to stop.

    None if the request is left to the terminal.
    """
    if read_preferences(ctx.home).get("answer_permissions") is not True:
        return None
    address, question = read_address(ctx.home), adapter.question(payload, session)
    if address is None or question is None or not question.fits or window_pid(ctx.home) is None:
        return None
    if question.holds_prompt and session.get("background"):
        return None  # nobody watches a script, and it would stand still meanwhile
    about = {"project": session["project"], "tool": event.tool, "session": event.session}
    message = {"type": "ask", **about, **question._asdict()}
    seconds = HOLD_SECONDS if question.holds_prompt else HOOK_SECONDS - 10

    def wait(cancelled: Signal) -> Decision | None:
        try:
            behavior = _ask(ctx, address, message, event, seconds, cancelled)
        except Exception as error:
            log.warning(f"The pet could not ask for a permission: {type(error).__name__}")
            return None
        if behavior not in ("allow", "deny"):
            return None
        allowed = behavior == "allow"
        with suppress(Refusal), ctx.change(timeout=1) as change:
            everyone = change.live["agents"]
            change.note(tracking.apply_answer(everyone, event, change.moment, allowed=allowed))
        return "allow" if allowed else "deny"

    return wait


def _ask(
    ctx: Context, address: Address, message: Json, event: Event, seconds: float, cancelled: Signal
) -> object:
    from chillbi.wire.client import connect_trusted

    deadline = ctx.clock.monotonic() + seconds
    # Leaving closes the connection, and that takes the card away.
    with connect_trusted(address, timeout=1) as hub:
        hub.send(jsontext.encode(message), text=True)
        while ctx.clock.monotonic() < deadline and not cancelled.is_set():
            with suppress(TimeoutError):
                if (answer := jsontext.decode(hub.recv(_LOOK_SECONDS)))["type"] == "decision":
                    return answer["behavior"]
            if not _is_unanswered(ctx, event):
                break
    return None


def _is_unanswered(ctx: Context, event: Event) -> bool:
    state, now = ctx.store.read()
    corrections.refresh(state.live["agents"], now)
    session = state.live["agents"]["sessions"].get(event.session)
    return session is not None and sessions.is_asking(session, event)
