"""Reading what a user typed and a model wrote from a payload in the shared hook format."""

import os
from contextlib import suppress

from chillbi.agents.caller import IS_REMOTE
from chillbi.agents.fields import checksum, string, unwrap
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind, Said

_PATHS = ("file_path", "notebook_path", "filePath", "absolute_path", "path", "dir_path")
_QUERIES = ("pattern", "query", "url", "skill")
_PATCHES = ("command", "patchText", "patch", "input")
_PATCH_HEADERS = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
_MAX_FILES, _NAME_BYTES = 240, 120  # of one event
_PROSE_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt", ".org")
_PROSE_NAMES = ("readme", "license", "notice", "authors", "changelog", "copying", ".gitignore")
_TEMPORARY = ("/tmp/", "/var/folders/", "/AppData/Local/Temp/")
_BUILD_NAMES = ("requirements", "constraints", "cmakelists")  # these end in .txt too


def with_said(event: Event, payload: Json, arguments: Json) -> Event:
    """Add the event's texts, whole and unmasked, and whether it edited code."""
    said = Said()
    if event.kind in (EventKind.TOOL_START, EventKind.PERMISSION_REQUEST):
        said = said_of_tool(event.work, arguments, event.folder)
    elif event.kind == EventKind.TOOL_END and event.work == Work.EDITING:
        paths = _paths(arguments)
        event = event._replace(
            edits_code=not paths or any(_is_code(path, event.folder) for path in paths)
        )
        said = Said(
            files=tuple(_file_name(path, event.folder) for path in paths[:_MAX_FILES]),
            file_keys=tuple(_file_key(path, event) for path in paths[:_MAX_FILES]),
        )
    elif event.kind == EventKind.PROMPT and event.resumed_by is None:
        said = Said(prompt=text_of(payload.get("prompt")))
    elif event.kind == EventKind.TURN_END:
        said = Said(reply=string(payload.get("last_assistant_message")))
    elif event.kind == EventKind.WAITING and event.work == Work.ASKING:
        said = Said(question=string(payload.get("message")))
    return event._replace(said=said._replace(title=string(payload.get("session_title"))))


def said_of_tool(work: Work | None, arguments: Json, folder: str) -> Said:
    if work == Work.ASKING:
        return Said(question=_question(arguments))
    names = ", ".join(_file_name(path, folder) for path in _paths(arguments)[:_MAX_FILES])
    command = "" if work == Work.EDITING else string(arguments.get("command"))
    subject = command or _first(arguments, _QUERIES) or names
    # To an unknown tool, `description` may be anything, such as the body of an issue.
    return Said(subject=subject, purpose=string(arguments.get("description")) if work else "")


def text_of(content: object) -> str:
    """Return a message's text, which is either a string or a list of parts."""
    if not isinstance(content, list):
        return string(content)
    return "\n".join(string(each.get("text")) for each in content if isinstance(each, dict)).strip()


def _first(arguments: Json, names: tuple[str, ...]) -> str:
    return next(filter(None, (string(arguments.get(name)) for name in names)), "")


def _question(arguments: Json) -> str:
    """Return a tool's questions, or the first line of its plan."""
    if isinstance(questions := unwrap(arguments.get("questions")), list):
        return " ".join(string(q.get("question")) for q in questions if isinstance(q, dict))
    plan = _first(arguments, ("plan", "summary")).lstrip("# \n").partition("\n")[0]
    return _first(arguments, ("question", "message")) or plan


def _paths(arguments: Json) -> list[str]:
    if path := _first(arguments, _PATHS):
        return [path]
    patch = _first(arguments, _PATCHES)
    lines = patch.splitlines() if "*** Begin Patch" in patch else []
    return [line.partition(": ")[2].strip() for line in lines if line.startswith(_PATCH_HEADERS)]


def _is_code(path: str, folder: str) -> bool:
    """Return whether a change to the file could change what the project's tests say."""
    path, folder = path.replace("\\", "/"), folder.replace("\\", "/")
    is_scratch = any(place in path and place not in f"{folder}/" for place in _TEMPORARY)
    is_outside = (path[:1] == "/" or path[1:2] == ":") and not path.startswith(f"{folder}/")
    return not (_is_prose(path) or (is_scratch and is_outside))


def _is_prose(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    is_build_file = name.endswith(".txt") and name.startswith(_BUILD_NAMES)
    return name in _PROSE_NAMES or (name.endswith(_PROSE_SUFFIXES) and not is_build_file)


def _file_name(path: str, folder: str) -> str:
    """Return the path from the session's folder, or its end if that is long."""
    name = path.replace("\\", "/")
    if folder:
        name = name.removeprefix(folder.replace("\\", "/").rstrip("/") + "/")
    data = name.removeprefix("./").encode(errors="replace")
    return "…" * (len(data) > _NAME_BYTES) + data[-_NAME_BYTES:].decode(errors="ignore")


def _file_key(path: str, event: Event) -> str:
    """Return a checksum that is the same for one file, by whichever link or mount it is reached."""
    path = os.path.join(event.folder, path)
    # Nothing is known of another machine's files, and a network share may hang.
    if IS_REMOTE.get() or not os.path.isabs(path) or path.startswith(("//", "\\\\")):
        return checksum(f"{event.session_id} {path}")
    with suppress(OSError, ValueError):
        # An editor may replace the file, so it is known by its folder's number and its own name.
        folder, name = os.path.split(path := os.path.realpath(path))
        status = os.stat(folder)
        path = f"{status.st_dev} {status.st_ino or folder} {os.path.normcase(name)}"
    return checksum(path)
