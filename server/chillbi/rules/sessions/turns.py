"""How each event and status changes a session's turn and its subagents."""

from collections.abc import Callable

from chillbi.rules.sessions import lateness, tool_calls
from chillbi.rules.sessions.activity import IN_TURN, Activity
from chillbi.rules.sessions.events import TOOL_ENDS, Event, EventKind, Status
from chillbi.rules.sessions.lateness import ALL_REQUESTS, is_before
from chillbi.rules.sessions.session import (
    MAIN_AGENT,
    Life,
    Session,
    ToolCall,
    activity_of,
    has_stopped,
    waits_for_subagent,
)
from chillbi.rules.sessions.tool_calls import MAX_OPEN

_IDLE = "idle"  # the key in `settled` of the client's last word that it is idle
_BOUNDARIES = (
    *(EventKind.SESSION_END, EventKind.PROMPT),
    *(EventKind.TURN_END, EventKind.TURN_FAILURE, EventKind.INTERRUPT),
)
_IN_A_TURN = (
    *(EventKind.TOOL_START, *TOOL_ENDS, EventKind.PERMISSION_REQUEST),
    *(EventKind.TURN_END, EventKind.TURN_FAILURE, EventKind.INTERRUPT),
)


def apply(session: Session, event: Event) -> None:
    if event.kind in _BOUNDARIES and event.subagent_id == MAIN_AGENT:
        if event.kind == EventKind.PROMPT and lateness.knows_turn(session, event):
            return
        session["boundary"] = session["boundary"] if event.awake is None else event.awake
    if event.kind == EventKind.IDLE and event.awake is not None:
        session["settled"][_IDLE] = event.awake
    is_request = event.kind in (EventKind.PERMISSION_REQUEST, EventKind.WAITING)
    if is_request and lateness.was_settled_since(session, event, ALL_REQUESTS):
        return
    _RULES[event.kind](session, event)
    if lateness.was_settled_since(session, event, _IDLE):
        _idle(session, event)


def begins_turn(session: Session, event: Event) -> bool:
    """Return whether the event is the first of a turn, perhaps ahead of that turn's prompt."""
    if event.subagent_id != MAIN_AGENT or lateness.knows_turn(session, event):
        return False
    return event.kind == EventKind.PROMPT or (bool(event.turn_id) and event.kind in _IN_A_TURN)


def confirm_stop(session: Session) -> None:
    """End a turn whose agent has stopped, now that nothing else keeps it going."""
    ends_in_question = session["ends_in_question"]
    stop(session, Activity.DONE)
    session["ends_in_question"] = ends_in_question


def apply_status(session: Session, status: Status | None) -> None:
    """Apply what the client's files say, for the changes that fire no hook."""
    base = session["base_activity"]
    if status == Status.BUSY:  # the user allowed a tool, or a queued prompt began
        session["requests"], session["base_activity"] = [], Activity.THINKING
    elif status in (Status.IDLE, Status.SILENT) and session["is_stopping"]:
        confirm_stop(session)
    elif status in (Status.IDLE, Status.SILENT):
        if status == Status.IDLE and base == Activity.THINKING:  # the user pressed Esc
            session["interrupted_turn"] = session["turn_id"]
        stop(session, Activity.IDLE if base == Activity.THINKING else base)
        if status == Status.SILENT:  # that is a guess, so the turn's real end still counts
            _reopen_turn(session)
    elif status == Status.FAILED and activity_of(session) in IN_TURN:
        stop(session, Activity.FAILED)
    elif status == Status.ENDED:
        stop(session, Activity.IDLE)
        session["life"] = Life.ENDED


def revive(session: Session) -> None:
    """Take back a death: the session has been heard from, so its turn goes on."""
    session["life"], session["base_activity"] = Life.LIVE, Activity.THINKING
    _reopen_turn(session)


def _reopen_turn(session: Session) -> None:
    session["past_turns"] = [turn for turn in session["past_turns"] if turn != session["turn_id"]]


def stop(session: Session, outcome: Activity, turn_id: str = "") -> None:
    """End the turn, with all its tools and subagents."""
    _end_turn(session, outcome, turn_id)
    session["has_workflow"] = False
    _keep_subagents(session, [])


def _keep_subagents(session: Session, running: list[str]) -> None:
    for subagent in session["subagents"]:
        if subagent not in running:
            lateness.remember(session["past_subagents"], subagent)
    session["subagents"] = running
    tool_calls.close_tools(session, lambda call: call["subagent_id"] not in (MAIN_AGENT, *running))


def _end_turn(session: Session, outcome: Activity, turn_id: str) -> None:
    tool_calls.close_tools_of(session, MAIN_AGENT)
    lateness.remember(session["past_turns"], turn_id or session["turn_id"])
    session["ends_in_question"] &= outcome == session["base_activity"]
    if outcome != session["base_activity"]:
        session["reason"] = session["resets_at"] = None
    session["base_activity"], session["compacting"] = outcome, False
    session["is_stopping"] = False


def _is_overtaken(session: Session, ending: Event) -> bool:
    """Return whether the next turn's tools came before this turn's end. If so, close the older."""
    calls = (*session["tools"].values(), *session["requests"])
    own = [call for call in calls if call["subagent_id"] == MAIN_AGENT]
    older = [call for call in own if not is_before(ending.awake, call["awake"])]
    if is_overtaken := len(older) < len(own):
        tool_calls.close_tools(session, lambda call: call in older)
    return is_overtaken


def _session_start(session: Session, event: Event) -> None:
    stop(session, Activity.IDLE, event.turn_id)
    session["life"], session["shells"] = Life.LIVE, 0


def _session_end(session: Session, event: Event) -> None:
    stop(session, Activity.IDLE, event.turn_id)
    session["life"] = Life.ENDED


def _prompt(session: Session, event: Event) -> None:
    def is_older(call: ToolCall) -> bool:  # a prompt may arrive after the tools that it led to
        return not is_before(event.awake, call["awake"])

    tool_calls.close_tools(
        session, lambda call: call["subagent_id"] == MAIN_AGENT and is_older(call)
    )
    session["requests"] = [call for call in session["requests"] if not is_older(call)]
    session["turn_id"], session["life"] = event.turn_id, Life.LIVE
    _go_on(session)


def _go_on(session: Session) -> None:
    session["base_activity"], session["compacting"] = Activity.THINKING, False
    session["is_stopping"] = False


def _tool_start(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"]:
        return
    if event.subagent_id in session["past_subagents"] or lateness.is_interrupted(session, event):
        lateness.note_outdated(session, event)
        return
    tool_calls.open_tool(session, event)
    if event.subagent_id == MAIN_AGENT:  # also after a turn's end, which a hook may have refused
        _go_on(session)


def _tool_end(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"]:
        return
    tool_calls.end_tool(session, event)
    if event.interrupted and event.subagent_id == MAIN_AGENT:
        session["boundary"] = event.awake
        _interrupt(session, event)


def _idle(session: Session, event: Event) -> None:
    if session["is_stopping"]:
        if has_stopped(session) and not session["may_be_woken"]:
            confirm_stop(session)
    elif session["base_activity"] == Activity.THINKING and not session["requests"]:
        _end_turn(session, Activity.IDLE, event.turn_id)  # an interruption that no hook reported


def _turn_end(session: Session, event: Event) -> None:
    if event.subagent_id:  # a subagent's model error, or a compaction's: the main agent goes on
        _subagent_end(session, event)
        session["compacting"] = False
        return
    if event.may_be_subagent and waits_for_subagent(session):
        return
    if lateness.is_of_earlier_turn(session, event) or _is_overtaken(session, event):
        return
    has_failed = event.kind == EventKind.TURN_FAILURE
    is_repeat = event.turn_id in session["past_turns"] and session["base_activity"] not in IN_TURN
    if event.may_go_on and is_repeat:
        return
    if event.may_go_on:
        tool_calls.close_tools_of(session, MAIN_AGENT)
        _go_on(session)
        session["is_stopping"] = True
    else:
        _end_turn(session, Activity.FAILED if has_failed else Activity.DONE, event.turn_id)
    if event.failure:
        session["reason"], session["resets_at"] = event.failure
    if not has_failed:
        known, began = session["shell_turns"], session["turn_began"]
        session["shell_turns"] = {name: known.get(name, began) for name in event.running_shells}
        session["shells"], session["has_workflow"] = len(event.running_shells), event.has_workflow
    session["ends_in_question"] = event.ends_in_question
    session["may_be_woken"] = event.may_be_woken
    running = session["subagents"] if event.running_subagents is None else event.running_subagents
    _keep_subagents(session, [name for name in running if name not in session["past_subagents"]])


def _interrupt(session: Session, event: Event) -> None:
    if lateness.is_of_earlier_turn(session, event) or _is_overtaken(session, event):
        return
    # A subagent in the foreground dies with the tool that waits for it, and reports nothing.
    if waits_for_subagent(session):
        _keep_subagents(session, [])
    asking = [(call["subagent_id"], call["input_hash"]) for call in session["requests"]]
    tool_calls.close_tools(
        session, lambda call: (call["subagent_id"], call["input_hash"]) in asking
    )
    session["interrupted_turn"] = event.turn_id or session["turn_id"]
    _end_turn(session, Activity.IDLE, event.turn_id)


def _subagent_start(session: Session, event: Event) -> None:
    # A subagent can be resumed, in a later turn or by an open tool. Any other start is a repeat.
    subagent, start = event.subagent_id, f"{event.subagent_id} {event.turn_id}"
    if start in session["past_starts"] and not waits_for_subagent(session):
        return
    lateness.remember(session["past_starts"], start)
    session["past_subagents"] = [name for name in session["past_subagents"] if name != subagent]
    if subagent and subagent not in session["subagents"]:
        session["subagents"] = [*session["subagents"], subagent][-MAX_OPEN:]


def _subagent_end(session: Session, event: Event) -> None:
    lateness.remember(session["past_subagents"], event.subagent_id)
    session["subagents"] = [name for name in session["subagents"] if name != event.subagent_id]
    if event.subagent_id:
        tool_calls.close_tools_of(session, event.subagent_id)


def _compaction(session: Session, event: Event) -> None:
    session["compacting"] = event.kind == EventKind.COMPACTION_START


_RULES: dict[EventKind, Callable[[Session, Event], None]] = {
    EventKind.SESSION_START: _session_start,
    EventKind.SESSION_END: _session_end,
    EventKind.ALIVE: lambda session, event: None,
    EventKind.PROMPT: _prompt,
    EventKind.TOOL_START: _tool_start,
    EventKind.TOOL_END: _tool_end,
    EventKind.TOOL_FAILURE: _tool_end,
    EventKind.BATCH_END: tool_calls.end_batch,
    EventKind.PERMISSION_REQUEST: tool_calls.open_request,
    EventKind.PERMISSION_ALLOWED: tool_calls.answer_requests,
    EventKind.PERMISSION_DENIED: tool_calls.answer_requests,
    EventKind.WAITING: tool_calls.open_unnamed_request,
    EventKind.IDLE: _idle,
    EventKind.TURN_END: _turn_end,
    EventKind.TURN_FAILURE: _turn_end,
    EventKind.INTERRUPT: _interrupt,
    EventKind.SUBAGENT_START: _subagent_start,
    EventKind.SUBAGENT_END: _subagent_end,
    EventKind.COMPACTION_START: _compaction,
    EventKind.COMPACTION_END: _compaction,
}
