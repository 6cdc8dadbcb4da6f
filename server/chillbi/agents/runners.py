"""Telling test runs from other shell commands."""

import re

_RUNNERS = (
    r"(?:py\.?test|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|bats|prove"
    r"|(?:npm|pnpm|yarn|bun|deno|go|cargo|make|just|mvnw?|gradlew?|dotnet|swift|mix|rake|rails"
    r"|bazel|playwright|flutter|dart|zig build)(?: run)? (?:test[\w:-]*|nextest)"
    r"|make check)"
)
_WRAPPERS = (
    r"(?:\w+=\S*|timeout \d+\w?|time|env|npx|bunx|bundle exec|pnpm exec"
    r"|(?:uv|poetry|pdm|hatch|pipenv) run|\S*python[\d.]*(?:\.exe)? -m)"
)
_TEST = rf"(?:^|&& |; )(?:{_WRAPPERS} )*(?:\S*[/\\])?({_RUNNERS}(?: .*)?)$"


def runs_tests(command: str) -> bool:
    return bool(_from_runner(command))


def test_command(command: str) -> str:
    """Return the runner and its targets, or "" if the exit status is not a test run's."""
    run = _from_runner(command)
    if set("|;&") & set(run.replace("&&", "")):
        return ""  # `pytest | tail` succeeds whatever the tests did
    return " ".join(word for word in run.split() if not word.startswith("-"))


def _from_runner(command: str) -> str:
    if len(command) > 1000:
        return ""
    line = re.sub(r" ?\d?>>?&? ?\S+", "", " ".join(command.strip().replace("\n", "; ").split()))
    match = re.search(_TEST, line)
    return match[1] if match else ""
