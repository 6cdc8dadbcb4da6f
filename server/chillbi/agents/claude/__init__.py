"""Claude Code: its hook events, its status file and its status line."""

import os
from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter, Place, find_caller
from chillbi.agents.children import seen_to_run
from chillbi.agents.fields import part, percent, text
from chillbi.agents.hook_format import decision_reply, read_hook
from chillbi.agents.questions import read_question
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind, Observation, Quota, Status
from chillbi.rules.sessions.permissions import Question
from chillbi.rules.sessions.session import Session, waits_for_subagent
from chillbi.system import files, processes
from chillbi.system.home import folder_from

SHELL_TOOLS = ("Bash", "PowerShell")
WORK = {
    **dict.fromkeys(SHELL_TOOLS, Work.RUNNING),
    **dict.fromkeys(("Read", "WebFetch"), Work.READING),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), Work.EDITING),
    **dict.fromkeys(("Grep", "Glob", "WebSearch", "ToolSearch", "LSP"), Work.SEARCHING),
    **dict.fromkeys(("Agent", "Task", "SendMessage"), Work.DELEGATING),
    **dict.fromkeys(("AskUserQuestion", "ExitPlanMode", "request_user_input"), Work.ASKING),
}
_STATUSES = {"busy": Status.BUSY, "idle": Status.IDLE, "shell": Status.IDLE}
_QUOTA_WINDOWS = {"five_hour": "5h", "seven_day": "7d"}


def config_folder() -> Path:
    return folder_from("CLAUDE_CONFIG_DIR", "~/.claude")


def is_headless() -> bool:
    """Return whether this process belongs to a scripted run, such as `claude -p`."""
    return os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")


def _read(payload: Json, name: str | None) -> list[Event]:
    event = read_hook(payload, WORK, name)
    return [event._replace(background=is_headless())] if event else []


def _locate(payload: Json) -> Place:
    place = find_caller(payload)
    return place._replace(
        status_file=str(config_folder() / "sessions" / f"{processes.find_agent().pid}.json")
    )


def _observe(name: str, session: Session) -> Observation:
    """Read the session's status file. The file is undocumented, so any field may be missing."""
    report = files.read_object(Path(session["status_file"])) if session["status_file"] else {}
    if report.get("sessionId") != name:
        report = {}
    at = report.get("statusUpdatedAt")
    changed_at = at / 1000 if isinstance(at, int | float) and 0 < at < 1e15 else 0
    is_newer = changed_at > session["seen_at"]
    is_waiting, granted = report.get("status") == "waiting", None
    # A prompt is on screen that no hook reported, or that was wrongly taken to be answered.
    is_missed = is_waiting and is_newer and changed_at > session["changed_at"]
    is_missed = is_missed and report.get("waitingFor") == "permission prompt"
    # A child process is weak evidence, so it must not clear the last request while a prompt shows.
    if len(session["requests"]) > is_waiting:
        granted = seen_to_run(session, SHELL_TOOLS)
    return Observation(
        status=_STATUSES.get(text(report.get("status"))) if is_newer else None,
        at=changed_at if is_newer else 0,
        granted=granted,
        title=text(report.get("name"), 60) if report.get("nameSource") == "user" else "",
        events=(Event(EventKind.WAITING, name),) if is_missed else (),
    )


def _question(payload: Json, session: Session) -> Question | None:
    # A subagent in the foreground is one that an open tool waits for.
    is_foreground = waits_for_subagent(session) and len(session["subagents"]) == 1
    holds = bool(text(payload.get("agent_id"))) and not is_foreground
    question = read_question(payload, WORK)
    return question and question._replace(holds_prompt=holds)


def _read_statusline(payload: Json) -> tuple[str, Observation]:
    quota = []
    for key, window in _QUOTA_WINDOWS.items():
        limit = part(part(payload, "rate_limits"), key)
        resets = limit.get("resets_at")
        if (used := percent(limit.get("used_percentage"))) is not None:
            at = resets if isinstance(resets, int | float) and 1 < resets < 1e11 else None
            quota.append(Quota(window=window, used_percent=used, resets_at=at))
    context = percent(part(payload, "context_window").get("used_percentage"))
    return text(payload.get("session_id")), Observation(context_percent=context, quota=tuple(quota))


ADAPTER = Adapter(
    id="claude",
    name="Claude",
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        tested_with="2.1.358",
        limits="Esc and Yes come from its status file, within 2 s.",
    ),
    read=_read,
    reply=decision_reply,
    locate=_locate,
    observe=_observe,
    question=_question,
    read_statusline=_read_statusline,
)
