"""How each event changes a session. Events may be repeated, or arrive out of order."""

from collections.abc import Callable

from chillbi.rules.sessions.activity import IN_TURN, Activity
from chillbi.rules.sessions.events import Event, EventKind, Status
from chillbi.rules.sessions.session import (
    MAIN_AGENT,
    Life,
    Session,
    ToolCall,
    activity_of,
    waits_for_subagent,
)

REMEMBERED = 32  # past tools, turns and subagents: enough to recognise a repeat
MAX_OPEN = 256
_NO_ID = "~"  # followed by the input's hash, it is the key of a tool that came with no id


def apply(session: Session, event: Event) -> None:
    _RULES[event.kind](session, event)


def apply_status(session: Session, status: Status | None) -> None:
    """Apply what the client's files say, for the changes that fire no hook."""
    base = session["base_activity"]
    if status == Status.BUSY:  # the user allowed a tool, or a queued prompt began
        session["requests"], session["base_activity"] = [], Activity.THINKING
    elif status == Status.IDLE:  # the user interrupted the turn, or stopped its subagents
        stop(session, Activity.IDLE if base == Activity.THINKING else base)
    elif status == Status.FAILED and activity_of(session) in IN_TURN:
        stop(session, Activity.FAILED)
    elif status == Status.ENDED:
        stop(session, Activity.IDLE)
        session["life"] = Life.ENDED


def answer(session: Session, request: Event, *, allowed: bool) -> None:
    """Record the user's answer to a request. A denied tool is closed, since no hook will."""
    session["requests"] = [call for call in session["requests"] if not _is_about(call, request)]
    if not allowed:
        _close_tools(session, lambda call: _is_about(call, request))


def stop(session: Session, outcome: Activity, turn_id: str = "") -> None:
    """End the turn, with all its tools and subagents."""
    _end_turn(session, outcome, turn_id)
    _keep_subagents(session, [])


def tool_key(session: Session, event: Event) -> str:
    """Return the key of the event's tool among the open ones. Some clients give tools no id."""
    if event.tool_id:
        return event.tool_id
    key, tools = _NO_ID + event.input_hash, session["tools"]
    if key in tools or event.kind == EventKind.TOOL_START:
        return key
    return next((other for other in tools if other[:1] in ("", _NO_ID)), key)


def is_unanswered(session: Session, request: Event) -> bool:
    return any(_is_about(call, request) for call in session["requests"])


def _is_about(call: ToolCall, event: Event) -> bool:
    return (call["subagent_id"], call["input_hash"]) == (event.subagent_id, event.input_hash)


def _call_of(event: Event) -> ToolCall:
    return ToolCall(
        subagent_id=event.subagent_id,
        tool=event.tool,
        work=event.work,
        input_hash=event.input_hash,
        process_time=event.process_time,
    )


def _remember(past: list[str], name: str) -> None:
    if name and name not in past:
        past[:] = [*past, name][-REMEMBERED:]


def _remember_tool(session: Session, tool_id: str, input_hash: str) -> None:
    if tool_id[:1] not in ("", _NO_ID):
        past = session["past_tools"] | {tool_id: input_hash}
        session["past_tools"] = dict(list(past.items())[-REMEMBERED:])


def _close_tools(session: Session, chosen: Callable[[ToolCall], bool]) -> None:
    for tool_id, call in list(session["tools"].items()):
        if chosen(call):
            _remember_tool(session, tool_id, session["tools"].pop(tool_id)["input_hash"])
    session["requests"] = [call for call in session["requests"] if not chosen(call)]


def _close_tools_of(session: Session, subagent_id: str) -> None:
    _close_tools(session, lambda call: call["subagent_id"] == subagent_id)


def _keep_subagents(session: Session, running: list[str]) -> None:
    for subagent in session["subagents"]:
        if subagent not in running:
            _remember(session["past_subagents"], subagent)
    session["subagents"] = running
    _close_tools(session, lambda call: call["subagent_id"] not in (MAIN_AGENT, *running))


def _end_turn(session: Session, outcome: Activity, turn_id: str) -> None:
    _close_tools_of(session, MAIN_AGENT)
    _remember(session["past_turns"], turn_id or session["turn_id"])
    session["ends_in_question"] &= outcome == session["base_activity"]
    session["base_activity"], session["compacting"] = outcome, False


def _is_of_earlier_turn(session: Session, event: Event) -> bool:
    past = session["past_turns"]
    return event.turn_id in past and session["turn_id"] not in ("", *past)


def _session_start(session: Session, event: Event) -> None:
    stop(session, Activity.IDLE, event.turn_id)
    session["life"] = Life.LIVE


def _session_end(session: Session, event: Event) -> None:
    stop(session, Activity.IDLE, event.turn_id)
    session["life"] = Life.ENDED


def _prompt(session: Session, event: Event) -> None:
    if event.turn_id and event.turn_id in (session["turn_id"], *session["past_turns"]):
        return
    _close_tools_of(session, MAIN_AGENT)
    session["turn_id"], session["life"] = event.turn_id, Life.LIVE
    session["base_activity"], session["compacting"] = Activity.THINKING, False
    session["requests"] = []


def _tool_start(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"] or event.subagent_id in session["past_subagents"]:
        return
    if len(session["tools"]) < MAX_OPEN:
        session["tools"].setdefault(tool_key(session, event), _call_of(event))
    if event.subagent_id == MAIN_AGENT:  # also after the turn's end, which a hook may have refused
        session["base_activity"], session["compacting"] = Activity.THINKING, False


def _tool_end(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"]:
        return
    # Use the hash from the tool's start, since the user or another hook may have changed its input.
    ended = session["tools"].pop(tool_key(session, event), None) or _call_of(event)
    _remember_tool(session, event.tool_id, ended["input_hash"])
    tools = session["tools"].values()
    still_open = [call["input_hash"] for call in tools if call["subagent_id"] == event.subagent_id]
    session["requests"] = [
        call
        for call in session["requests"]
        if call["subagent_id"] != event.subagent_id
        or (call["input_hash"] in still_open if call["input_hash"] else still_open)
    ]
    if event.interrupted and event.subagent_id == MAIN_AGENT:
        _interrupt(session, event)


def _permission_request(session: Session, event: Event) -> None:
    is_open = any(_is_about(call, event) for call in session["tools"].values())
    is_over = event.input_hash in session["past_tools"].values() or (
        event.subagent_id in session["past_subagents"]
        if event.subagent_id
        else event.turn_id in session["past_turns"]
    )
    if (is_open or not is_over) and not is_unanswered(session, event):
        session["requests"] = [*session["requests"], _call_of(event)][-MAX_OPEN:]


def _permission_answer(session: Session, event: Event) -> None:
    for call in [call for call in session["requests"] if not event.tool or _is_about(call, event)]:
        request = event._replace(subagent_id=call["subagent_id"], input_hash=call["input_hash"])
        answer(session, request, allowed=event.kind == EventKind.PERMISSION_ALLOWED)


def _waiting(session: Session, event: Event) -> None:
    tools = list(session["tools"].values())
    if not session["requests"] and (tools or event.turn_id not in session["past_turns"]):
        # The event names no tool, so the newest open tool's agent is taken to be the one asking.
        asker = tools[-1]["subagent_id"] if tools else MAIN_AGENT
        unnamed = event._replace(subagent_id=asker, tool="", input_hash="")
        session["requests"].append(_call_of(unnamed))


def _idle(session: Session, event: Event) -> None:
    if session["base_activity"] == Activity.THINKING and not session["requests"]:
        _end_turn(session, Activity.IDLE, event.turn_id)  # an interruption that no hook reported


def _turn_end(session: Session, event: Event) -> None:
    if event.subagent_id:  # a subagent's model error, or a compaction's: the main agent goes on
        _subagent_end(session, event)
        session["compacting"] = False
        return
    if (event.may_be_subagent and waits_for_subagent(session)) or _is_of_earlier_turn(
        session, event
    ):
        return
    has_failed = event.kind == EventKind.TURN_FAILURE
    _end_turn(session, Activity.FAILED if has_failed else Activity.DONE, event.turn_id)
    session["ends_in_question"] = event.ends_in_question
    running = session["subagents"] if event.running_subagents is None else event.running_subagents
    _keep_subagents(session, [name for name in running if name not in session["past_subagents"]])


def _interrupt(session: Session, event: Event) -> None:
    if _is_of_earlier_turn(session, event):
        return
    # A subagent in the foreground dies with the tool that waits for it, and reports nothing.
    if waits_for_subagent(session):
        _keep_subagents(session, [])
    asking = [(call["subagent_id"], call["input_hash"]) for call in session["requests"]]
    _close_tools(session, lambda call: (call["subagent_id"], call["input_hash"]) in asking)
    _end_turn(session, Activity.IDLE, event.turn_id)


def _subagent_start(session: Session, event: Event) -> None:
    # A subagent can be resumed, in a later turn or by an open tool. Any other start is a repeat.
    subagent, start = event.subagent_id, f"{event.subagent_id} {event.turn_id}"
    if start in session["past_starts"] and not waits_for_subagent(session):
        return
    _remember(session["past_starts"], start)
    session["past_subagents"] = [name for name in session["past_subagents"] if name != subagent]
    if subagent and subagent not in session["subagents"]:
        session["subagents"] = [*session["subagents"], subagent][-MAX_OPEN:]


def _subagent_end(session: Session, event: Event) -> None:
    _remember(session["past_subagents"], event.subagent_id)
    session["subagents"] = [name for name in session["subagents"] if name != event.subagent_id]
    if event.subagent_id:
        _close_tools_of(session, event.subagent_id)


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
    EventKind.BATCH_END: lambda session, event: _close_tools_of(session, event.subagent_id),
    EventKind.PERMISSION_REQUEST: _permission_request,
    EventKind.PERMISSION_ALLOWED: _permission_answer,
    EventKind.PERMISSION_DENIED: _permission_answer,
    EventKind.WAITING: _waiting,
    EventKind.IDLE: _idle,
    EventKind.TURN_END: _turn_end,
    EventKind.TURN_FAILURE: _turn_end,
    EventKind.INTERRUPT: _interrupt,
    EventKind.SUBAGENT_START: _subagent_start,
    EventKind.SUBAGENT_END: _subagent_end,
    EventKind.COMPACTION_START: _compaction,
    EventKind.COMPACTION_END: _compaction,
}
