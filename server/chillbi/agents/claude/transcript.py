"""Reading Claude Code's transcript for its title, its messages, and the end of a limit."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from chillbi.agents import transcripts
from chillbi.agents.fields import part, string
from chillbi.agents.said import said_of_tool, text_of
from chillbi.agents.transcripts import recalled
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind, Said
from chillbi.rules.sessions.session import Session

_CLIENTS_OWN = ("<", "[Request interrupted")  # how a user's message begins that no user typed


def find(name: str, session: Session) -> str:
    """Return the transcript's path, or "". It is not stored, since it spells out the project's."""
    if not session["status_file"]:
        return ""
    folders = (Path(session["status_file"]).parent.parent / "projects").glob("*")
    paths = (str(each / f"{Path(name).name}.jsonl") for each in folders)
    return next(filter(transcripts.file_status, paths), "")


def recall(work: Mapping[str, Work], record: Json) -> list[Event]:
    kind, content = record.get("type"), part(record, "message").get("content")
    if kind == "ai-title":  # the status file has it too, but keeps the old one after /clear
        return recalled(EventKind.ALIVE, Said(title=string(record.get("aiTitle"))))
    if any(record.get(flag) for flag in ("isSidechain", "isMeta", "isCompactSummary")):
        return []
    words = text_of(content)
    if kind == "user" and words and not words.startswith(_CLIENTS_OWN):
        return recalled(EventKind.PROMPT, Said(prompt=words))
    if kind != "assistant":
        return []
    if record.get("isApiErrorMessage"):
        return recalled(EventKind.TURN_FAILURE, Said(error=words))
    events = recalled(EventKind.TURN_END, Said(reply=words))
    for block in content if isinstance(content, list) else ():
        if isinstance(block, dict) and block.get("type") == "tool_use":
            kind, folder = work.get(string(block.get("name"))), string(record.get("cwd"))
            said = said_of_tool(kind, part(block, "input"), folder)
            events += recalled(EventKind.TOOL_START, said, string(block.get("id")))
    return events


@transcripts.until_changed
def limit_ends_at(path: str) -> float | None:
    """Return when the limit resets, if the last answer is the error of having hit it."""
    for record in islice(transcripts.newest_first(path, '"assistant"'), 8):
        if record.get("type") == "assistant":
            at = part(record, "quotaLimits").get("resetsAt")
            return at if isinstance(at, int | float) and 1 < at < 1e11 else None
    return None
