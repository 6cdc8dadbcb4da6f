"""Telling test runs from other shell commands, and what their exit status and output can prove."""

import re
from itertools import takewhile
from typing import NamedTuple

from chillbi.agents.fields import checksum

_PROGRAMS = (
    *("pytest", "py.test", "unittest", "tox", "nox", "jest", "vitest", "mocha", "rspec"),
    *("phpunit", "ctest", "bats", "prove"),
)
# Every runner has one of these words, so other commands need no pattern compiled.
_HINTS = ("test", "make check", *_PROGRAMS)
_OPTIONS = r"(?: [-+]\S+(?: [^-\s]\S*)??){0,6}?"
_TOOLS = (
    r"npm|pnpm|yarn|bun|deno|node|go|cargo|make|just|mvnw?|gradlew?|dotnet|swift|mix|rake|rails"
    r"|bazel|playwright|flutter|dart|zig build|manage\.py|artisan"
)
_TASKS = r"(?::[\w:-]+:)?test[\w:-]*|nextest|(?<=node )--test|(?<=make )check"
_RUNNER = (
    rf"(?:(?P<program>{'|'.join(_PROGRAMS)})(?:\.exe)?"
    rf"|(?P<tool>{_TOOLS})(?:\.\w{{3}})?{_OPTIONS}(?: run| clean)?{_OPTIONS} (?P<task>{_TASKS}))"
)
_WRAPPERS = (
    r"(?:\w+=\S*|timeout \d+\w?|time|env|nice|php|\S*python[\d.]*(?:\.exe)?(?: -m)?|pnpm|yarn"
    rf"|(?:npx|bunx|(?:bundle|pnpm) exec|(?:uv|poetry|pdm|hatch|pipenv|coverage) run){_OPTIONS}"
    rf"|docker(?:[ -]compose)? (?:exec|run){_OPTIONS} \S+)"
)
# With one of these a runner succeeds without running a test.
_LISTING_FLAGS = {
    *("--help", "--version", "--collect-only", "--co", "--list", "--listTests", "--no-run"),
    *("-DskipTests", "--dry-run"),
}
# The word after one of these chooses no tests.
_SETTINGS = {
    *("--tb", "-W", "-n", "--color", "--timeout", "-timeout", "--reporter", "--cov"),
    *("--cov-report", "--format", "--verbosity", "--logger"),
}
_MAX_LENGTH = 2000


class SuiteCommand(NamedTuple):
    """The test run in a shell command."""

    runner: str  # such as `pytest` or `npm test`
    targets: tuple[str, ...]
    rest: str  # the commands that follow it, with the operator before them
    has_own_status: bool  # the shell command succeeds only if the tests pass
    is_after_stash: bool


def find_tests(command: str) -> SuiteCommand | None:
    """Return the first test run in a shell command, or None if it has none."""
    if not any(hint in command for hint in _HINTS):
        return None
    line = _simplified(command)
    parts = re.split(r"(&&|\|\||[|;&])", line) if len(line) <= _MAX_LENGTH else []
    for at in range(0, len(parts), 2):
        if found := _read_run(parts[at].strip()):
            before, rest = "".join(parts[:at]), "".join(parts[at + 1 :])
            harmless = {"&&", "|"} if "pipefail" in before else {"&&"}
            is_stashed = "git stash" in before and not re.search("git stash (?:pop|apply)", before)
            return SuiteCommand(*found, rest, harmless.issuperset(parts[at + 1 :: 2]), is_stashed)
    return None


def identity_of(tests: SuiteCommand) -> str:
    """Return a checksum of the runner and its targets."""
    return checksum(" ".join((tests.runner, *tests.targets)))[:5]


def scopes_of(tests: SuiteCommand) -> tuple[str, ...]:
    """Return a checksum of the tests that a command runs, and then of each wider choice of them.

    For `pytest tests/a.py::one`, the wider ones are the file, its folder, and plain `pytest`.
    """
    targets = [
        [step for step in re.split(r"::|[/\\]", word) if step.strip(".")] for word in tests.targets
    ]
    shared = [
        steps[0] for steps in takewhile(lambda s: len(set(s)) == 1, zip(*targets, strict=False))
    ]
    scopes = ["/".join(shared[:depth]) for depth in range(min(len(shared), 8), -1, -1)]
    own = " ".join(sorted("/".join(steps) for steps in targets))
    return tuple(checksum(f"{tests.runner} {each}")[:5] for each in dict.fromkeys([own, *scopes]))


def _read_run(command: str) -> tuple[str, tuple[str, ...]] | None:
    """Return the runner and the targets of a command with no operator, if it runs tests."""
    pattern = rf"(?:{_WRAPPERS} ){{0,8}}(?:\S*[/\\])?{_RUNNER}(?P<words>(?: .*)?)"
    found = re.fullmatch(pattern, command)
    if not found or _LISTING_FLAGS.intersection(command.split()):
        return None
    words = found["words"].split()
    targets = tuple(
        word
        for before, word in zip(["", *words], words, strict=False)
        if not (word[0] == "-" or word.isdecimal() or word in ("run", "discover"))
        and before not in _SETTINGS
    )
    return found["program"] or f"{found['tool']} {found['task']}", targets


def _simplified(command: str) -> str:
    """Return the command on one line, without here-documents, quotes, brackets or redirections."""
    line = re.sub(r"""(?ms)<<-? ?['"]?(\w+)['"]?([^\n]*)$.*?(?:^\s*\1$|\Z)""", r"\2", command)
    line = line[: 10 * _MAX_LENGTH].replace("\\\n", " ")
    line = re.sub(r"""(?s)\b(?:ba|z)?sh -l?c (['"])(.*?)\1""", r"\2", line)
    # What is quoted becomes one word, so that `-run 'A|B'` has no pipe.
    line = re.sub(
        r"""'[^']*'|"(?:[^"\\]|\\.)*"?""",
        lambda quoted: re.sub(r"[\s|;&<>()#]", "_", quoted[0].strip("'\"")),
        line,
    )
    line = re.sub(r"(?m)(?:^|\s)#.*|[\d&]?>>?&? ?[^\s|;&)]+|(?<!\$)\(|\)", " ", line)
    line = re.sub(r"(?<![|&\s])\s*\n", "; ", line.replace("|&", "|"))
    return " ".join(line.split()).strip("; ")
