"""Claude Code: its hook events, its status file and its status line."""

import os
import re
from functools import partial
from pathlib import Path

from chillbi.agents.adapter import Abilities, Adapter, find_caller
from chillbi.agents.caller import IS_REMOTE, was_given
from chillbi.agents.children import seen_to_run
from chillbi.agents.claude import team, transcript
from chillbi.agents.fields import epoch_milliseconds, part, percent, text
from chillbi.agents.hook_format import read_hook
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Activity as Activity
from chillbi.rules.sessions.activity import Reason, Work
from chillbi.rules.sessions.events import (
    Event,
    EventKind,
    Failure,
    Observation,
    Place,
    Quota,
    Status,
)
from chillbi.rules.sessions.session import Session, has_stopped
from chillbi.rules.sessions.session import waits_for_subagent as waits_for_subagent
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
_BRANCHED = re.compile(r"\(Branch( \d+)?\)$")  # /branch names a session by its first prompt
_STATUSES = {"busy": Status.BUSY, "idle": Status.IDLE, "shell": Status.IDLE}
_QUOTA_WINDOWS = {"five_hour": "5h", "seven_day": "7d"}


def config_folder() -> Path:
    return folder_from("CLAUDE_CONFIG_DIR", "~/.claude")


def is_headless() -> bool:
    """Return whether this process belongs to a scripted run, such as `claude -p`."""
    return os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")


def read_format(payload: Json, name: str | None) -> list[Event]:
    """Translate a payload without the status file, which only this adapter observes."""
    if (event := read_hook(payload, WORK, name)) is None:
        return []
    # A teammate in a pane reports no prompt, so any of its events may be the first.
    return [event._replace(background=is_headless() or was_given(("--parent-session-id",)))]


def _read(payload: Json, name: str | None) -> list[Event]:
    if payload.get("hook_event_name") == "SessionEnd":  # our hook matches only /clear and /resume
        payload = {"reason": "clear", **payload}
    return [event._replace(may_go_on=_may_go_on(event)) for event in read_format(payload, name)]


def _may_go_on(event: Event) -> bool:
    """Return whether the file must confirm a stop: a hook may refuse it, and teammates go on."""
    if event.kind != EventKind.TURN_END or event.subagent_id or IS_REMOTE.get():
        return False
    report = _read_status(_status_file(), event.session_id)
    # If it has no status, as in 2.1.241 outside a terminal, the tasks that Stop lists decide.
    return report["status"] == "busy" if "status" in report else bool(report) and event.may_be_woken


def _locate(payload: Json) -> Place:
    status = files.read_object(path := _status_file())
    return find_caller(payload)._replace(
        status_file=str(path),
        has_status_file=bool(status),
        # A daemon runs such a session, with the variables of whichever terminal started it.
        has_terminal=status.get("kind") != "bg",
    )


def _status_file() -> Path:
    return config_folder() / "sessions" / f"{processes.find_agent().pid}.json"


def _read_status(path: Path, session_id: str) -> Json:
    """Return Claude Code's status file for the session. It is undocumented, and may be missing."""
    status = files.read_object(path)
    return status if status.get("sessionId") == session_id else {}


def _observe(name: str, session: Session) -> Observation:
    report = _read_status(Path(session["status_file"]), name) if session["status_file"] else {}
    if has_stopped(session) and (seen := _observe_unconfirmed_stop(name, session, report)):
        return seen
    changed_at, word = epoch_milliseconds(report.get("statusUpdatedAt")), text(report.get("status"))
    status = _STATUSES.get(word)
    # The file said `busy` as the agent stopped, so `idle` is news whatever has been heard since.
    is_news = changed_at > session["seen_at"] or (session["is_stopping"] and status == Status.IDLE)
    if status == Status.BUSY and len(session["requests"]) == 1:  # other tools may go on reporting
        is_news |= changed_at > session["changed_at"]

    # A new child process is only a sign, and must not clear the last request while a prompt shows.
    may_be_granted = len(session["requests"]) > (word == "waiting")
    is_unheard = word == "waiting" and changed_at > session["answered_at"]
    is_terminal = report.get("entrypoint") == "cli"
    title = text(report.get("name"), 1000) if report.get("nameSource") == "user" else ""
    return Observation(
        status=status if is_news else None,
        at=changed_at if is_news else 0,
        granted=seen_to_run(session, SHELL_TOOLS) if may_be_granted else None,
        title="" if _BRANCHED.search(title) else title[:60],
        events=_waiting(name, text(report.get("waitingFor"))) if is_unheard else (),
        # Only in a terminal does the file say `shell` while one runs.
        shells_ended=word == "idle" and is_terminal and changed_at > session["seen_at"],
        failure=_limit(name, session),
    )


def _limit(name: str, session: Session) -> Failure | None:
    """Return the limit that was hit, with its end, which only the transcript has as a number."""
    if session["reason"] != Reason.RATE_LIMIT or session["base_activity"] != Activity.FAILED:
        return None
    ends_at = transcript.limit_ends_at(transcript.find(name, session))
    return (
        Failure(Reason.RATE_LIMIT, ends_at) if ends_at and ends_at > session["changed_at"] else None
    )


def _observe_unconfirmed_stop(name: str, session: Session, report: Json) -> Observation | None:
    """Return what became of a stopped turn, in the cases where the file will never say `idle`."""
    path = Path(session["status_file"])
    if not report and os.path.exists(path) and not files.read_object(path):
        return None  # it is being written
    if not report and session["background"]:  # under `-p` the file is removed instead
        end = Event(EventKind.TURN_END, name, ends_in_question=session["ends_in_question"])
        return Observation(events=(end,))
    # A container's file may be out of reach. The turn ends unless an agent's message soon wakes it.
    if "status" not in report:
        return Observation(status=Status.IDLE)
    if report["status"] == "busy" and session["may_be_woken"]:
        return team.observe(path.parent.parent, report, session["seen_at"])
    return None


def _waiting(name: str, reason: str) -> tuple[Event, ...]:
    """Return the event for a prompt on screen. A reason that is not known is still waiting."""
    if reason == "dialog open":  # one that the user opened, such as /model
        return ()
    work = None if reason in ("permission prompt", "sandbox request") else Work.ASKING
    return (Event(EventKind.WAITING, name, work=work),)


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
    resume=("claude", "--resume"),
    can=Abilities(
        needs_you=True,
        escape=True,
        errors=True,
        exit_codes=True,
        answering=True,
        extra_answers=("reason", "stop", "always", "questions", "plans"),
        tested_with="2.1.358",
        limits="Esc, Yes and MCP forms come from its status file, within 2 s. "
        "Once it has a teammate in a tmux pane, Esc is missed.",
    ),
    read=_read,
    locate=_locate,
    observe=_observe,
    find_transcript=transcript.find,
    recall=partial(transcript.recall, WORK),
    read_statusline=_read_statusline,
)
