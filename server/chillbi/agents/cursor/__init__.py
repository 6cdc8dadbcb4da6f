"""Cursor, from its documents. No hook that can block a tool is used, so none reports its start."""

from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter, Decision, Place, find_caller, installer_of
from chillbi.agents.fields import is_shell_end, string, with_exit_code
from chillbi.agents.hook_format import flag, read_hook, text, unwrap
from chillbi.jsontext import Json
from chillbi.rules.sessions.session import Event
from chillbi.system.home import folder_from as folder_from

WORK = {"Shell": "running", "Read": "reading", "Write": "editing", "Grep": "searching"}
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
        event = event._replace(kind="compact", background=flag(payload.get("is_background_agent")))
    elif payload.get("failure_type") == "permission_denied":
        event = event._replace(name="PostToolUse", test="")
    elif name == "PostToolUse" and is_shell_end(event):
        output = unwrap(payload.get("tool_output"))
        event = with_exit_code(event, output.get("exitCode") if isinstance(output, dict) else None)
    return [event]


def _reply(payload: Json, decision: Decision | None) -> str:
    """Also for a payload that could not be read. The other events ignore the key."""
    return GO_ON if payload.get("hook_event_name", PROMPT) == PROMPT else "{}"


def _locate(payload: Json) -> Place:
    """An editor inherits WINDOWID from the terminal that started it."""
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
    installer=installer_of(__name__),
    reply=_reply,
    locate=_locate,
)
