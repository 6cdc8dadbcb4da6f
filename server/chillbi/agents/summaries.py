"""Reading a test runner's own summary from a command's output, of which nothing is kept."""

import re

from chillbi.agents.runners import SuiteCommand

_TAIL = 20_000  # characters
_COUNT = r"[1-9]\d*"
# Each pattern matches from the start of a line, after its indentation.
_FAILED = (
    rf"(?:=+ )?(?:\d+ \w+, )*{_COUNT} (?:failed|errors?)(?:, \d+ [\w ]+)* in \d",  # pytest
    r"FAILED \S+::\S|FAILED \((?:failures|errors|unexpected)",  # pytest; unittest
    rf"(?:Tests|Test Suites|Test Files|Errors):? +{_COUNT} (?:failed|error)",  # jest, vitest
    rf"{_COUNT} fail(?:ing|ed)?$|[#\u2139] (?:fail|cancelled) {_COUNT}$",  # mocha, playwright; node
    r"FAIL(?:$|\s+\S)|--- FAIL: ",  # go, jest, vitest
    r"test result: FAILED|test \S+ \.\.\. FAILED|error: (?:(?:doc)?test (?:run )?failed"
    r"|could not compile|\d+ targets? failed)",  # cargo
    rf"\d+ (?:examples?|tests?), (?:{_COUNT} failure|0 failures.* errors? occurred)",  # rspec, mix
    r"Failed examples:$|(?:FAILURES|ERRORS)!$",  # rspec; phpunit
    r"(?:\[INFO\] )?BUILD FAIL(?:URE|ED)|\[ERROR\] (?:Tests run:|Failed to execute goal)",  # JVM
    rf"Failed! +- Failed:|Test Run Failed|Test summary: total: \d+. failed: {_COUNT}",  # dotnet
    rf"\d+% tests passed, {_COUNT} tests failed|The following tests FAILED",  # ctest
    r"make(?:\[\d+\])?: \*\*\* .* Error \d|npm (?:error|ERR!) Lifecycle script",
)
# Each of these speaks for a whole run.
_PASSED = (
    rf"(?:=+ )?{_COUNT} passed(?:, \d+ [\w ]+)* in \d",  # pytest
    rf"Ran {_COUNT} tests? in \S+\s+OK\b",  # unittest
    rf"Tests:? +(?:\d+ (?:skipped|todo), )*{_COUNT} passed",  # jest, vitest
    rf"[#\u2139] pass {_COUNT}\n[#\u2139] fail 0$",  # node
    rf"{_COUNT} (?:examples?|tests?), 0 failures|OK \({_COUNT} tests?,",  # rspec, mix; phpunit
    r"\[INFO\] BUILD SUCCESS|BUILD SUCCESSFUL",  # maven; gradle
    rf"Test summary: total: {_COUNT}. failed: 0|100% tests passed",  # dotnet; ctest
)
# A failure may follow one of these, on a line that a filter has dropped.
_PARTLY_PASSED = (
    rf"{_COUNT} passing \(",  # mocha
    r"ok +\t\S+\t(?:\(cached\)|[\d.]+s)(?! \[no tests)",  # go
    r"test result: ok\.",  # cargo
    r"Passed! +- Failed: +0,",  # dotnet
)
_NOT_RUN = (
    r"(?:=+ )?no tests ran in|NO TESTS RAN|No tests? (?:files )?found",
    r"ERROR: (?:file or directory )?not found|\S+: error: unrecognized arguments",
    r"npm (?:error|ERR!) Missing script|make: \*\*\* No rule to make target .test",
    r"\S*python[\d.]*(?:\.exe)?: No module named",
    r"\S*sh: .*(?:command not found|: not found$)|\(eval\):\d+: command not found",
)


def read_summary(tests: SuiteCommand, output: str) -> bool | None:
    """Return whether the output says that the tests passed, or None if it is not clear."""
    lines = _plain(output)
    if _has(_FAILED, lines):
        return False
    if _has(_PASSED, lines) or (_has(_PARTLY_PASSED, lines) and _shows_failures(tests, output)):
        return True
    return None


def ran_nothing(output: str) -> bool:
    """Return whether the runner was missing or found no tests, which says nothing of the code."""
    lines = _plain(output)
    return _has(_NOT_RUN, lines) and not _has((*_FAILED, *_PASSED, *_PARTLY_PASSED), lines)


def _plain(output: str) -> str:
    """Return the output's end, without colours, indentation, or the label that some clients add."""
    lines = re.sub(r"\x1b\[[\d;]*[a-zA-Z]", "", output[-_TAIL:]).splitlines()
    return "\n".join(line.removeprefix("Output: ").strip()[:300] for line in lines)


def _has(patterns: tuple[str, ...], lines: str) -> bool:
    return bool(re.search(f"(?m)^(?:{'|'.join(patterns)})", lines))


def _shows_failures(tests: SuiteCommand, output: str) -> bool:
    """Return whether a failure would have come through the filters that the output went through."""
    for program, options in re.findall(r"\| ?(\w+)([^|;&]*)", tests.rest):
        if program == "head":
            limit = re.search(r"(?:-n ?|-)(\d{1,9})\b", options)
            if "-c" in options or len(output.splitlines()) >= (int(limit[1]) if limit else 10):
                return False
        elif program in ("grep", "egrep", "rg"):
            names_failures = bool(re.search(r"(?i)fail|result", options))
            if names_failures == ("-v" in options.split()):
                return False
        elif program not in ("tail", "tee", "cat"):
            return False
    return True
