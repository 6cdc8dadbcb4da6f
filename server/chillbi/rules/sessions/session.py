"""What one agent session is doing, from its hook events, which may repeat or come swapped."""

from collections.abc import Callable
from typing import NamedTuple, NotRequired, TypedDict

MAIN = ""  # the agent id of a session's own agent
REMEMBERED = 32  # ended tools, turns and subagents: enough to know a repeat
MAX_OPEN = 256
BUSY = ("thinking", "working", "needs_you")
# The kinds of tool that the pet acts out. There are also `delegating`, for one that runs a
# subagent, and `asking`, for one that needs more of the user than yes or no.
WORK = ("reading", "editing", "running", "testing", "searching")
_NO_ID = "~"  # before the mark, as the key of an open tool that came with no id
ASKING = ("permission_prompt", "elicitation_dialog")


class Event(NamedTuple):
    """A hook event, reduced to what the rules need. It holds no prompt, command or output."""

    name: str
    session: str
    project: str = ""
    turn: str = ""
    agent: str = MAIN
    tool_id: str = ""
    tool: str = ""
    mark: str = ""  # a short checksum of the tool and its input
    kind: str = ""  # SessionStart's source, or Notification's type
    running: tuple[str, ...] | None = None  # Stop's subagents, if the agent reports them
    interrupted: bool = False
    test: str = ""  # a short checksum of the test command, if this is one
    process_time: float = 0  # now, on the clock that dates processes
    work: str = ""  # the tool's kind
    folder: str = ""  # the project's whole path, which is not stored
    asked: bool = False  # the turn ends in a question
    background: bool = False  # a script's headless run
    title: str = ""  # the name that the user gave the session
    transcript: str = ""  # a file for the adapter to observe
    context_percent: float | None = None


class Use(TypedDict):
    """A tool that is open, or is asking for permission."""

    agent: str
    tool: str
    mark: str
    process_time: float
    work: NotRequired[str]


class Quota(TypedDict):
    """How much of an account's allowance is used."""

    window: str  # "5h" or "7d"
    used_percent: float
    resets_at: float | None


class Observed(NamedTuple):
    """What an adapter saw of a session without a hook."""

    # Since the last event: busy, idle, done, failed or ended. See `correct`.
    status: str = ""
    at: float = 0  # when that status began, if known
    granted: Use | None = None  # a request that was allowed in the terminal
    title: str = ""
    context_percent: float | None = None
    quota: tuple[Quota, ...] = ()
    events: tuple[Event, ...] = ()  # what a hook would have said; each may come more than once
    asked: bool | None = None  # whether the finished turn ended in a question


class Session(TypedDict):
    """A key that 1.0 did not write must be NotRequired: its servers share the file."""

    project: str
    pid: int | None
    started: float | None
    window_id: int | None
    status_file: str  # where its client may say whether it is busy
    seen_at: float
    changed_at: float
    ended: bool  # kept for a while, so that a late event cannot bring it back
    rest: str  # the activity when nothing is open: idle, thinking, done or failed
    turn: str
    past_turns: list[str]
    tools: dict[str, Use]
    past_tools: dict[str, str]  # id to mark
    asks: list[Use]
    subagents: list[str]
    past_subagents: list[str]
    past_starts: list[str]
    compacting: bool
    agent: NotRequired[str]  # its adapter's id
    agent_name: NotRequired[str]
    host: NotRequired[str]  # another machine; `pid` is then that of its follower here
    title: NotRequired[str]
    branch: NotRequired[str]
    parent: NotRequired[str]  # the name of the folder above the project's
    transcript: NotRequired[str]
    had_status_file: NotRequired[bool]  # a client that quits removes it; one that dies cannot
    slot: NotRequired[int]
    born_at: NotRequired[float]
    background: NotRequired[bool]
    asked: NotRequired[bool]
    died: NotRequired[bool]
    kept: NotRequired[bool]  # it outlives its process, until it is dismissed
    context_percent: NotRequired[float]
    turn_at: NotRequired[float]  # when its latest turn began
    counted_at: NotRequired[float]  # the journal has its time up to here
    counted_awake: NotRequired[float]  # the same moment, on a clock that stops during sleep


def new_session(project: str, now: float) -> Session:
    return Session(
        project=project,
        pid=None,
        started=None,
        window_id=None,
        status_file="",
        seen_at=now,
        changed_at=now,
        ended=False,
        rest="idle",
        turn="",
        past_turns=[],
        tools={},
        past_tools={},
        asks=[],
        subagents=[],
        past_subagents=[],
        past_starts=[],
        compacting=False,
    )


def activity(session: Session) -> str:
    if session["asks"]:
        return "needs_you"
    busy = session["tools"] or session["subagents"] or session["compacting"]
    return "working" if busy and session["rest"] != "failed" else session["rest"]


def answer(session: Session, event: Event, *, allowed: bool) -> None:
    """The user answered this PermissionRequest. No hook will report a denied tool."""
    session["asks"] = [ask for ask in session["asks"] if not _is_about(ask, event)]
    if not allowed:
        _close_tools(session, lambda use: _is_about(use, event))


def correct(session: Session, status: object) -> None:
    """The client's own word since the last event, for the changes that fire no hook."""
    if status == "busy":  # Yes at a prompt, or the turn of a prompt that was queued
        session["asks"], session["rest"] = [], "thinking"
    elif status in ("idle", "shell"):  # Esc during /compact, or subagents stopped by hand
        rest = "idle" if session["rest"] == "thinking" else session["rest"]
        stop(session, rest)
    elif status in ("done", "failed") and activity(session) in BUSY:
        stop(session, str(status))
    elif status == "ended":
        _session_end(session, Event("", ""))


def stop(session: Session, rest: str) -> None:
    """End the turn, with all its tools and subagents."""
    _end_turn(session, Event("", ""), rest)
    _keep_subagents(session, [])


def tool_key(session: Session, event: Event) -> str:
    """The key of the event's tool among the open ones. Some agents give their tools no id."""
    if event.tool_id:
        return event.tool_id
    key, tools = _NO_ID + event.mark, session["tools"]
    if key in tools or event.name == "PreToolUse":
        return key
    return next((other for other in tools if other[:1] in ("", _NO_ID)), key)


def is_asking(session: Session, event: Event) -> bool:
    return any(_is_about(ask, event) for ask in session["asks"])


def _is_about(use: Use, event: Event) -> bool:
    return (use["agent"], use["mark"]) == (event.agent, event.mark)


def _use(event: Event) -> Use:
    return Use(
        agent=event.agent,
        tool=event.tool,
        mark=event.mark,
        process_time=event.process_time,
        work=event.work,
    )


def _remember(past: list[str], name: str) -> None:
    if name and name not in past:
        past[:] = [*past, name][-REMEMBERED:]


def _remember_tool(session: Session, tool_id: str, mark: str) -> None:
    if tool_id[:1] not in ("", _NO_ID):
        past = session["past_tools"] | {tool_id: mark}
        session["past_tools"] = dict(list(past.items())[-REMEMBERED:])


def _close_tools(session: Session, chosen: Callable[[Use], bool]) -> None:
    for tool_id, use in list(session["tools"].items()):
        if chosen(use):
            _remember_tool(session, tool_id, session["tools"].pop(tool_id)["mark"])
    session["asks"] = [ask for ask in session["asks"] if not chosen(ask)]


def _keep_subagents(session: Session, running: list[str]) -> None:
    for subagent in session["subagents"]:
        if subagent not in running:
            _remember(session["past_subagents"], subagent)
    session["subagents"] = running
    _close_tools(session, lambda use: use["agent"] not in (MAIN, *running))


def _end_turn(session: Session, event: Event, rest: str) -> None:
    _close_tools(session, lambda use: use["agent"] == MAIN)
    _remember(session["past_turns"], event.turn or session["turn"])
    session["asked"] = session.get("asked", False) and rest == session["rest"]
    session["rest"], session["compacting"] = rest, False


def _is_stale(session: Session, event: Event) -> bool:
    """Whether it belongs to a turn that ended, with another begun since."""
    past = session["past_turns"]
    return event.turn in past and session["turn"] not in ("", *past)


def has_launcher(session: Session) -> bool:
    """Whether an open tool waits for a subagent."""
    return any(use.get("work") == "delegating" for use in session["tools"].values())


def _session_start(session: Session, event: Event) -> None:
    if event.kind == "compact":
        session["compacting"] = False
    else:
        _session_end(session, event)
        session["ended"] = False


def _session_end(session: Session, event: Event) -> None:
    _end_turn(session, event, "idle")
    _keep_subagents(session, [])
    session["ended"] = True


def _prompt(session: Session, event: Event) -> None:
    if event.turn and (event.turn == session["turn"] or event.turn in session["past_turns"]):
        return
    _close_tools(session, lambda use: use["agent"] == MAIN)
    session.update(
        {"turn": event.turn, "rest": "thinking", "asks": [], "compacting": False, "ended": False}
    )


def _tool_start(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"] or event.agent in session["past_subagents"]:
        return
    if len(session["tools"]) < MAX_OPEN:
        session["tools"].setdefault(tool_key(session, event), _use(event))
    if event.agent == MAIN:  # also after Stop: another hook may have refused that
        session["rest"], session["compacting"] = "thinking", False


def _tool_end(session: Session, event: Event) -> None:
    if event.tool_id in session["past_tools"]:
        return
    # The mark that it opened with: the user or another hook may have changed its input since.
    use = session["tools"].pop(tool_key(session, event), None) or _use(event)
    _remember_tool(session, event.tool_id, use["mark"])
    others = [other["mark"] for other in session["tools"].values() if other["agent"] == event.agent]
    session["asks"] = [
        ask
        for ask in session["asks"]
        if ask["agent"] != event.agent or (ask["mark"] in others if ask["mark"] else others)
    ]
    if event.interrupted and event.agent == MAIN:  # all that older clients say of Esc
        _interrupt(session, event)


def _batch_end(session: Session, event: Event) -> None:
    """Every tool of the batch is over, those that were denied or blocked among them."""
    _close_tools(session, lambda use: use["agent"] == event.agent)


def _permission(session: Session, event: Event) -> None:
    is_open = any(_is_about(use, event) for use in session["tools"].values())
    is_over = event.mark in session["past_tools"].values() or (
        event.agent in session["past_subagents"]
        if event.agent
        else event.turn in session["past_turns"]
    )
    if (is_open or not is_over) and not is_asking(session, event):
        session["asks"] = [*session["asks"], _use(event)][-MAX_OPEN:]


def _permission_result(session: Session, event: Event) -> None:
    """The user answered in the terminal: `kind` is allow or deny. With no tool, it answers all."""
    for ask in [ask for ask in session["asks"] if not event.tool or _is_about(ask, event)]:
        about = event._replace(agent=ask["agent"], mark=ask["mark"])
        answer(session, about, allowed=event.kind != "deny")


def _notification(session: Session, event: Event) -> None:
    if event.kind in ASKING and not session["asks"]:
        if session["tools"] or event.turn not in session["past_turns"]:
            # It names no tool and no subagent: take it for the newest open tool's agent.
            agent = next((use["agent"] for use in reversed(session["tools"].values())), MAIN)
            work = "" if event.kind == "permission_prompt" else "asking"
            session["asks"].append(_use(event._replace(agent=agent, tool="", mark="", work=work)))
    elif event.kind == "idle_prompt" and session["rest"] == "thinking" and not session["asks"]:
        _end_turn(session, event, "idle")  # an Esc that an older client never reported


def _stop(session: Session, event: Event) -> None:
    if event.agent:  # a subagent's API error, or a compaction's: the main agent goes on
        _subagent_stop(session, event)
        session["compacting"] = False
        return
    if event.kind == "any_agent" and has_launcher(session):  # the client does not say whose it is
        return
    if _is_stale(session, event):
        return
    _end_turn(session, event, "failed" if event.name == "StopFailure" else "done")
    session["asked"] = event.asked
    running = session["subagents"] if event.running is None else event.running
    _keep_subagents(session, [name for name in running if name not in session["past_subagents"]])


def _interrupt(session: Session, event: Event) -> None:
    if _is_stale(session, event):
        return
    # A subagent in the foreground dies with the tool that waits for it, and says nothing.
    if has_launcher(session):
        _keep_subagents(session, [])
    asking = [(ask["agent"], ask["mark"]) for ask in session["asks"]]
    _close_tools(session, lambda use: (use["agent"], use["mark"]) in asking)
    _end_turn(session, event, "idle")


def _subagent_start(session: Session, event: Event) -> None:
    # A subagent can be resumed: in a later turn, or by a tool that is open. Else it is a repeat.
    start = f"{event.agent} {event.turn}"
    if start in session["past_starts"] and not has_launcher(session):
        return
    _remember(session["past_starts"], start)
    session["past_subagents"] = [name for name in session["past_subagents"] if name != event.agent]
    if event.agent and event.agent not in session["subagents"]:
        session["subagents"] = [*session["subagents"], event.agent][-MAX_OPEN:]


def _subagent_stop(session: Session, event: Event) -> None:
    _remember(session["past_subagents"], event.agent)
    session["subagents"] = [name for name in session["subagents"] if name != event.agent]
    if event.agent:
        _close_tools(session, lambda use: use["agent"] == event.agent)


def _compaction(session: Session, event: Event) -> None:
    session["compacting"] = event.name == "PreCompact"


RULES: dict[str, Callable[[Session, Event], None]] = {
    "SessionStart": _session_start,
    "SessionEnd": _session_end,
    "UserPromptSubmit": _prompt,
    "PreToolUse": _tool_start,
    "PostToolUse": _tool_end,
    "PostToolUseFailure": _tool_end,
    "PostToolBatch": _batch_end,
    "PermissionRequest": _permission,
    "PermissionResult": _permission_result,
    "Notification": _notification,
    "Stop": _stop,
    "StopFailure": _stop,
    "Interrupt": _interrupt,
    "SubagentStart": _subagent_start,
    "SubagentStop": _subagent_stop,
    "PreCompact": _compaction,
    "PostCompact": _compaction,
}
