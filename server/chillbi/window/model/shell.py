"""Splitting a shell script into its commands, well enough to recognise the plain cases."""

import re
from dataclasses import dataclass, field

_TOKEN = re.compile(
    r"""(?P<blank>[ \t\r]+|\\\n|\#[^\n]*|\d*[<>]&[\d-]+)
    |<<-?[ \t]*['"\\]?(?P<document>\w+)['"]?
    |(?P<open>[$<>]?\()
    |(?P<write>(?:\d*|&)>>?\|?)
    |(?P<separator>\|\||&&|\|&|[|;&\n)])
    |(?P<word>(?:'[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|\\[^\n]|\$(?!\()|[^\s;&|()<>'"`\\$])+)
    |.""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED = re.compile(r"""'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)""", re.DOTALL)
_SUBSTITUTION = re.compile(r"\\.|\$\((.*)\)|`([^`]*)`", re.DOTALL)


@dataclass
class ShellCommand:
    start: int  # its place in the script
    end: int
    words: list[str] = field(default_factory=list)  # without their quotes
    writes: list[str] = field(default_factory=list)  # the files that its output goes to
    document: str = ""  # its here-document
    feeders: list["ShellCommand"] = field(default_factory=list)  # whose output it is given
    substituted: list[str] = field(default_factory=list)  # scripts that run inside its words


def split_script(script: str) -> list[ShellCommand]:
    """Return each command, also of pipelines, lists, subshells and substitutions."""
    commands = [current := ShellCommand(0, 0)]
    outer: list[ShellCommand] = []  # those that go on after a closing bracket
    documents: list[tuple[ShellCommand, str]] = []
    at, is_target = 0, False
    while token := _TOKEN.match(script, at):
        at, text = token.end(), token[0]
        if token["word"]:
            _add_word(current, token, is_target)
            is_target = False
        elif token["write"]:
            is_target = True
        elif token["document"]:
            documents.append((current, token["document"]))
        elif text == ")" and outer:
            outer[-1].feeders.append(current)
            current = outer.pop()
            current.end = at
        elif token["open"] or token["separator"]:
            while text == "\n" and documents:
                at = _read_document(script, at, *documents.pop(0))
            if text == "\n" and not current.words:
                continue  # a pipeline may go on after a line break
            outer += [current] * bool(token["open"])
            feeders = [*current.feeders[-8:], current] if text in ("|", "|&") else []
            commands.append(current := ShellCommand(at, at, feeders=feeders))
    return [command for command in commands if command.words or command.writes]


def _add_word(command: ShellCommand, token: re.Match[str], is_target: bool) -> None:
    if not (command.words or command.writes):
        command.start = token.start()
    command.end = token.end()
    word = _QUOTED.sub(
        lambda part: part[1] or part[3] or (part[2] or "").replace('\\"', '"'), token[0]
    )
    (command.writes if is_target else command.words).append(word)
    expanded = _QUOTED.sub(lambda part: part[2] or "", token[0])
    command.substituted += filter(None, map("".join, _SUBSTITUTION.findall(expanded)))


def _read_document(script: str, start: int, command: ShellCommand, last_line: str) -> int:
    """Give the command its here-document, and return where the script goes on."""
    found = re.compile(rf"^\t*{last_line}$", re.MULTILINE).search(script, start)
    if found is None:
        return start  # it was something else, such as a shift
    command.document = script[start : found.start()]
    return found.end()
