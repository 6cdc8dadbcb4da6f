"""What the card shows of a request in the shared hook format."""

import re
from collections.abc import Mapping
from difflib import unified_diff

from chillbi import jsontext
from chillbi.agents.fields import text, unwrap
from chillbi.jsontext import Json
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.permissions import (
    MAX_DESCRIPTION,
    MAX_DETAIL,
    Answer,
    Choice,
    GrantKind,
    Question,
    RequestKind,
)
from chillbi.wire.messages import Ask

_READ = {"offset", "limit", "pages"}
_EDIT = {"old_string", "new_string", "replace_all"}
_PATCHED_FILE = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", re.MULTILINE)


def new_request(payload: Json, kind: RequestKind, detail: str, preview: str = "") -> Ask:
    """Return a request that has no project or session yet."""
    return Ask("", text(payload.get("tool_name")), detail, preview=preview, kind=kind)


def read_tool_request(payload: Json, work: Mapping[str, Work]) -> Ask | None:
    """Return what the card shows, or None for a tool that needs more than yes or no."""
    arguments = unwrap(payload.get("tool_input"))
    kind = work.get(text(payload.get("tool_name")))
    if not isinstance(arguments, dict) or kind == Work.ASKING:
        return None
    description = text(arguments.get("description"), MAX_DESCRIPTION)
    return new_request(payload, *_shown(arguments, kind))._replace(description=description)


def read_questions(payload: Json, listed: object, multiple_key: str) -> Ask | None:
    """Return a request with these questions, or None if any has a part that is not understood."""
    if not isinstance(listed, list):
        return None
    questions = tuple(filter(None, (_question(each, multiple_key) for each in listed)))
    # Claude Code files each answer under its question's text.
    if not questions or len({question.text for question in questions}) != len(listed):
        return None
    return new_request(payload, "question", "")._replace(questions=questions)


def answer_texts(question: Question, answer: Answer) -> list[str]:
    """Return the labels that were chosen, in the question's order, and then what was typed."""
    labels = [question.choices[place].label for place in sorted(answer.chosen)]
    return [*labels, answer.text] if answer.text else labels


def command_grant(pattern: str) -> tuple[GrantKind, str] | None:
    """Return what a pattern of commands allows and its target, or None if that is not plain."""
    if "\\" in pattern or not pattern.strip():
        return None
    if "*" not in pattern:
        return "run_exactly", pattern
    start = pattern.removesuffix(" *")
    return ("run_matching", pattern) if "*" in start else ("run_starting", start)


def _question(asked: object, multiple_key: str) -> Question | None:
    known = {"question", "header", "options", "custom", multiple_key}
    if not isinstance(asked, dict) or not set(asked) <= known:
        return None
    words, header, options = asked.get("question"), asked.get("header", ""), asked.get("options")
    if not (isinstance(words, str) and isinstance(header, str) and isinstance(options, list)):
        return None
    if not all(map(_is_choice, options)):
        return None
    choices = tuple(Choice(**option) for option in options)
    multiple, takes_text = asked.get(multiple_key) is True, asked.get("custom") is not False
    return Question(words, header, choices, multiple, takes_text) if choices or takes_text else None


def _is_choice(option: object) -> bool:
    if not isinstance(option, dict) or not set(option) <= set(Choice._fields):
        return False
    return bool(option.get("label")) and all(isinstance(value, str) for value in option.values())


def _shown(arguments: Json, work: Work | None) -> tuple[RequestKind, str, str]:
    """Return the request's kind, its detail and its preview."""
    # The model writes the arguments, so a short form is used only if it hides none of them.
    rest = {name: v for name, v in arguments.items() if name not in ("file_path", "description")}
    command = arguments.get("command")
    if "file_path" in arguments:
        path = str(arguments["file_path"])
        if work == Work.READING and set(rest) <= _READ:
            return "file", path, ""
        if work == Work.EDITING:
            kind, preview = _change(rest)
            return kind, path, preview
    if work == Work.EDITING and set(rest) == {"command"} and isinstance(command, str):
        return "edit", ", ".join(_PATCHED_FILE.findall(command)), command
    if work == Work.RUNNING and isinstance(command, str):
        # Other options, such as no sandbox, matter as much as the command.
        plain = ("command", "description", "timeout")
        options = [f"[{name}: {v}]" for name, v in arguments.items() if v and name not in plain]
        return "tool", command, "\n".join(options)
    return "tool", _whole(arguments), ""


def _change(arguments: Json) -> tuple[RequestKind, str]:
    if len(arguments) == 1 and isinstance(content := arguments.get("content"), str):
        return "file", content
    edits = arguments["edits"] if set(arguments) == {"edits"} else [arguments]
    if isinstance(edits, list) and all(map(_is_edit, edits)):
        return "edit", "\n".join(map(_difference, edits))
    return "file", _whole(arguments) if arguments else ""


def _is_edit(edit: object) -> bool:
    if not isinstance(edit, dict) or not set(edit) <= _EDIT:
        return False
    return all(isinstance(edit.get(name), str) for name in ("old_string", "new_string"))


def _difference(edit: Json) -> str:
    old, new = edit["old_string"], edit["new_string"]
    if len(old) + len(new) > 10 * MAX_DETAIL:
        return f"{old}{new}"  # too long to show, so do not spend time comparing
    # Only at "\n": any other line break must show as the character that it is.
    before, after = old.split("\n"), new.split("\n")
    if before[-1] == after[-1] == "":
        before, after = before[:-1], after[:-1]  # a final line break starts no further line
    elif not (old and new):
        before, after = before * bool(old), after * bool(new)
    lines = list(unified_diff(before, after, lineterm=""))[2:]
    # The numbers in a hunk's header count from the excerpt, not from the file.
    shown = ["@@" if line.startswith("@@") else line for line in lines][1:]
    return "\n".join(shown + ["[every occurrence]"] * bool(edit.get("replace_all")))


def _whole(arguments: Json) -> str:
    return jsontext.encode(arguments, pretty=True).decode()
