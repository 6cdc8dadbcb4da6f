"""Reading Codex's transcript for errors, exit codes, usage, and who reviews a request."""

from itertools import islice
from typing import NamedTuple

from chillbi import jsontext
from chillbi.agents import transcripts
from chillbi.agents.failures import read_failure
from chillbi.agents.fields import checksum, part, percent, string, text, unwrap
from chillbi.agents.said import said_of_tool, text_of
from chillbi.agents.transcripts import recalled
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Reason, Work
from chillbi.rules.sessions.events import Event, EventKind, Failure, Quota, Said, Status

_WINDOWS = {300: "5h", 7 * 24 * 60: "7d"}  # by their minutes
_TURN_RECORDS = ("task_started", "task_complete", "turn_aborted")
_RECENT = 8  # records to read: a turn's end is among the last, and its start may be far back


class Latest(NamedTuple):
    """The transcript's last turn, and the usage that it reports."""

    turn_id: str = ""  # as an event names it
    status: Status | None = None  # how that turn ended, if it has
    is_interrupted: bool = False
    at: float = 0
    context_percent: float | None = None
    quota: tuple[Quota, ...] = ()
    failure: Failure | None = None


@transcripts.until_changed
def read_latest(path: str) -> Latest:
    turn: Latest | None = None
    context: float | None = None
    quota: tuple[Quota, ...] | None = None
    for record in islice(transcripts.newest_first(path, '"token_count"', *_TURN_RECORDS), _RECENT):
        content = part(record, "payload")
        kind = content.get("type")
        if kind in _TURN_RECORDS and turn is None:
            ending = None if kind == "task_started" else Status.IDLE
            ending = Status.FAILED if content.get("error") else ending
            name = checksum(text(content.get("turn_id")))
            turn = Latest(name, ending, kind == "turn_aborted", transcripts.written_at(record))
            error = part(content, "error")
            code = str(error.get("codex_error_info") or "")
            turn = turn._replace(failure=read_failure(string(error.get("message")), code, turn.at))
        elif kind == "token_count":
            context = _context(part(content, "info")) if context is None else context
            quota = _quota(part(content, "rate_limits")) if quota is None else quota
        if turn is not None and context is not None:
            break
    latest = (turn or Latest())._replace(context_percent=context, quota=quota or ())
    spent = [each["resets_at"] or 0 for each in latest.quota if each["used_percent"] >= 100]
    if (
        latest.failure
        and latest.failure.reason == Reason.RATE_LIMIT
        and max(spent, default=0) > latest.at
    ):
        return latest._replace(failure=Failure(Reason.RATE_LIMIT, max(spent)))
    return latest


def recall(record: Json) -> list[Event]:
    content = part(record, "payload")
    kind, item = content.get("type"), part(content, "item")
    if item.get("type") == "UserMessage":
        return recalled(EventKind.PROMPT, Said(prompt=text_of(item.get("content"))))
    if item.get("type") == "Plan":
        return recalled(
            EventKind.WAITING, said_of_tool(Work.ASKING, {"plan": item.get("text")}, "")
        )
    if kind == "function_call" and isinstance(given := unwrap(content.get("arguments")), dict):
        work = Work.ASKING if "questions" in given else None
        said = said_of_tool(work, {"command": given.get("cmd")} | given, "")
        return recalled(EventKind.TOOL_START, said, string(content.get("call_id")))
    if kind != "task_complete":
        return []
    if error := part(content, "error"):
        return recalled(EventKind.TURN_FAILURE, Said(error=string(error.get("message"))))
    return recalled(EventKind.TURN_END, Said(reply=string(content.get("last_agent_message"))))


@transcripts.until_changed
def ends_in_plan(path: str) -> bool:
    """Return whether the last turn made a plan, after which Codex asks whether to implement it."""
    for record in transcripts.newest_first(path, '"Plan"', "task_started"):
        content = part(record, "payload")
        if part(content, "item").get("type") == "Plan":
            return True
        if content.get("type") == "task_started":
            break
    return False


def exit_code(path: str, call: str) -> object:
    """Return a command's exit code, which is written just before its PostToolUse hook runs."""
    for record in transcripts.newest_first(path, call, "task_started") if call else ():
        content = part(record, "payload")
        if part(content, "item").get("id") == call:
            return content["item"].get("exit_code")
        if content.get("type") in ("function_call", "task_started"):
            break
    return None


def is_reviewed_by_model(path: str) -> bool:
    """Return whether a request for permission goes to Codex's own reviewer, not to the user."""
    for record in transcripts.newest_first(path, '"approvals_reviewer"'):
        content = part(record, "payload")
        if reviewer := (part(content, "thread_settings") or content).get("approvals_reviewer"):
            return bool(reviewer != "user")
    return False


@transcripts.until_changed
def read_origin(path: str) -> str:
    """Return the program that began the session, such as `codex-tui` or `codex_exec`."""
    if transcripts.file_status(path) is None:
        return ""
    try:
        with open(path, "rb") as file:
            first = jsontext.decode(file.readline(transcripts.MAX_BYTES))
    except (OSError, ValueError):
        return ""
    return text(part(first, "payload").get("originator")) if isinstance(first, dict) else ""


def _context(usage: Json) -> float | None:
    used = part(usage, "last_token_usage").get("total_tokens")
    size = usage.get("model_context_window")
    if isinstance(used, int) and isinstance(size, int) and size > 0:
        return percent(100 * min(used, size) / size)
    return None


def _quota(limits: Json) -> tuple[Quota, ...]:
    found = []
    for limit in (part(limits, "primary"), part(limits, "secondary")):
        minutes, resets = limit.get("window_minutes"), limit.get("resets_at")
        window = _WINDOWS.get(minutes) if isinstance(minutes, int) else None
        if window and (used := percent(limit.get("used_percent"))) is not None:
            at = resets if isinstance(resets, int) and 1 < resets < 1e11 else None
            found.append(Quota(window=window, used_percent=used, resets_at=at))
    return tuple(found)
