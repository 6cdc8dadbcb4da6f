"""Codex. Its hooks say nothing of errors or exit codes, and a shared daemon may run them."""

from pathlib import Path

from chillbi.agents.adapter import (
    Abilities,
    Adapter,
    Place,
    find_caller,
    held_question,
    installer_of,
)
from chillbi.agents.caller import was_given, with_background
from chillbi.agents.codex import transcript
from chillbi.agents.fields import is_shell_end, string, with_exit_code
from chillbi.agents.hook_format import decision_reply, read_hook, text
from chillbi.jsontext import Json
from chillbi.rules.sessions.session import Event, Observed, Session, activity
from chillbi.system.home import folder_from

WORK = {
    "Bash": "running",
    "view_image": "reading",
    "apply_patch": "editing",
    "request_user_input": "asking",
}
_TERMINAL = "codex-tui"  # as a transcript names its origin


def config_folder() -> Path:
    return folder_from("CODEX_HOME", "~/.codex")


def _read(payload: Json, name: str | None) -> list[Event]:
    if (event := read_hook(payload, WORK, name)) is None:
        return []
    path = string(payload.get("transcript_path"))
    if event.name == "PermissionRequest" and transcript.is_reviewed_by_model(path):
        return []
    if event.name == "PreToolUse" and event.work == "asking":
        return [event, event._replace(name="PermissionRequest")]
    if is_shell_end(event):
        event = with_exit_code(event, transcript.exit_code(path, text(payload.get("tool_use_id"))))
    event = with_background(event, ("exec", "e"))
    # A subagent has a transcript of its own.
    return [event if event.agent else event._replace(transcript=path)]


def _locate(payload: Json) -> Place | None:
    if not was_given(("app-server",)):
        return find_caller(payload)
    if payload.get("hook_event_name") != "SessionStart" or payload.get("source") == "compact":
        return None
    if transcript.read_origin(string(payload.get("transcript_path"))) not in (_TERMINAL, ""):
        # An editor or an app, which has a server of its own unless it joined the daemon.
        is_shared = was_given(("--listen", "--managed-daemon"))
        return Place() if is_shared else find_caller(payload)._replace(window_id=None)
    from chillbi.agents.codex.daemon import place_of

    session, folder = text(payload.get("session_id")), string(payload.get("cwd"))
    return place_of(session, folder, is_resumed=payload.get("source") == "resume")


def _observe(name: str, session: Session) -> Observed:
    path = session.get("transcript", "")
    latest = transcript.read_latest(path)
    seen = Observed(context_percent=latest.context_percent, quota=latest.quota)
    # Subagents outlive the turn that started them.
    if latest.status and latest.turn == session["turn"] and session["rest"] == "thinking":
        return seen._replace(status=latest.status, at=latest.at)
    # The daemon finishes a turn by itself, but a request would wait for ever.
    is_waiting = activity(session) not in ("thinking", "working")
    if session["pid"] is None and is_waiting and transcript.read_origin(path) == _TERMINAL:
        from chillbi.agents.codex.daemon import find_terminals

        if not find_terminals():
            return seen._replace(status="ended")
    if session["asks"]:
        from chillbi.agents import children
        from chillbi.agents.codex import daemon

        granted = daemon.seen_to_run(name, session) or children.seen_to_run(session, ("Bash",))
        return seen._replace(granted=granted)
    return seen


ADAPTER = Adapter(
    id="codex",
    name="Codex",
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        tested_with="0.177.3",
        limits="A session's terminal is [inferred](#codex), and may be unknown. "
        "After `/clear`, the old session stays for a minute.",
    ),
    read=_read,
    installer=installer_of(__name__),
    reply=decision_reply,
    locate=_locate,
    observe=_observe,
    question=held_question(WORK),
)
