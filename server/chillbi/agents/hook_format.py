"""Reading the hook format that Claude Code began and several agents share.

Any field may be missing, of the wrong type, or JSON in a string.
"""

from collections.abc import Container, Mapping

from chillbi.agents.caller import with_background
from chillbi.agents.failures import with_failure
from chillbi.agents.fields import checksum, flag, part, string, text, unwrap
from chillbi.agents.runners import SuiteCommand, find_tests, identity_of, scopes_of
from chillbi.agents.said import with_said
from chillbi.agents.summaries import ran_nothing, read_summary
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import TOOL_ENDS, Event, EventKind

_KINDS = {
    "SessionStart": EventKind.SESSION_START,
    "SessionEnd": EventKind.SESSION_END,
    "UserPromptSubmit": EventKind.PROMPT,
    "PreToolUse": EventKind.TOOL_START,
    "PostToolUse": EventKind.TOOL_END,
    "PostToolUseFailure": EventKind.TOOL_FAILURE,
    "PostToolBatch": EventKind.BATCH_END,
    "PermissionRequest": EventKind.PERMISSION_REQUEST,
    "PermissionResult": EventKind.PERMISSION_ALLOWED,
    "Notification": EventKind.ALIVE,
    "Stop": EventKind.TURN_END,
    "StopFailure": EventKind.TURN_FAILURE,
    "Interrupt": EventKind.INTERRUPT,
    "SubagentStart": EventKind.SUBAGENT_START,
    "SubagentStop": EventKind.SUBAGENT_END,
    "PreCompact": EventKind.COMPACTION_START,
    "PostCompact": EventKind.COMPACTION_END,
}
_PASSED_ARGUMENTS = (
    *("command", "file_path", "notebook_path", "run_in_background"),
    *("description", "pattern", "query", "url", "skill", "questions"),
)
_OUTPUTS = ("tool_response", "tool_output", "tool_result", "stdout", "stderr", "error")
_OUTPUT_PARTS = ("stdout", "stderr", "output", "llmContent", "text_result_for_llm", "message")
# The reasons for a session's end that are certainly the user's doing.
_QUITTING = ("prompt_input_exit", "user_exit", "clear", "logout", "resume")
_ERROR_TEXTS = ("error_message", "error_details", "last_assistant_message")


def read_standard(
    payload: Json, name: str | None, tools: Mapping[str, Work], headless_flags: Container[str]
) -> list[Event]:
    """Translate a payload that needs no correction. A run with one of the flags is a script's."""
    event = read_hook(payload, tools, name)
    return [with_background(event, headless_flags)] if event else []


def read_hook(payload: Json, tools: Mapping[str, Work], name: str | None = None) -> Event | None:
    """Translate a payload, or return None if it is no known event. `tools` has each tool's kind."""
    name = name or text(payload.get("hook_event_name") or payload.get("event"))
    if (kind := _KINDS.get(name)) is None:
        return None
    tool, arguments = text(payload.get("tool_name")), tool_input(payload)
    command, folder, work = arguments.get("command"), string(payload.get("cwd")), tools.get(tool)
    if tests := find_tests(string(command)) if work == Work.RUNNING else None:
        work = Work.TESTING
    if name == "Notification":
        kind, work = _notification(text(payload.get("notification_type")))
    elif name == "SessionStart" and payload.get("source") == "compact":
        kind = EventKind.COMPACTION_END
    elif name == "PermissionResult" and payload.get("decision") == "deny":
        kind = EventKind.PERMISSION_DENIED
    event = Event(
        kind=kind,
        session_id=text(payload.get("session_id")) or "unknown",
        turn_id=checksum(text(payload.get("prompt_id") or payload.get("turn_id"))),
        subagent_id=text(payload.get("agent_id")),
        tool_id=checksum(text(payload.get("tool_use_id"))),
        tool=tool,
        work=work,
        # Too short to recover a command from, and enough to tell open tools apart.
        input_hash=checksum(f"{tool} {command or arguments.get('file_path') or ''}")[:5],
        interrupted=flag(payload.get("is_interrupt")),
        resumed_by=_resuming_task(string(payload.get("prompt"))),
        ends_in_question=name == "Stop" and ends_in_question(payload.get("last_assistant_message")),
        was_quit=kind == EventKind.SESSION_END and payload.get("reason") in _QUITTING,
        folder=folder,
    )
    event = with_said(event, payload, arguments)
    # Tests that run after `git stash` are run on other code, often to see them fail.
    if tests and kind in TOOL_ENDS and not tests.is_after_stash:
        event = _with_tests(event, tests, payload)
    if kind == EventKind.TURN_FAILURE:
        words = (payload.get(key) for key in _ERROR_TEXTS)
        code = string(payload.get("error") or payload.get("error_type"))
        event = with_failure(event, next(filter(None, map(string, words)), ""), code)
    return _with_background_tasks(event, payload.get("background_tasks"))


def is_shell_end(event: Event) -> bool:
    return event.kind in TOOL_ENDS and event.work in (Work.RUNNING, Work.TESTING)


def with_exit_code(event: Event, code: object) -> Event:
    """Mark a shell command as passed or failed. With no exit code, a test's summary decides."""
    if isinstance(code, bool) or not isinstance(code, int):
        has_failed = event.kind == EventKind.TOOL_FAILURE  # so the command may never have run
        if has_failed and event.summary_passed is None:
            return event._replace(test_hash="", test_scopes=())
        return event._replace(has_test_status=False)
    return event._replace(kind=EventKind.TOOL_FAILURE if code else EventKind.TOOL_END)


def as_denied(event: Event) -> Event:
    """Mark a tool's end as that of a tool which never ran. A denial is no failure."""
    return event._replace(
        kind=EventKind.TOOL_END, test_hash="", test_scopes=(), edits_code=False, said=None
    )


def tool_input(payload: Json) -> Json:
    """Return the tool's arguments: all of them, or the few that an `mcp_tool` hook passes."""
    arguments = unwrap(payload.get("tool_input"))
    if isinstance(arguments, dict):
        return arguments
    if isinstance(arguments, str) and arguments:
        return {"patch": arguments}  # the only tool whose input is plain text
    return {name: payload.get(name) for name in _PASSED_ARGUMENTS}


def can_carry_notice(payload: Json) -> bool:
    """Return whether the user would see this event's reply. A subagent's is not shown."""
    is_shown = payload.get("hook_event_name") in ("UserPromptSubmit", "PostToolUse", "Stop")
    return is_shown and not payload.get("agent_id")


def notice_reply(notice: str) -> Json:
    """Return a hook's reply that the agent shows to the user, and not to its model."""
    return {"systemMessage": notice}


def ends_in_question(message: object) -> bool:
    """Return whether a message ends with a question, or with a question and a list of choices."""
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


def _with_tests(event: Event, tests: SuiteCommand, payload: Json) -> Event:
    """Add a finished test run: which tests, and what tells whether they passed."""
    output = _output(payload)
    if ran_nothing(output):
        return event
    event = event._replace(test_scopes=scopes_of(tests))
    # Claude Code also moves a command to the background after Ctrl+B, or at its timeout.
    was_moved = (part(payload, "tool_response") or payload).get("backgroundTaskId")
    if was_moved or flag(tool_input(payload).get("run_in_background")):
        return event
    passed = read_summary(tests, output)
    # In `pytest && git push`, a failure after the tests have passed is not theirs.
    ends_otherwise = bool(passed and "&&" in tests.rest and not find_tests(tests.rest))
    return event._replace(
        test_hash=identity_of(tests),
        has_test_status=tests.has_own_status and not ends_otherwise,
        summary_passed=passed,
    )


def _output(payload: Json) -> str:
    """Return what a command printed, from wherever its client puts that."""
    texts = []
    for key in _OUTPUTS:
        value = unwrap(payload.get(key))
        texts += [value.get(name) for name in _OUTPUT_PARTS] if isinstance(value, dict) else [value]
    return "\n".join(filter(None, map(string, texts)))


def _with_background_tasks(event: Event, value: object) -> Event:
    """Add what a turn's end lists as still running."""
    if not isinstance(tasks := unwrap(value), list):
        return event
    running: dict[str, list[str]] = {}
    for task in tasks[:256]:
        if isinstance(task, dict) and task.get("status") == "running":
            running.setdefault(text(task.get("type")), []).append(text(task.get("id")))
    # Other kinds, such as teammates, are not listed by the ids that their own events have.
    has_other_agents = bool(running.keys() - {"subagent", "shell"})
    return event._replace(
        running_subagents=None if has_other_agents else tuple(running.get("subagent", ())),
        running_shells=tuple(running.get("shell", ())),
        has_workflow="workflow" in running,
        may_be_woken=bool(running.keys() & {"subagent", "teammate", "workflow"}),
    )


def _resuming_task(prompt: str) -> str | None:
    """Return the id of the task whose end the client reports in a prompt, if it wrote this one."""
    if not prompt.lstrip().startswith("<task-notification>"):
        return None
    return text(prompt.partition("<task-id>")[2].partition("</task-id>")[0])


def _notification(kind: str) -> tuple[EventKind, Work | None]:
    """Clients keep adding types, so each family is known by how its names begin or end."""
    if kind.endswith("permission_prompt"):
        return EventKind.WAITING, None
    if kind.startswith("elicitation_"):
        is_open = kind.endswith("dialog")
        return EventKind.WAITING if is_open else EventKind.PERMISSION_ALLOWED, Work.ASKING
    return EventKind.IDLE if kind == "idle_prompt" else EventKind.ALIVE, None
