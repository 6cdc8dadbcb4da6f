"""How each event changes a session. Events may be repeated, or arrive out of order."""

from collections.abc import Callable

from chillbi.rules.sessions.activity import IN_TURN, Activity
from chillbi.rules.sessions.events import TOOL_ENDS, Event, EventKind, Status
from chillbi.rules.sessions.session import (
    MAIN_AGENT,
    Life,
    Moment,
    Session,
    ToolCall,
    activity_of,
    has_stopped,
    waits_for_subagent,
)

REMEMBERED = 32  # past tools, turns and subagents: enough to recognise a repeat
MAX_OPEN = 256
LATE_SECONDS = 10 * 60  # no event arrives later than this after a newer one
_REBOOT_SECONDS = 5  # a machine takes longer than this to start again
_REPEAT_SECONDS = 1  # two ends of a tool with no id are one, if they are this near
_REMEMBERED_SETTLED = 8
# Keys of `settled`, beside the hashes of tools' inputs.
_ANY_TOOL, _ALL_REQUESTS, _IDLE = "any", "all", "idle"
_BOUNDARIES = (
    *(EventKind.SESSION_END, EventKind.PROMPT),
    *(EventKind.TURN_END, EventKind.TURN_FAILURE, EventKind.INTERRUPT),
)
_IN_A_TURN = (
    *(EventKind.TOOL_START, *TOOL_ENDS, EventKind.PERMISSION_REQUEST),
    *(EventKind.TURN_END, EventKind.TURN_FAILURE, EventKind.INTERRUPT),
)
_NO_ID = "~"  # followed by the input's hash, it is the key of a tool that came with no id


def apply(session: Session, event: Event) -> None:
    if event.kind in _BOUNDARIES and event.subagent_id == MAIN_AGENT:
        if event.kind == EventKind.PROMPT and _knows_turn(session, event):
            return
        session["boundary"] = session["boundary"] if event.awake is None else event.awake
    if event.kind == EventKind.IDLE and event.awake is not None:
        session["settled"][_IDLE] = event.awake
    is_request = event.kind in (EventKind.PERMISSION_REQUEST, EventKind.WAITING)
    if is_request and _was_settled_since(session, event, _ALL_REQUESTS):
        return
    _RULES[event.kind](session, event)
    if _was_settled_since(session, event, _IDLE):  # the client has said since that it is idle
        _idle(session, event)


def is_outdated(session: Session, event: Event) -> bool:
    """Return whether the event happened before the latest start or end of a turn."""
    return event.subagent_id == MAIN_AGENT and is_before(event.awake, session["boundary"])


def note_outdated(session: Session, event: Event) -> None:
    """Remember the tool of an outdated event, so that its other events do not count it again."""
    if event.kind in (EventKind.TOOL_START, *TOOL_ENDS):
        _remember_tool(session, event.tool_id, event.input_hash)
        _settle(session, event, event.input_hash)


def is_new_tool(session: Session, event: Event) -> bool:
    """Return whether this is the first that is heard of a tool that is not among the past ones."""
    if tool_key(session, event) in session["tools"]:
        return False
    settled = session["settled"].get(event.input_hash)
    if event.tool_id or settled is None or event.awake is None:
        return True
    return event.awake - settled >= (_REPEAT_SECONDS if event.kind in TOOL_ENDS else 0)


def begins_turn(session: Session, event: Event) -> bool:
    """Return whether the event is the first of a turn, perhaps ahead of that turn's prompt."""
    if event.subagent_id != MAIN_AGENT or _knows_turn(session, event):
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


def answer(session: Session, request: Event, *, allowed: bool) -> None:
    """Record the user's answer to a request. A denied tool is closed, since no hook will."""
    session["requests"] = [call for call in session["requests"] if not _is_about(call, request)]
    if not allowed:
        _close_tools(session, lambda call: _is_about(call, request))


def stop(session: Session, outcome: Activity, turn_id: str = "") -> None:
    """End the turn, with all its tools and subagents."""
    _end_turn(session, outcome, turn_id)
    session["has_workflow"] = False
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
        awake=event.awake,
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
    session["is_stopping"] = False


def _is_of_earlier_turn(session: Session, event: Event) -> bool:
    past = session["past_turns"]
    return event.turn_id in past and session["turn_id"] not in ("", *past)


def _is_overtaken(session: Session, ending: Event) -> bool:
    """Return whether the next turn's tools came before this turn's end. If so, close the older."""
    calls = (*session["tools"].values(), *session["requests"])
    own = [call for call in calls if call["subagent_id"] == MAIN_AGENT]
    older = [call for call in own if not is_before(ending.awake, call["awake"])]
    if is_overtaken := len(older) < len(own):
        _close_tools(session, lambda call: call in older)
    return is_overtaken


def _is_interrupted(session: Session, event: Event) -> bool:
    is_known = bool(event.turn_id) and event.subagent_id == MAIN_AGENT
    return is_known and event.turn_id == session["interrupted_turn"]


def _knows_turn(session: Session, event: Event) -> bool:
    return bool(event.turn_id) and event.turn_id in (session["turn_id"], *session["past_turns"])


def is_before(one: float | None, other: float | None) -> bool:
    """Compare two `Moment.awake`, either of which may be unknown."""
    return one is not None and other is not None and one < other


def notice_reboot(session: Session, now: Moment) -> None:
    """Forget the order of the session's events, if the clock that gave it has started again."""
    if now.awake is None or (seen := session["seen_awake"]) is None or seen <= now.awake:
        return
    if now.time - session["seen_at"] > _REBOOT_SECONDS or seen - now.awake > LATE_SECONDS:
        session["boundary"], session["settled"], session["seen_awake"] = None, {}, None
        for call in (*session["tools"].values(), *session["requests"]):
            call["awake"] = None


def _settle(session: Session, event: Event, input_hash: str) -> None:
    """Note that a tool no longer waits, so that a late start or request of it is ignored."""
    if event.awake is not None:
        settled = session["settled"]
        for key in (input_hash, _ANY_TOOL):
            if not is_before(event.awake, settled.get(key)):
                settled.pop(key, None)
                settled[key] = event.awake
        session["settled"] = dict(list(settled.items())[-_REMEMBERED_SETTLED:])


def _was_settled_since(session: Session, event: Event, input_hash: str) -> bool:
    return is_before(event.awake, session["settled"].get(input_hash))


def _session_start(session: Session, event: Event) -> None:
    stop(session, Activity.IDLE, event.turn_id)
    session["life"], session["shells"] = Life.LIVE, 0


def _session_end(session: Session, event: Event) -> None:
    stop(session, Activity.IDLE, event.turn_id)
    session["life"] = Life.ENDED


def _prompt(session: Session, event: Event) -> None:
    def is_older(call: ToolCall) -> bool:  # a prompt may arrive after the tools that it led to
        return not is_before(event.awake, call["awake"])

    _close_tools(session, lambda call: call["subagent_id"] == MAIN_AGENT and is_older(call))
    session["requests"] = [call for call in session["requests"] if not is_older(call)]
    session["turn_id"], session["life"] = event.turn_id, Life.LIVE
    _go_on(session)


def _go_on(session: Session) -> None:
    session["base_activity"], session["compacting"] = Activity.THINKING, False
    session["is_stopping"] = False


def _tool_start(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"]:
        return
    if event.subagent_id in session["past_subagents"] or _is_interrupted(session, event):
        note_outdated(session, event)
        return
    has_ended = not event.tool_id and _was_settled_since(session, event, event.input_hash)
    if len(session["tools"]) < MAX_OPEN and not has_ended:
        session["tools"].setdefault(tool_key(session, event), _call_of(event))
    if event.subagent_id == MAIN_AGENT:  # also after a turn's end, which a hook may have refused
        _go_on(session)


def _tool_end(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"]:
        return
    key = tool_key(session, event)
    if key in session["tools"] and is_before(event.awake, session["tools"][key]["awake"]):
        key = event.tool_id  # with no id to tell, this is the end of an earlier tool
    # The hash that it opened with counts: the user or another hook may have changed its input.
    ended = session["tools"].pop(key, None) or _call_of(event)
    _remember_tool(session, event.tool_id, ended["input_hash"])
    _settle(session, event, ended["input_hash"])
    tools = session["tools"].values()
    still_open = [call["input_hash"] for call in tools if call["subagent_id"] == event.subagent_id]
    session["requests"] = [
        call
        for call in session["requests"]
        if call["subagent_id"] != event.subagent_id
        or (call["input_hash"] in still_open if call["input_hash"] else still_open)
        or is_before(event.awake, call["awake"])
    ]
    if event.interrupted and event.subagent_id == MAIN_AGENT:
        session["boundary"] = event.awake
        _interrupt(session, event)


def _batch_end(session: Session, event: Event) -> None:
    def is_of_batch(call: ToolCall) -> bool:
        is_later = is_before(event.awake, call["awake"])
        return call["subagent_id"] == event.subagent_id and not is_later

    _close_tools(session, is_of_batch)


def _permission_request(session: Session, event: Event) -> None:
    is_open = any(_is_about(call, event) for call in session["tools"].values())
    is_over = event.input_hash in session["past_tools"].values() or (
        event.subagent_id in session["past_subagents"]
        if event.subagent_id
        else event.turn_id in session["past_turns"]
    )
    if _was_settled_since(session, event, event.input_hash) or _is_interrupted(session, event):
        return
    if (is_open or not is_over) and not is_unanswered(session, event):
        session["requests"] = [*session["requests"], _call_of(event)][-MAX_OPEN:]


def _permission_answer(session: Session, event: Event) -> None:
    _settle(session, event, event.input_hash if event.tool else _ALL_REQUESTS)
    for call in list(session["requests"]):
        is_meant = _is_about(call, event) if event.tool else event.work in (None, call["work"])
        if is_meant and not is_before(event.awake, call["awake"]):
            request = event._replace(subagent_id=call["subagent_id"], input_hash=call["input_hash"])
            answer(session, request, allowed=event.kind == EventKind.PERMISSION_ALLOWED)


def _waiting(session: Session, event: Event) -> None:
    tools = list(session["tools"].values())
    could_be_asking = any(not is_before(event.awake, call["awake"]) for call in tools)
    if _was_settled_since(session, event, _ANY_TOOL) and not could_be_asking:
        return
    for request in session["requests"]:
        if not request["input_hash"] and is_before(request["awake"], event.awake):
            request["awake"] = event.awake  # so that a late answer to the earlier one leaves it
    if not session["requests"] and (tools or event.turn_id not in session["past_turns"]):
        # The event names no tool, so the newest open tool's agent is taken to be the one asking.
        asker = tools[-1]["subagent_id"] if tools else MAIN_AGENT
        unnamed = event._replace(subagent_id=asker, tool="", input_hash="")
        session["requests"].append(_call_of(unnamed))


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
    if (event.may_be_subagent and waits_for_subagent(session)) or _is_of_earlier_turn(
        session, event
    ):
        return
    if _is_overtaken(session, event):
        return
    has_failed = event.kind == EventKind.TURN_FAILURE
    is_repeat = event.turn_id in session["past_turns"] and session["base_activity"] not in IN_TURN
    if event.may_go_on and is_repeat:
        return
    if event.may_go_on:
        _close_tools_of(session, MAIN_AGENT)
        _go_on(session)
        session["is_stopping"] = True
    else:
        _end_turn(session, Activity.FAILED if has_failed else Activity.DONE, event.turn_id)
    if not has_failed:
        known, began = session["shell_turns"], session["turn_began"]
        session["shell_turns"] = {name: known.get(name, began) for name in event.running_shells}
        session["shells"], session["has_workflow"] = len(event.running_shells), event.has_workflow
    session["ends_in_question"] = event.ends_in_question
    session["may_be_woken"] = event.may_be_woken
    running = session["subagents"] if event.running_subagents is None else event.running_subagents
    _keep_subagents(session, [name for name in running if name not in session["past_subagents"]])


def _interrupt(session: Session, event: Event) -> None:
    if _is_of_earlier_turn(session, event) or _is_overtaken(session, event):
        return
    # A subagent in the foreground dies with the tool that waits for it, and reports nothing.
    if waits_for_subagent(session):
        _keep_subagents(session, [])
    asking = [(call["subagent_id"], call["input_hash"]) for call in session["requests"]]
    _close_tools(session, lambda call: (call["subagent_id"], call["input_hash"]) in asking)
    session["interrupted_turn"] = event.turn_id or session["turn_id"]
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
    EventKind.BATCH_END: _batch_end,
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
