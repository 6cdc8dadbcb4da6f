"""Gemini CLI. Its events have names of their own, and only its transcript shows Esc."""

import re
from itertools import islice
from pathlib import Path

from chillbi.agents import transcripts
from chillbi.agents.adapter import Abilities, Adapter
from chillbi.agents.caller import with_background
from chillbi.agents.children import seen_to_run
from chillbi.agents.failures import read_failure
from chillbi.agents.fields import flag, part, string, text
from chillbi.agents.hook_format import is_shell_end, read_hook, with_exit_code
from chillbi.agents.said import text_of
from chillbi.agents.transcripts import recalled
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import IN_TURN, Activity, Work
from chillbi.rules.sessions.events import Event, EventKind, Failure, Observation, Said, Status
from chillbi.rules.sessions.session import Moment, Session, activity_of
from chillbi.system.home import folder_from

SHELL = "run_shell_command"
WORK = {
    SHELL: Work.RUNNING,
    **dict.fromkeys(("read_file", "read_many_files", "list_directory", "web_fetch"), Work.READING),
    **dict.fromkeys(("write_file", "replace"), Work.EDITING),
    **dict.fromkeys(("grep_search", "glob", "google_web_search"), Work.SEARCHING),
    "invoke_agent": Work.DELEGATING,
    **dict.fromkeys(("ask_user", "exit_plan_mode"), Work.ASKING),
}
# PreCompress is left out: it fires before every model call, and nothing reports its end.
EVENTS = {
    "SessionStart": "SessionStart",
    "SessionEnd": "SessionEnd",
    "BeforeAgent": "UserPromptSubmit",
    "BeforeTool": "PreToolUse",
    "Notification": "Notification",
    "AfterTool": "PostToolUse",
    "AfterAgent": "Stop",
}
_ENDINGS = {"idle": "Interrupt", "failed": "StopFailure", "unanswered": "StopFailure"}
_RECENT = 64  # records to read: a turn's end is among the last, and its start may be far back


def config_folder() -> Path:
    return folder_from("GEMINI_CLI_HOME", "~") / ".gemini"


def _read(payload: Json, name: str | None) -> list[Event]:
    name = EVENTS.get(name or text(payload.get("hook_event_name")))
    transcript = string(payload.get("transcript_path"))
    if name == "Notification":
        name, payload = _permission(payload)
    elif name == "Stop":
        name = _ending(transcript, payload.get("prompt_response"))
        if name == "Stop":  # an error is only in the transcript
            payload = payload | {"last_assistant_message": payload.get("prompt_response")}
    if name is None or (event := read_hook(payload, WORK, name)) is None:
        return []
    if name == "PostToolUse":
        event = _tool_end(event, payload)
    elif name == "Stop" and transcripts.file_status(transcript):
        event = event._replace(said=None)  # it has all that the turn said, not only the last reply
    return [with_background(event._replace(transcript=transcript), ("-p", "--prompt"))]


def _permission(payload: Json) -> tuple[str | None, Json]:
    """Translate a permission notification. It names no tool, but has a shell tool's command."""
    details = part(payload, "details")
    if payload.get("notification_type") != "ToolPermission":
        return None, payload
    if details.get("type") == "exec":
        return "PermissionRequest", payload | {"tool_name": SHELL, "tool_input": details}
    is_question = WORK.get(text(details.get("type"))) == Work.ASKING
    kind = "elicitation_dialog" if is_question else "permission_prompt"
    return "Notification", payload | {"notification_type": kind, "message": ""}


def _tool_end(event: Event, payload: Json) -> Event:
    response = part(payload, "tool_response")
    content = string(response.get("llmContent"))
    if is_shell_end(event) and "Command was cancelled by user" in content[:60]:
        return event._replace(kind=EventKind.TOOL_FAILURE, interrupted=True, test_hash="")
    if response.get("error"):
        event = event._replace(kind=EventKind.TOOL_FAILURE)
    if not is_shell_end(event):
        return event
    is_detached = flag(part(payload, "tool_input").get("is_background"))
    return with_exit_code(
        event, None if is_detached or response.get("error") else _exit_code(content)
    )


def _exit_code(content: str) -> int | None:
    """Return the exit code from the lines after a command's output, which omit a code of 0."""
    closing = r"(?:\n(?:Signal|Background PIDs|Process Group PGID): .*|\n</\w+>)*\s*\Z"
    if found := re.search(rf"\nExit Code: (-?\d{{1,10}}){closing}", content[-500:]):
        return int(found[1])
    was_killed = re.search(rf"\nSignal: .*{closing}", content[-500:])
    return 0 if "Output: " in content[:40] and not was_killed else None


def _ending(transcript: str, response: object) -> str:
    """Return the event that ended the turn.

    AfterAgent also fires for a model error, sometimes before the transcript records the error.
    """
    if state := _last_turn_state(transcript)[0]:
        return _ENDINGS.get(state, "Stop")
    return "StopFailure" if response == "[no response text]" else "Stop"


@transcripts.until_changed
def _last_turn_state(path: str) -> tuple[str, float, Failure | None]:
    """Return the state of the transcript's last turn, when it was cancelled or failed, and why."""
    is_taken_back = False  # a request that the model did not answer, after Esc or an error
    for record in islice(transcripts.newest_first(path, '"timestamp"', '"$rewindTo"'), _RECENT):
        kind, content = record.get("type"), string(record.get("content"))
        if kind == "info" and content == "Request cancelled.":
            return "idle", transcripts.written_at(record), None
        if kind == "error" and content.startswith("[API Error"):
            at = transcripts.written_at(record)
            return "failed", at, read_failure(content, at=at)
        is_taken_back = is_taken_back or "$rewindTo" in record
        # Tools and their results are still written after Esc, so they are ignored.
        is_answer = kind == "gemini" and not record.get("toolCalls")
        if is_answer or (kind == "user" and not _is_tool_result(record.get("content"))):
            return "unanswered" if is_taken_back else "going", 0, None
    return "", 0, None


def _is_tool_result(parts: object) -> bool:
    return isinstance(parts, list) and any(
        isinstance(each, dict) and "functionResponse" in each for each in parts
    )


def _recall(record: Json) -> list[Event]:
    kind, words = record.get("type"), text_of(record.get("content"))
    if kind == "user" and words and not words.startswith("<"):  # the client adds context in tags
        return recalled(EventKind.PROMPT, Said(prompt=words))
    if kind == "error":
        return recalled(EventKind.TURN_FAILURE, Said(error=words))
    if kind == "gemini":
        return recalled(EventKind.TURN_END, Said(reply="" if record.get("toolCalls") else words))
    return []


def _observe(name: str, session: Session) -> Observation | None:
    lacks_reason = activity_of(session) == Activity.FAILED and not session["reason"]
    if activity_of(session) not in IN_TURN and not lacks_reason:
        return None
    state, at, failure = _last_turn_state(session["transcript"])
    # Compare with the turn's start, since a tool's end is reported after the Esc that stopped it.
    if at > (session["turn_began"] or Moment(session["seen_at"])).time:
        return Observation(None if lacks_reason else Status(state), at, failure=failure)
    if not session["requests"]:
        return None
    return Observation(granted=seen_to_run(session, (SHELL,)))


ADAPTER = Adapter(
    id="gemini",
    name="Gemini",
    resume=("gemini", "--resume"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        tested_with="0.72.0",
        limits="Yes shows when a command has run for 2 s, or when the tool ends. "
        "Subagents are not counted.",
    ),
    read=_read,
    observe=_observe,
    recall=_recall,
)
