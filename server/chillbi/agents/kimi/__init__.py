"""Kimi Code. It has an event for every step, but does not say which of its agents sent one."""

from pathlib import Path

from chillbi.agents import transcripts
from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.fields import epoch_milliseconds, flag, part, string, text
from chillbi.agents.hook_format import as_denied, read_hook
from chillbi.agents.said import said_of_tool
from chillbi.agents.transcripts import recalled
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Activity, Work
from chillbi.rules.sessions.events import Event, EventKind, Observation, Said
from chillbi.rules.sessions.session import Session, activity_of, has_stopped
from chillbi.system.home import folder_from

WORK = {
    "Bash": Work.RUNNING,
    **dict.fromkeys(("Read", "ReadMediaFile", "FetchURL"), Work.READING),
    **dict.fromkeys(("Write", "Edit"), Work.EDITING),
    **dict.fromkeys(("Grep", "Glob", "WebSearch"), Work.SEARCHING),
    **dict.fromkeys(("Agent", "AgentSwarm"), Work.DELEGATING),
    **dict.fromkeys(("AskUserQuestion", "ExitPlanMode"), Work.ASKING),
}
# PreCompact is left out: nothing reports a compaction that fails or is interrupted.
EVENTS = (
    "SessionStart",
    "SessionEnd",
    "UserPromptSubmit",
    "TurnStarted",
    "PreToolUse",
    "PermissionRequest",
    "PermissionResult",
    "PostToolUse",
    "PostToolUseFailure",
    "Stop",
    "StopFailure",
    "Interrupt",
)
_MAX_OUTPUT = 2000  # characters that a hook gets
_STARTED, _ENDED = "agent.turn.started", "turn.ended"  # records of its undocumented transcript


def config_folder() -> Path:
    return folder_from("KIMI_CODE_HOME", "~/.kimi-code")


def _read(payload: Json, name: str | None) -> list[Event]:
    name = name or text(payload.get("hook_event_name"))
    if name not in EVENTS or flag(payload.get("is_steer")):
        return []
    # The process hides its arguments, but only the terminal gives a prompt's session a title.
    is_headless = name == "UserPromptSubmit" and "session_title" not in payload
    if name == "TurnStarted":  # needed for a turn that a background task or a timer starts
        if payload.get("origin_kind") == "user" or payload.get("origin_name") == "subagent":
            return []
        name, payload = "UserPromptSubmit", payload | {"prompt": ""}  # no user typed it
    arguments = part(payload, "tool_input")
    shared = {
        "agent_id": None,  # only the permission events have one
        "tool_use_id": payload.get("tool_call_id"),
        "tool_input": {"file_path": arguments.get("path")} | arguments,
    }
    if (
        len(string(payload.get("tool_output"))) >= _MAX_OUTPUT
    ):  # its end, and so any summary, is lost
        shared["tool_output"] = None
    if (event := read_hook(payload | shared, WORK, name)) is None:
        return []
    if name == "PermissionResult":
        is_allowed = payload.get("decision") == "approved"
        event = event if is_allowed else event._replace(kind=EventKind.PERMISSION_DENIED)
    elif name in ("Stop", "StopFailure"):
        # If another hook refuses this stop, no second one comes, so the transcript must tell.
        path = _transcript(event.session_id)
        is_open = name == "Stop" and _last_turn_record(path).get("type") == _STARTED
        event = event._replace(may_be_subagent=True, may_go_on=is_open, transcript=path)
    elif "was not run because" in string(part(payload, "error").get("message"))[:200]:
        event = as_denied(event)
    elif name == "PreToolUse" and event.tool == "AskUserQuestion":
        return [event, event._replace(kind=EventKind.PERMISSION_REQUEST)]
    return [event._replace(background=is_headless)]


def _transcript(session: str) -> str:
    folders = (config_folder() / "sessions").glob("*")  # one for each project
    paths = (str(each / Path(session).name / "agents/main/wire.jsonl") for each in folders)
    return next(filter(transcripts.file_status, paths), "")


@transcripts.until_changed
def _last_turn_record(path: str) -> Json:
    records = transcripts.newest_first(path, f'"{_STARTED}"', f'"{_ENDED}"')
    return next((record for record in records if record.get("type") in (_STARTED, _ENDED)), {})


def _recall(record: Json) -> list[Event]:
    step = part(record, "event")
    if step.get("type") == "tool.call":
        said = said_of_tool(WORK.get(string(step.get("name"))), part(step, "args"), "")
        return recalled(EventKind.TOOL_START, said, string(step.get("toolCallId")))
    if step.get("type") == "content.part" and (reply := string(part(step, "part").get("text"))):
        return recalled(EventKind.TURN_END, Said(reply=reply))
    return []


def _observe(name: str, session: Session) -> Observation | None:
    if activity_of(session) != Activity.THINKING:
        return None
    record = _last_turn_record(session["transcript"])
    at = epoch_milliseconds(record.get("time"))
    is_complete = record.get("reason") == "completed" and at > session["seen_at"]
    # With no record, the transcript is one that only the agent's container can read.
    if is_complete or (has_stopped(session) and record.get("type") != _STARTED):
        return Observation(events=(Event(EventKind.TURN_END, name),), at=at)
    return None


ADAPTER = Adapter(
    id="kimi",
    name="Kimi",
    resume=("kimi", "--session"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        tested_with="2.1.0",
        limits="Subagents are not counted, and one in the background ends like a turn. "
        "A turn that ends in a question is plain `done`.",
    ),
    read=_read,
    observe=_observe,
    find_transcript=lambda name, session: _transcript(name),
    recall=_recall,
)
