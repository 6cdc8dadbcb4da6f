"""Droid. It speaks the shared hook format, but only its transcript shows what has failed."""

from itertools import islice
from pathlib import Path
from typing import NamedTuple

from chillbi.agents import transcripts
from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.caller import was_given
from chillbi.agents.children import seen_to_run
from chillbi.agents.fields import part, string, text
from chillbi.agents.hook_format import as_denied, is_shell_end, read_hook, with_exit_code
from chillbi.agents.said import text_of
from chillbi.agents.transcripts import recalled
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import STARTS, Event, EventKind, Observation, Said
from chillbi.rules.sessions.session import Session
from chillbi.system.home import folder_from

SHELL = "Execute"
WORK = {
    SHELL: Work.RUNNING,
    **dict.fromkeys(("Read", "LS", "FetchUrl"), Work.READING),
    **dict.fromkeys(("Create", "Edit", "ApplyPatch"), Work.EDITING),
    **dict.fromkeys(("Grep", "Glob", "WebSearch", "ToolSearch"), Work.SEARCHING),
    **dict.fromkeys(("Task", "TaskOutput"), Work.DELEGATING),
    **dict.fromkeys(("AskUser", "ExitSpecMode"), Work.ASKING),
}
_RECENT = 64  # records to read
_EXITED, _CANCELLED = "[Process exited with code ", "Tool execution cancelled by user"


class _Recent(NamedTuple):
    """The end of a transcript."""

    calls: list[Json]  # of the model's last two messages with tools in this turn, newest first
    results: dict[str, Json]  # by the id of their call
    last: Json  # the last message


def config_folder() -> Path:
    return folder_from("FACTORY_HOME_OVERRIDE", "~") / ".factory"


def is_headless() -> bool:
    """Return whether it runs one prompt. A front end also runs `exec`, but with a protocol."""
    return was_given(("exec",)) and not was_given(("stream-jsonrpc", "acp", "acp-daemon"))


def _read(payload: Json, name: str | None) -> list[Event]:
    name = name or text(payload.get("hook_event_name"))
    transcript = string(payload.get("transcript_path"))
    if name in ("PreToolUse", "PostToolUse", "Notification", "Stop"):
        events = _read_in_turn(payload, name, _recent(transcript))
    else:
        events = [read_hook(payload, WORK, name)]
    known = [event._replace(transcript=transcript) for event in events if event]
    if not known or known[0].kind not in STARTS:
        return known
    start = known[0]._replace(background=is_headless() or bool(payload.get("calling_session_id")))
    if is_headless() and name == "SessionStart":  # no hook reports its one prompt
        return [start, start._replace(kind=EventKind.PROMPT)]
    return [start]


def _read_in_turn(payload: Json, name: str, recent: _Recent) -> list[Event | None]:
    """Return the ends of the tools that have failed, which fire no hook, and then this event."""
    failed = [
        _tool_end(payload | _tool(call), result.get("content"), has_failed=True)
        for call in reversed(recent.calls)
        if (result := recent.results.get(text(call.get("id")), {})).get("is_error")
    ]
    waiting = [call for call in recent.calls if text(call.get("id")) not in recent.results]
    if name == "Stop":
        return [*failed, _ending(payload, recent.last)]
    if name == "Notification":
        if payload.get("notification_type") == "idle_prompt":  # it comes only after Esc
            name = "Interrupt"
        elif payload.get("notification_type") == "permission_prompt" and len(waiting) == 1:
            name, payload = "PermissionRequest", payload | _tool(waiting[0])
        return [*failed, read_hook(payload | {"message": ""}, WORK, name)]
    # A hook does not give the tool's id, by which an end that is read twice counts once.
    own = _tool({"name": payload.get("tool_name"), "input": payload.get("tool_input")})
    calls = map(_tool, (*waiting, *recent.calls))
    payload = payload | next((each for each in calls if each | {"tool_use_id": None} == own), own)
    if name == "PreToolUse":
        return [*failed, read_hook(payload, WORK, name)]
    return [*failed, _tool_end(payload, payload.get("tool_response"), has_failed=False)]


def _tool(call: Json) -> Json:
    """Return a tool's call in the transcript as the fields of a hook."""
    arguments = part(call, "input")
    return {
        "tool_name": call.get("name"),
        "tool_use_id": call.get("id"),
        "tool_input": {"description": arguments.get("summary")} | arguments,
    }


def _tool_end(payload: Json, output: object, *, has_failed: bool) -> Event | None:
    name = "PostToolUseFailure" if has_failed else "PostToolUse"
    event = read_hook(payload | {"tool_response": output}, WORK, name)
    if event and has_failed and _CANCELLED in text(output):
        return as_denied(event)
    if event and is_shell_end(event):
        _, has_exited, code = string(output)[-40:].removesuffix("]").rpartition(_EXITED)
        return with_exit_code(event, int(code) if has_exited and code.isdecimal() else None)
    return event


def _ending(payload: Json, last: Json) -> Event | None:
    """Return the end of the turn. Stop also fires for No, for Esc in a tool and for an error."""
    words = text_of(last.get("content"))
    if any(_CANCELLED in text(each.get("content")) for each in _parts(last, "tool_result")):
        return read_hook(payload, WORK, "Interrupt")
    if last.get("role") == "user" and last.get("visibility") == "user_only":
        error = words.partition("\n\n")[0]  # advice follows it, which names other causes
        return read_hook(payload | {"error_message": error}, WORK, "StopFailure")
    reply = words if last.get("role") == "assistant" else ""
    return read_hook(payload | {"last_assistant_message": reply}, WORK, "Stop")


def _recent(path: str) -> _Recent:
    calls: list[Json] = []
    results: dict[str, Json] = {}
    last: Json = {}
    batches = 0
    for record in islice(transcripts.newest_first(path, '"type"'), _RECENT):
        if record.get("type") == "agent_turn_outcome" or batches == 2:
            break
        message = part(record, "message")
        if message.get("content"):  # the record of a hook's run has none
            last = last or message
        results |= {text(each.get("tool_use_id")): each for each in _parts(message, "tool_result")}
        if batch := _parts(message, "tool_use"):
            calls, batches = calls + batch, batches + 1
    return _Recent(calls, results, last)


def _parts(message: Json, kind: str) -> list[Json]:
    parts = content if isinstance(content := message.get("content"), list) else []
    return [each for each in parts if isinstance(each, dict) and each.get("type") == kind]


def _recall(record: Json) -> list[Event]:
    message = part(record, "message")
    words = text_of(message.get("content"))
    if message.get("role") == "assistant":
        return recalled(EventKind.TURN_END, Said(reply=words))
    if words and "visibility" not in message and not words.startswith("<system"):
        return recalled(EventKind.PROMPT, Said(prompt=words))
    return []


def _observe(name: str, session: Session) -> Observation | None:
    if not session["requests"]:
        return None
    # If the allowed tool has failed, it has a result and no hook.
    recent = _recent(session["transcript"])
    if recent.calls and all(text(call.get("id")) in recent.results for call in recent.calls):
        return Observation(granted=session["requests"][0])
    return Observation(granted=seen_to_run(session, (SHELL,)))


ADAPTER = Adapter(
    id="droid",
    name="Droid",
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        tested_with="0.215.0",
        limits="Its terminal needs an account, so only `droid exec` and its JSON-RPC mode were "
        "run. Yes shows when a command has run for 2 s, or when the tool ends. A tool that fails "
        "shows as `working` until the next step. Subagents are not counted.",
    ),
    read=_read,
    observe=_observe,
    recall=_recall,
    resume=("droid", "--resume"),
)
