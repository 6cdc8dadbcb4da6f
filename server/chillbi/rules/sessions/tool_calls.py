"""A session's open tools, and its requests for a permission or an answer."""

from collections.abc import Callable

from chillbi.rules.sessions import lateness
from chillbi.rules.sessions.events import TOOL_ENDS, Event, EventKind
from chillbi.rules.sessions.lateness import ALL_REQUESTS, ANY_TOOL, NO_ID, is_before
from chillbi.rules.sessions.session import (
    MAIN_AGENT,
    Session,
    ToolCall,
)

MAX_OPEN = 256
REPEAT_SECONDS = 1  # two ends of a tool with no id are one, if they are this near


def tool_key(session: Session, event: Event) -> str:
    """Return the key of the event's tool among the open ones. Some clients give tools no id."""
    if event.tool_id:
        return event.tool_id
    key, tools = NO_ID + event.input_hash, session["tools"]
    if key in tools or event.kind == EventKind.TOOL_START:
        return key
    return next((other for other in tools if other[:1] in ("", NO_ID)), key)


def is_new_tool(session: Session, event: Event) -> bool:
    """Return whether this is the first that is heard of a tool that is not among the past ones."""
    if tool_key(session, event) in session["tools"]:
        return False
    settled = session["settled"].get(event.input_hash)
    if event.tool_id or settled is None or event.awake is None:
        return True
    return event.awake - settled >= (REPEAT_SECONDS if event.kind in TOOL_ENDS else 0)


def _is_unanswered(session: Session, request: Event) -> bool:
    return any(_is_about(call, request) for call in session["requests"])


def is_still_open(session: Session, request: Event) -> bool:
    """Return whether this very request waits, and not only a later one that looks the same."""
    return any(
        _is_about(call, request) and not is_before(request.awake, call["awake"])
        for call in session["requests"]
    )


def _answer(session: Session, request: Event, *, allowed: bool) -> None:
    """Record the user's answer to a request. A denied tool is closed, since no hook will."""
    session["requests"] = [call for call in session["requests"] if not _is_about(call, request)]
    if not allowed:
        close_tools(session, lambda call: _is_about(call, request))


def open_tool(session: Session, event: Event) -> None:
    has_ended = not event.tool_id and lateness.was_settled_since(session, event, event.input_hash)
    if len(session["tools"]) < MAX_OPEN and not has_ended:
        session["tools"].setdefault(tool_key(session, event), _call_of(event))


def end_tool(session: Session, event: Event) -> None:
    """Close the event's tool, and the requests that can only have been about it."""
    key = tool_key(session, event)
    if key in session["tools"] and is_before(event.awake, session["tools"][key]["awake"]):
        key = event.tool_id  # with no id to tell, this is the end of an earlier tool
    # The hash that it opened with counts: the user or another hook may have changed its input.
    ended = session["tools"].pop(key, None) or _call_of(event)
    lateness.remember_tool(session, event.tool_id, ended["input_hash"])
    lateness.settle(session, event, ended["input_hash"])
    tools = session["tools"].values()
    still_open = [call["input_hash"] for call in tools if call["subagent_id"] == event.subagent_id]
    session["requests"] = [
        call
        for call in session["requests"]
        if call["subagent_id"] != event.subagent_id
        or (call["input_hash"] in still_open if call["input_hash"] else still_open)
        or is_before(event.awake, call["awake"])
    ]


def _is_about(call: ToolCall, event: Event) -> bool:
    return (call["subagent_id"], call["input_hash"]) == (event.subagent_id, event.input_hash)


def _call_of(event: Event) -> ToolCall:
    return ToolCall(
        subagent_id=event.subagent_id,
        tool=event.tool,
        work=event.work,
        input_hash=event.input_hash,
        process_time=event.process_time,
        awake=event.awake,
    )


def close_tools(session: Session, chosen: Callable[[ToolCall], bool]) -> None:
    for tool_id, call in list(session["tools"].items()):
        if chosen(call):
            lateness.remember_tool(session, tool_id, session["tools"].pop(tool_id)["input_hash"])
    session["requests"] = [call for call in session["requests"] if not chosen(call)]


def close_tools_of(session: Session, subagent_id: str) -> None:
    close_tools(session, lambda call: call["subagent_id"] == subagent_id)


def end_batch(session: Session, event: Event) -> None:
    def is_of_batch(call: ToolCall) -> bool:
        is_later = is_before(event.awake, call["awake"])
        return call["subagent_id"] == event.subagent_id and not is_later

    close_tools(session, is_of_batch)


def open_request(session: Session, event: Event) -> None:
    is_open = any(_is_about(call, event) for call in session["tools"].values())
    is_over = event.input_hash in session["past_tools"].values() or (
        event.subagent_id in session["past_subagents"]
        if event.subagent_id
        else event.turn_id in session["past_turns"]
    )
    if lateness.was_settled_since(session, event, event.input_hash) or lateness.is_interrupted(
        session, event
    ):
        return
    if (is_open or not is_over) and not _is_unanswered(session, event):
        session["requests"] = [*session["requests"], _call_of(event)][-MAX_OPEN:]


def answer_requests(session: Session, event: Event) -> None:
    lateness.settle(session, event, event.input_hash if event.tool else ALL_REQUESTS)
    for call in list(session["requests"]):
        is_meant = _is_about(call, event) if event.tool else event.work in (None, call["work"])
        if is_meant and not is_before(event.awake, call["awake"]):
            request = event._replace(subagent_id=call["subagent_id"], input_hash=call["input_hash"])
            _answer(session, request, allowed=event.kind == EventKind.PERMISSION_ALLOWED)


def open_unnamed_request(session: Session, event: Event) -> None:
    tools = list(session["tools"].values())
    could_be_asking = any(not is_before(event.awake, call["awake"]) for call in tools)
    if lateness.was_settled_since(session, event, ANY_TOOL) and not could_be_asking:
        return
    for request in session["requests"]:
        if not request["input_hash"] and is_before(request["awake"], event.awake):
            request["awake"] = event.awake  # so that a late answer to the earlier one leaves it
    if not session["requests"] and (tools or event.turn_id not in session["past_turns"]):
        # The event names no tool, so the newest open tool's agent is taken to be the one asking.
        asker = tools[-1]["subagent_id"] if tools else MAIN_AGENT
        unnamed = event._replace(subagent_id=asker, tool="", input_hash="")
        session["requests"].append(_call_of(unnamed))
