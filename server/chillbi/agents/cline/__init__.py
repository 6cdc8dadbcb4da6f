"""Cline's CLI. No hook tells of a prompt for permission, but each session's own file does."""

from contextlib import suppress
from pathlib import Path

from chillbi import jsontext
from chillbi.agents import transcripts
from chillbi.agents.adapter import Abilities, Adapter, find_caller
from chillbi.agents.caller import was_given
from chillbi.agents.fields import part, string, text
from chillbi.agents.hook_format import as_denied, read_hook
from chillbi.agents.runners import find_tests
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import IN_TURN, Work
from chillbi.rules.sessions.events import Event, EventKind, Observation, Place, Status
from chillbi.rules.sessions.session import Session, activity_of
from chillbi.system.home import folder_from

SHELL = "run_commands"
WORK = {
    SHELL: Work.RUNNING,
    **dict.fromkeys(("read_files", "fetch_web_content"), Work.READING),
    **dict.fromkeys(("editor", "apply_patch"), Work.EDITING),
    "search_codebase": Work.SEARCHING,
    **dict.fromkeys(("spawn_agent", "team_run_task", "team_await_runs"), Work.DELEGATING),
    "ask_question": Work.ASKING,
}
_MAIN_EVENTS = {
    "agent_start": "UserPromptSubmit",
    "agent_resume": "UserPromptSubmit",
    "agent_end": "Stop",
    "agent_error": "StopFailure",
    "agent_abort": "Interrupt",
    "session_shutdown": "Interrupt",  # Esc fires it, and the same session then goes on
}
_SUBAGENT_EVENTS = dict.fromkeys(("agent_end", "agent_error", "agent_abort"), "SubagentStop") | {
    "agent_start": "SubagentStart"
}


def config_folder() -> Path:
    return folder_from("CLINE_DIR", "~/.cline")


def data_folder() -> Path:
    return folder_from("CLINE_DATA_DIR", str(config_folder() / "data"))


def _read(payload: Json, name: str | None) -> list[Event]:
    name, session = text(payload.get("hookName")), _session_id(payload)
    roots, is_subagent = payload.get("workspaceRoots"), bool(payload.get("parent_agent_id"))
    shared = {
        "session_id": session,
        "cwd": roots[0] if isinstance(roots, list) and roots else "",
        "agent_id": payload.get("agent_id") if is_subagent else None,
    }
    if name in ("tool_call", "tool_result"):
        return _read_tool(shared, part(payload, name), has_ended=name == "tool_result")
    if (name := (_SUBAGENT_EVENTS if is_subagent else _MAIN_EVENTS).get(name)) is None:
        return []
    folder = folder_from("CLINE_SESSION_DATA_DIR", str(data_folder() / "sessions"))
    path = str(folder / Path(session).name / f"{Path(session).name}.json")
    about = _about(path) if name == "UserPromptSubmit" else {}
    told = {
        "session_title": part(about, "metadata").get("title"),  # no hook has the prompt
        "last_assistant_message": part(payload, "turn").get("outputText"),
        "error_message": part(payload, "error").get("message"),
    }
    if (event := read_hook(shared | told, WORK, name)) is None:
        return []
    return [event._replace(transcript=path, background=about.get("interactive") is False)]


def _session_id(payload: Json) -> str:
    return text(part(payload, "sessionContext").get("rootSessionId") or payload.get("taskId"))


def _read_tool(shared: Json, call: Json, *, has_ended: bool) -> list[Event]:
    arguments, results = part(call, "input"), _items(call.get("output"))
    commands = _texts(arguments.get("commands"), "command")
    # One call runs several commands, each with its own result. A test among them stands for all.
    if tests := [index for index, command in enumerate(commands) if find_tests(command)]:
        commands, results = [commands[tests[0]]], results[tests[0] :][:1]
    queries = _texts(arguments.get("queries"), "query") + _texts(arguments.get("requests"), "url")
    shown = {
        "command": "\n".join(commands),
        "query": ", ".join(queries + _texts(arguments.get("files"), "path")),
        "description": arguments.get("task"),
        "file_path": arguments.get("path"),
    }
    fields = {
        "tool_name": call.get("name"),
        "tool_use_id": call.get("id"),
        "tool_input": arguments | shown,
        "tool_output": "\n".join(_texts(results, "result")),
    }
    errors = [string(each.get("error")) for each in results if isinstance(each, dict)]
    has_failed = any(errors) or bool(call.get("error"))
    name = ("PostToolUseFailure" if has_failed else "PostToolUse") if has_ended else "PreToolUse"
    if (event := read_hook(shared | fields, WORK, name)) is None:
        return []
    if event.work == Work.ASKING and not has_ended:
        return [event, event._replace(kind=EventKind.PERMISSION_REQUEST)]
    if any("rejected by the user" in e[:80] or e.endswith("Command was aborted") for e in errors):
        return [as_denied(event)]
    return [event]


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def _texts(value: object, key: str) -> list[str]:
    """Return each item, which is either a text or an object that has one under this key."""
    return [string(each.get(key) if isinstance(each, dict) else each) for each in _items(value)]


@transcripts.until_changed
def _about(path: str) -> Json:
    """Return the undocumented file that has a session's title and status."""
    with suppress(OSError, ValueError):
        about = transcripts.file_status(path) and jsontext.decode(Path(path).read_bytes())
        return about if isinstance(about, dict) else {}
    return {}


def _locate(payload: Json) -> Place | None:
    """Return the terminal as a turn starts. A later hook may outlive the process that ran it."""
    if payload.get("hookName") not in ("agent_start", "agent_resume"):
        return None
    if not was_given(("--cline-hub-daemon",)):
        return find_caller(payload)
    from chillbi.agents.cline import daemon

    return daemon.place_of(data_folder(), _session_id(payload))


def _observe(name: str, session: Session) -> Observation | None:
    about = _about(session["transcript"])
    if activity_of(session) not in IN_TURN:
        from chillbi.agents.cline import daemon

        is_over = about.get("ended_at") and about.get("status") not in ("running", "idle")
        # A script's session is left to end with its process, so that `done` shows first.
        if about.get("interactive") and (is_over or daemon.was_left(data_folder(), name)):
            return Observation(Status.ENDED)
        return None
    asked = [request for request in session["requests"] if request["work"] != Work.ASKING]
    if about.get("status") == "running" and asked:
        return Observation(granted=asked[0])
    if about.get("status") != "pending" or session["requests"] or not session["tools"]:
        return None
    call = list(session["tools"].values())[-1]  # it asks just after a tool's hook
    request = Event(
        EventKind.PERMISSION_REQUEST,
        name,
        subagent_id=call["subagent_id"],
        tool=call["tool"],
        work=call["work"],
        input_hash=call["input_hash"],
    )
    return Observation(events=(request,))


ADAPTER = Adapter(
    id="cline",
    name="Cline",
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        tested_with="3.0.76",
        limits="Only the CLI was run, not the editor extension. A prompt, Yes and `/clear` come "
        "from its files, within 2 s. A session appears with its first prompt, which stays its "
        "task. An error has no status code, so only its words tell the reason.",
    ),
    read=_read,
    locate=_locate,
    observe=_observe,
    resume=("cline", "--id"),
)
