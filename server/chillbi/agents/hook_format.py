"""Reading the hook format that Claude Code began and several agents share.

Any field may be missing, of the wrong type, or JSON in a string.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from zlib import crc32

from chillbi import jsontext
from chillbi.agents.runners import runs_tests, test_command
from chillbi.jsontext import Json
from chillbi.rules.sessions.session import RULES, Event
from chillbi.rules.speech import one_line


def read_hook(payload: Json, work: Mapping[str, str], name: str | None = None) -> Event | None:
    """None for what is no event. `work` gives each tool's kind: see `sessions.WORK`."""
    name = name or text(payload.get("hook_event_name") or payload.get("event"))
    if name not in RULES:
        return None
    tool, arguments = text(payload.get("tool_name")), tool_input(payload)
    command = arguments.get("command")
    line = command if isinstance(command, str) else ""
    folder = payload.get("cwd")
    is_test = name.startswith("PostToolUse") and not flag(arguments.get("run_in_background"))
    kind = work.get(tool, "")
    return Event(
        name=name,
        session=text(payload.get("session_id")) or "unknown",
        project=folder_name(str(folder or "")),
        turn=checksum(text(payload.get("prompt_id") or payload.get("turn_id"))),
        agent=text(payload.get("agent_id")),
        tool_id=checksum(text(payload.get("tool_use_id"))),
        tool=tool,
        # Too short to recover a command from, and enough to tell open tools apart.
        mark=checksum(f"{tool} {command or arguments.get('file_path') or ''}")[:5],
        kind=text(payload.get("notification_type") or payload.get("source")),
        running=_running_subagents(payload.get("background_tasks")),
        interrupted=flag(payload.get("is_interrupt")),
        test=checksum(test_command(line))[:5] if is_test else "",
        work="testing" if kind == "running" and runs_tests(line) else kind,
        folder=folder if isinstance(folder, str) else "",
        asked=name == "Stop" and ends_in_question(payload.get("last_assistant_message")),
    )


def tool_input(payload: Json) -> Json:
    """The tool's arguments: all of them, or the few that an `mcp_tool` hook passes by name."""
    arguments = unwrap(payload.get("tool_input"))
    if isinstance(arguments, dict):
        return arguments
    return {name: payload.get(name) for name in ("command", "file_path", "run_in_background")}


def decision_reply(payload: Json, decision: str | None) -> str:
    """A PermissionRequest hook's output."""
    if decision is None:
        return ""
    why = {"message": "The user denied this."} if decision == "deny" else {}
    output = {"hookEventName": "PermissionRequest", "decision": {"behavior": decision, **why}}
    return jsontext.encode({"hookSpecificOutput": output}).decode()


def can_carry_notice(payload: Json) -> bool:
    """Return whether the user would see this event's reply. A subagent's is not shown."""
    is_shown = payload.get("hook_event_name") in ("UserPromptSubmit", "PostToolUse", "Stop")
    return is_shown and not payload.get("agent_id")


def notice_reply(notice: str) -> Json:
    """Return a hook's reply that the agent shows to the user, and not to its model."""
    return {"systemMessage": notice}


def ends_in_question(message: object) -> bool:
    """Whether an agent's last words are a question, or a question and a list of choices."""
    if not isinstance(message, str):
        return False
    for line in reversed(message[-2000:].splitlines()):
        if line.rstrip(" *_)\"'\u201d").endswith(("?", "\uff1f")):
            return True
        marker = line.strip().partition(" ")[0]
        is_choice = marker in ("-", "*", "•") or (len(marker) < 4 and marker[-1:] in (".", ")"))
        if marker and not is_choice:
            return False
    return False


def folder_name(path: str) -> str:
    return text(path.replace("\\", "/").rstrip("/").rpartition("/")[2], 40)


def unwrap(value: object) -> Any:
    if isinstance(value, str) and value:
        with suppress(ValueError):
            return jsontext.decode(value)
    return value


def flag(value: object) -> bool:
    return value in (True, "true")


def text(value: object, limit: int = 100) -> str:
    """One printable line; empty for what is not text."""
    return (
        one_line(value[:limit]).encode(errors="replace").decode() if isinstance(value, str) else ""
    )


def percent(value: object) -> float | None:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return round(min(100, max(0, value)), 1)


def checksum(value: str) -> str:
    return f"{crc32(value.encode(errors='replace')):08x}" if value else ""


def _running_subagents(value: object) -> tuple[str, ...] | None:
    if not isinstance(tasks := unwrap(value), list):
        return None
    return tuple(
        text(task.get("id"))
        for task in tasks[:256]
        if isinstance(task, dict)
        and (task.get("type"), task.get("status")) == ("subagent", "running")
    )
