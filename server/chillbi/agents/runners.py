"""Telling test runs from other shell commands."""

import re
from itertools import takewhile

from chillbi.agents.fields import checksum

_PROGRAMS = (
    *("pytest", "py.test", "unittest", "tox", "nox", "jest", "vitest", "mocha", "rspec"),
    *("phpunit", "ctest", "bats", "prove"),
)
_RUNNERS = (
    rf"(?:{'|'.join(_PROGRAMS)}"
    r"|(?:npm|pnpm|yarn|bun|deno|go|cargo|make|just|mvnw?|gradlew?|dotnet|swift|mix|rake|rails"
    r"|bazel|playwright|flutter|dart|zig build)(?: run)? (?:test[\w:-]*|nextest)"
    r"|make check)"
)
_WRAPPERS = (
    r"(?:\w+=\S*|timeout \d+\w?|time|env|npx|bunx|bundle exec|pnpm exec"
    r"|(?:uv|poetry|pdm|hatch|pipenv) run|\S*python[\d.]*(?:\.exe)? -m)"
)
# With one of these a runner succeeds without running a test.
_LISTING_FLAGS = {
    "--help",
    "--version",
    "--collect-only",
    "--co",
    "--list",
    "--listTests",
    "--no-run",
}
_TEST = rf"(?:^|&& |; )(?:{_WRAPPERS} )*(?:\S*[/\\])?({_RUNNERS}(?: .*)?)$"


def runs_tests(command: str) -> bool:
    return bool(_from_runner(command))


def test_command(command: str) -> str:
    """Return the runner and its targets, or "" if the exit status is not a test run's."""
    run = _from_runner(command)
    separators = ";&" if "-o pipefail" in command and "||" not in run else "|;&"
    if set(separators) & set(run.replace("&&", "")):
        return ""  # `pytest | tail` succeeds whatever the tests did
    return " ".join(word for word in run.partition("|")[0].split() if not word.startswith("-"))


def test_scopes(command: str) -> tuple[str, ...]:
    """Return a checksum of the tests that a command runs, and then of each wider choice of them.

    For `pytest tests/a.py::one`, the wider ones are the file, its folder, and plain `pytest`.
    """
    if not (run := _from_runner(command)):
        return ()
    words = re.split(r"[|;&]", run)[0].split()
    words = [word for word in words if word != "run"]
    size = 1 if words[0] in _PROGRAMS else 2
    targets = [
        [step for step in re.split(r"::|[/\\]", word.strip("'\"")) if step.strip(".")]
        for word in words[size:]
        if not word.startswith("-") and not word.isdecimal() and word != "discover"
    ]
    shared = [
        steps[0] for steps in takewhile(lambda s: len(set(s)) == 1, zip(*targets, strict=False))
    ]
    scopes = ["/".join(shared[:depth]) for depth in range(min(len(shared), 8), -1, -1)]
    own = " ".join(sorted("/".join(steps) for steps in targets))
    runner = " ".join(words[:size])
    return tuple(checksum(f"{runner} {scope}")[:5] for scope in dict.fromkeys([own, *scopes]))


def _from_runner(command: str) -> str:
    if len(command) > 1000:
        return ""
    line = re.sub(r" ?\d?>>?&? ?\S+", "", " ".join(command.strip().replace("\n", "; ").split()))
    match = re.search(_TEST, line)
    return match[1] if match and _LISTING_FLAGS.isdisjoint(match[1].split()) else ""
