"""Qwen Code. It asks for a permission before it reports the tool, and has no event for Esc."""

from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter, find_caller
from chillbi.agents.caller import with_background as with_background
from chillbi.agents.fields import flag, part, percent, string
from chillbi.agents.hook_format import read_standard
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind, Place, Said
from chillbi.system.home import folder_from

WORK = {
    "run_shell_command": Work.RUNNING,
    **dict.fromkeys(("read_file", "list_directory", "web_fetch"), Work.READING),
    **dict.fromkeys(("write_file", "edit", "notebook_edit"), Work.EDITING),
    **dict.fromkeys(("grep_search", "glob", "web_search", "tool_search", "lsp"), Work.SEARCHING),
    **dict.fromkeys(("agent", "send_message"), Work.DELEGATING),
    **dict.fromkeys(("ask_user_question", "exit_plan_mode"), Work.ASKING),
}


def config_folder() -> Path:
    return folder_from("QWEN_HOME", "~/.qwen")


def _read(payload: Json, name: str | None) -> list[Event]:
    if not (events := read_standard(payload, name, WORK, ("-p", "--prompt"))):
        return []
    # A request has no tool id, so tools too are matched by their input's hash alone.
    event = events[0]._replace(tool_id="")
    if event.kind == EventKind.PROMPT:  # `prompt` also holds what the client or a hook adds
        event = event._replace(said=Said(prompt=string(payload.get("submitted_prompt"))))
    if event.kind == EventKind.PERMISSION_REQUEST:
        return [event._replace(kind=EventKind.TOOL_START), event]
    if event.kind == EventKind.TOOL_START:  # it comes after the user has allowed the tool
        return [event._replace(kind=EventKind.PERMISSION_ALLOWED), event]
    if (
        event.kind == EventKind.PROMPT
        and payload.get("prompt")
        and "submitted_prompt" not in payload
    ):
        # A hook that refuses a stop sends its reason with the ended turn's id, like a late prompt.
        return [event, event._replace(turn_id="", resumed_by="")]
    if event.kind in (EventKind.WAITING, EventKind.ALIVE):
        return []  # only an `idle_prompt` with no Stop before it shows Esc or a denial
    if flag(part(payload, "tool_input").get("is_background")):
        event = event._replace(test_hash="")
    if payload.get("background_tasks"):  # it does not say which of them are subagents
        event = event._replace(running_subagents=None)
    if isinstance(usage := payload.get("context_usage"), int | float):
        event = event._replace(context_percent=percent(100 * usage))
    return [event]


def _locate(payload: Json) -> Place | None:
    """Return the caller, except for StopFailure, whose hook runs under a short-lived helper."""
    return None if payload.get("hook_event_name") == "StopFailure" else find_caller(payload)


ADAPTER = Adapter(
    id="qwen",
    name="Qwen",
    resume=("qwen", "--resume"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        extra_answers=("reason",),
        tested_with="0.24.4",
        limits="Under `-p`, a model error shows as an agent that died.",
    ),
    read=_read,
    locate=_locate,
)
