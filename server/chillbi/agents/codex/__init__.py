"""Codex. Its hooks report no errors or exit codes, and a shared daemon may run them."""

from functools import partial
from pathlib import Path

from chillbi.agents import children, transcripts
from chillbi.agents.adapter import Abilities, Adapter, find_caller
from chillbi.agents.caller import was_given, with_background
from chillbi.agents.codex import transcript
from chillbi.agents.fields import string, text
from chillbi.agents.hook_format import is_shell_end, read_hook, with_exit_code
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import BUSY, Activity, Work
from chillbi.rules.sessions.events import Event, EventKind, Observation, Place, Status
from chillbi.rules.sessions.session import Session, activity_of, has_stopped
from chillbi.system.home import folder_from

WORK = {
    "Bash": Work.RUNNING,
    "view_image": Work.READING,
    "apply_patch": Work.EDITING,
    "request_user_input": Work.ASKING,
}
_TERMINAL = "codex-tui"  # the origin that a transcript records for Codex's terminal program


def config_folder() -> Path:
    return folder_from("CODEX_HOME", "~/.codex")


def _read(payload: Json, name: str | None) -> list[Event]:
    if (event := read_hook(payload, WORK, name)) is None:
        return []
    path = string(payload.get("transcript_path"))
    if event.kind == EventKind.PERMISSION_REQUEST and transcript.is_reviewed_by_model(path):
        return []
    if event.kind == EventKind.TOOL_START and event.work == Work.ASKING:
        return [event, event._replace(kind=EventKind.PERMISSION_REQUEST)]
    if is_shell_end(event):
        event = with_exit_code(event, transcript.exit_code(path, text(payload.get("tool_use_id"))))
    if event.kind == EventKind.TURN_END and not event.subagent_id:
        # Another Stop hook may send the agent back, so the transcript must record the turn's end.
        latest = transcript.read_latest(path)
        event = event._replace(
            may_go_on=bool(event.turn_id)
            and (latest.turn_id, latest.status) == (event.turn_id, None),
            ends_in_question=event.ends_in_question or transcript.ends_in_plan(path),
        )
    event = with_background(event, ("exec", "e"))
    # A subagent has a transcript of its own.
    return [event if event.subagent_id else event._replace(transcript=path)]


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


def _observe(name: str, session: Session) -> Observation:
    path = session["transcript"]
    if has_stopped(session) and transcripts.file_status(path) is None:  # as in a container
        return Observation(Status.IDLE)
    latest = transcript.read_latest(path)
    seen = Observation(context_percent=latest.context_percent, quota=latest.quota)
    is_this_turn = (
        latest.turn_id == session["turn_id"] and session["base_activity"] == Activity.THINKING
    )
    if latest.status and is_this_turn:
        if latest.status == Status.FAILED:
            return seen._replace(status=latest.status, at=latest.at, failure=latest.failure)
        if latest.is_interrupted:
            return seen._replace(events=(Event(EventKind.INTERRUPT, name),), at=latest.at)
        # Subagents outlive the turn that started them, and the Stop hook may have been missed.
        question = session["ends_in_question"] and session["is_stopping"]
        end = Event(EventKind.TURN_END, name, turn_id=latest.turn_id)
        end = end._replace(ends_in_question=question or transcript.ends_in_plan(path))
        return seen._replace(events=(end,), at=latest.at)
    # If the terminal closes, the daemon still finishes the turn, but a request would wait for ever.
    is_waiting = activity_of(session) not in BUSY
    if session["process"] is None and is_waiting and transcript.read_origin(path) == _TERMINAL:
        from chillbi.agents.codex.daemon import find_terminals

        if not find_terminals():
            return seen._replace(status=Status.ENDED)
    if session["requests"]:
        from chillbi.agents.codex.daemon import count_commands

        granted = children.seen_to_run(session, ("Bash",), partial(count_commands, name))
        return seen._replace(granted=granted)
    return seen


ADAPTER = Adapter(
    id="codex",
    name="Codex",
    resume=("codex", "resume"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        extra_answers=("reason",),
        tested_with="0.177.3",
        limits="A session's terminal is [inferred](#codex), and may be unknown. "
        "After `/clear`, the old session stays for a minute. "
        "An MCP server's form shows as `working`.",
    ),
    read=_read,
    locate=_locate,
    observe=_observe,
    recall=transcript.recall,
)
