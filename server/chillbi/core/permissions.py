"""Showing a permission prompt on the pet's card. On any error or doubt, no decision is made."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from chillbi.agents.adapter import Adapter
from chillbi.core.context import Context
from chillbi.core.corrections import current_state
from chillbi.core.reporting import may_be_answered
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.launch.presence import window_pid
from chillbi.rules.sessions import tool_calls
from chillbi.rules.sessions.events import Event, EventKind, Report
from chillbi.rules.sessions.permissions import HOLD_SECONDS, HOOK_SECONDS, Behavior
from chillbi.store.hook_log import record_failure
from chillbi.wire.address import Address, running_hub
from chillbi.wire.messages import Ask, Decision

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.4


def ask_user(
    ctx: Context, adapter: Adapter, payload: Json, report: Report
) -> Callable[[threading.Event], Behavior | None] | None:
    """Return a function that waits for the user's answer, or None to leave it to the terminal.

    The function stops waiting when the event that it is given is set.
    """
    if not may_be_answered(ctx.home, report):
        return None
    event = report.events[-1]
    if (session := ctx.read()[0].live["agents"]["sessions"].get(event.session_id)) is None:
        return None
    address, question = running_hub(ctx.home), adapter.question(payload, session)
    if address is None or question is None or not question.fits or window_pid(ctx.home) is None:
        return None
    if question.holds_prompt and session["background"]:
        return None  # nobody watches a script, and it would be blocked meanwhile
    message = Ask(
        session["project"],
        event.tool,
        question.detail,
        event.session_id,
        question.description,
        question.preview,
        question.holds_prompt,
    )
    seconds = HOLD_SECONDS if question.holds_prompt else HOOK_SECONDS - 10

    def wait(cancelled: threading.Event) -> Behavior | None:
        try:
            behavior = _ask(ctx, address, message, event, seconds, cancelled)
        except Exception as error:
            log.warning(
                "The pet could not ask for a permission: %s", record_failure(ctx.home, error)
            )
            return None
        if behavior is None:
            return None
        kind = EventKind.PERMISSION_ALLOWED if behavior == "allow" else EventKind.PERMISSION_DENIED
        now = ctx.moment()
        with suppress(Refusal):
            ctx.submit(
                report._replace(at=now.time, events=(event._replace(kind=kind, awake=now.awake),))
            )
        return behavior

    return wait


def _ask(
    ctx: Context,
    address: Address,
    message: Ask,
    event: Event,
    seconds: float,
    cancelled: threading.Event,
) -> Behavior | None:
    from chillbi.wire import client  # it needs websockets, which the plugin may not have yet

    deadline = ctx.clock.monotonic() + seconds
    # Closing the connection removes the card.
    with client.connect_trusted(address, timeout=1) as hub:
        client.send(hub, message)
        while ctx.clock.monotonic() < deadline and not cancelled.is_set():
            with suppress(TimeoutError):
                if isinstance(answer := client.receive(hub, _POLL_SECONDS), Decision):
                    return answer.behavior
            if not _is_unanswered(ctx, event):
                break
    return None


def _is_unanswered(ctx: Context, event: Event) -> bool:
    state, _ = current_state(ctx)
    session = state.live["agents"]["sessions"].get(event.session_id)
    return session is not None and tool_calls.is_unanswered(session, event)
