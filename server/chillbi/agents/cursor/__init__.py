"""Cursor, written from its docs. A tool's start is not reported, since that hook can block it."""

from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter, find_caller
from chillbi.agents.fields import flag, string, text, unwrap
from chillbi.agents.hook_format import as_denied, is_shell_end, read_hook, with_exit_code
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind, Place
from chillbi.rules.sessions.permissions import Behavior as Behavior

WORK = {"Shell": Work.RUNNING, "Read": Work.READING, "Write": Work.EDITING, "Grep": Work.SEARCHING}
PROMPT = "beforeSubmitPrompt"
GO_ON = '{"continue": true}'  # what that event's hook must print
EVENTS = {
    PROMPT: "UserPromptSubmit",
    "sessionStart": "SessionStart",
    "postToolUse": "PostToolUse",
    "postToolUseFailure": "PostToolUseFailure",
    "stop": "Stop",
    "sessionEnd": "SessionEnd",
}
_ENDINGS = {"aborted": "Interrupt", "error": "StopFailure"}


def config_folder() -> Path:
    return Path.home() / ".cursor"


def hooks_file() -> Path:
    return config_folder() / "hooks.json"


def _read(payload: Json, name: str | None) -> list[Event]:
    name = EVENTS.get(name or text(payload.get("hook_event_name")))
    if name == "Stop":
        name = _ENDINGS.get(text(payload.get("status")), name)
    roots = payload.get("workspace_roots")
    shared = {
        "session_id": payload.get("conversation_id") or payload.get("session_id"),
        "cwd": string(roots[0]) if isinstance(roots, list) and roots else "",
    }
    if name is None or (event := read_hook(payload | shared, WORK, name)) is None:
        return []
    if name == "SessionStart":  # nothing waits for this hook, so it may come after the prompt's
        event = event._replace(
            kind=EventKind.ALIVE, background=flag(payload.get("is_background_agent"))
        )
    elif payload.get("failure_type") == "permission_denied":
        event = as_denied(event)
    elif name == "PostToolUse" and is_shell_end(event):
        output = unwrap(payload.get("tool_output"))
        event = with_exit_code(event, output.get("exitCode") if isinstance(output, dict) else None)
    return [event]


def _reply(payload: Json) -> str:
    """Let a prompt go on, even if its payload could not be read. Other events ignore the key."""
    return GO_ON if payload.get("hook_event_name", PROMPT) == PROMPT else "{}"


def _locate(payload: Json) -> Place:
    """Return the caller with no window: an editor inherits WINDOWID from an unrelated terminal."""
    return find_caller(payload)._replace(window_id=None)


ADAPTER = Adapter(
    id="cursor",
    name="Cursor",
    can=Abilities(
        escape=True,
        errors=True,
        exit_codes=True,
        limits="Written from its documents. It shows `thinking` while a tool runs or asks, "
        "since the hooks that would tell can block the tool.",
    ),
    read=_read,
    reply=_reply,
    locate=_locate,
)
