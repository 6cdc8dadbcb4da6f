"""What the permission card shows of a request in the shared hook format."""

from collections.abc import Mapping
from difflib import unified_diff

from chillbi import jsontext
from chillbi.agents.fields import text, unwrap
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.permissions import MAX_DESCRIPTION, MAX_DETAIL, Question

_READ = {"offset", "limit", "pages"}
_EDIT = {"old_string", "new_string", "replace_all"}


def read_question(payload: Json, work: Mapping[str, Work]) -> Question | None:
    """Return what the card shows, or None for a tool that needs more than yes or no.

    The text may be too long for the card; see `Question.fits`.
    """
    arguments = unwrap(payload.get("tool_input"))
    kind = work.get(text(payload.get("tool_name")))
    if not isinstance(arguments, dict) or kind == Work.ASKING:
        return None
    description = text(arguments.get("description"), MAX_DESCRIPTION)
    # The model writes the arguments, so a short form is used only if it hides none of them.
    rest = {name: v for name, v in arguments.items() if name not in ("file_path", "description")}
    if "file_path" in arguments and (
        kind == Work.EDITING or (kind == Work.READING and set(rest) <= _READ)
    ):
        preview = _preview(rest) if kind == Work.EDITING else ""
        return Question(str(arguments["file_path"]), description, preview)
    if kind == Work.RUNNING and isinstance(arguments.get("command"), str):
        # Other options, such as no sandbox, matter as much as the command.
        plain = ("command", "description", "timeout")
        options = [f"\n[{name}: {v}]" for name, v in arguments.items() if v and name not in plain]
        return Question(arguments["command"] + "".join(options), description)
    return Question(_whole(arguments), description)


def _preview(arguments: Json) -> str:
    if len(arguments) == 1 and isinstance(content := arguments.get("content"), str):
        return content
    edits = arguments["edits"] if set(arguments) == {"edits"} else [arguments]
    if isinstance(edits, list) and all(map(_is_edit, edits)):
        return "\n".join(map(_difference, edits))
    return _whole(arguments) if arguments else ""


def _is_edit(edit: object) -> bool:
    if not isinstance(edit, dict) or not set(edit) <= _EDIT:
        return False
    return all(isinstance(edit.get(name), str) for name in ("old_string", "new_string"))


def _difference(edit: Json) -> str:
    old, new = edit["old_string"], edit["new_string"]
    if len(old) + len(new) > 10 * MAX_DETAIL:
        return f"{old}{new}"  # too long to show, so do not spend time comparing
    # Only at "\n": any other line break must show as the character that it is.
    lines = list(unified_diff(old.split("\n"), new.split("\n"), lineterm=""))[2:]
    # The numbers in a hunk's header count from the excerpt, not from the file.
    shown = ["@@" if line.startswith("@@") else line for line in lines][1:]
    return "\n".join(shown + ["[every occurrence]"] * bool(edit.get("replace_all")))


def _whole(arguments: Json) -> str:
    return jsontext.encode(arguments, pretty=True).decode()
