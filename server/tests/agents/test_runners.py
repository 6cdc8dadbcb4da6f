"""Finding test runs in shell commands, and reading their results from every agent's payload."""

import json

import pytest

from chillbi.agents import find_adapter
from chillbi.agents.runners import find_tests
from chillbi.agents.summaries import ran_nothing, read_summary
from chillbi.rules.sessions.verdicts import result_of
from tests.agents.events import event


@pytest.mark.parametrize(
    ("command", "run", "has_own_status"),
    [
        ("cd app && CI=1 uv run --extra dev pytest -x tests/a.py 2>&1", "pytest tests/a.py", True),
        (".venv/bin/python -m pytest --tb short -n auto &> log", "pytest", True),
        ("npm run test:unit", "npm test:unit", True),
        ("pnpm --filter web test", "pnpm test", True),
        ("npx -y vitest run", "vitest", True),
        ("./gradlew :app:test", "gradlew :app:test", True),
        ("mvn -q clean test", "mvn test", True),
        ("make -C app test", "make test", True),
        ("make check", "make check", True),
        ("node --test", "node --test", True),
        ("python manage.py test shop", "manage.py test shop", True),
        ("docker compose exec -T web pytest", "pytest", True),
        ("go test -run 'A|B' ./...", "go test A_B ./...", True),
        ("(cd app && pytest) && git push", "pytest", True),
        ("bash -lc 'cd app && pytest'", "pytest", True),
        ("cat > a.py <<'EOF'\n" + "it's code\n" * 900 + "EOF\npytest \\\n -q\n", "pytest", True),
        ("set -o pipefail; pytest | tail", "pytest", True),
        ("pytest 2>&1 | tail", "pytest", False),
        ("pytest || true", "pytest", False),
        ("pytest; echo done", "pytest", False),
        ("pytest\necho done", "pytest", False),
        ("pytest > log &", "pytest", False),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_test_run_is_found(command, run, has_own_status):
    tests = find_tests(command)
    assert (" ".join((tests.runner, *tests.targets)), tests.has_own_status) == (run, has_own_status)


@pytest.mark.parametrize(
    "command",
    [
        *("pip install pytest", "uv add pytest", "yarn add -D jest", "npm i test", "test -f x"),
        *("cat pytest.ini", "ls tests | grep pytest", "node test.js", "cargo build --tests"),
        *("pytest --version", "which pytest", "git commit -m 'Fix it; pytest passes'"),
        "git commit -m \"$(cat <<'EOF'\nFix it\n\npytest passes\nEOF\n)\"",
        "ls # and then; pytest",
    ],
)
def test_another_command_is_no_test_run(command):
    assert find_tests(command) is None


# How each runner's output ends when its tests pass, and when they fail.
ENDINGS = {
    "pytest -q": ("\x1b[32m2 passed\x1b[0m in 0.01s", "1 failed, 1 passed in 0.06s"),
    "pytest": ("=== 9 passed, 1 xfailed in 61.0s (0:01:01) ===", "=== 9 passed, 1 error in 1s ==="),
    "python -m unittest": ("Ran 2 tests in 0.000s\n\nOK\n", "FAILED (failures=1)"),
    "jest": (
        "Test Suites: 1 passed, 1 total\nTests:       1 skipped, 2 passed, 3 total",
        "Test Suites: 1 failed, 1 passed, 2 total\nTests:       2 passed, 2 total",
    ),
    "vitest": ("      Tests  2 passed (2)", "      Tests  1 failed | 1 passed (2)"),
    "mocha": ("  2 passing (2ms)\n", "  1 passing (2ms)\n  1 failing\n"),
    "node --test": ("# pass 2\n# fail 0\n# cancelled 0", "# pass 1\n# fail 1"),
    "go test": ("ok  \tm/a\t0.019s\n?   \tm/b\t[no test files]", "ok  \tm/b\t(cached)\nFAIL"),
    "cargo test": ("test result: ok. 1 passed; 0 failed;", "error: test failed, to rerun pass"),
    "rspec": ("1 example, 0 failures", "1 example, 1 failure"),
    "phpunit": ("OK (1 test, 1 assertion)", "FAILURES!\nTests: 1, Assertions: 1, Failures: 1."),
    "mvn test": ("[INFO] BUILD SUCCESS", "[ERROR] Tests run: 1, Failures: 1, Errors: 0"),
    "gradle test": ("BUILD SUCCESSFUL in 24s", "BUILD FAILED in 45s"),
    "dotnet test": ("Passed!  - Failed:     0, Passed: 3", "Failed!  - Failed:     1, Passed: 2"),
    "ctest": ("100% tests passed, 0 tests failed out of 1", "The following tests FAILED:"),
    "make test": ("2 passed in 1s", "2 passed in 1s\nmake: *** [Makefile:3: test] Error 1"),
}


@pytest.mark.parametrize("runner", ENDINGS)
def test_a_runner_s_summary(runner):
    tests = find_tests(f"{runner} 2>&1 | tail -20")
    outputs = (*ENDINGS[runner], "", "assert '1 failed in 2s' in text")
    assert [read_summary(tests, output) for output in outputs] == [True, False, None, None]


@pytest.mark.parametrize(
    ("filters", "result"),
    [
        ("| head -3", True),
        ("| head -n 2", None),
        ("| grep 'test result'", True),
        ("| grep -E 'passed|FAILED' | tail", True),
        ("| grep ok", None),
        ("| grep -v FAILED", None),
        ("| sed -n 1,2p", None),
    ],
)
def test_a_part_s_pass_counts_only_if_a_failure_would_have_shown(filters, result):
    output = "test result: ok. 1 passed; 0 failed;\n" * 2
    assert read_summary(find_tests(f"cargo test {filters}"), output) is result


def test_a_missing_runner_or_test_is_told_from_a_failure():
    assert ran_nothing("Exit code 127\n/bin/bash: line 1: pytest: command not found")
    assert ran_nothing("/usr/bin/python3: No module named pytest")
    assert ran_nothing("ERROR: file or directory not found: a.py\n\nno tests ran in 0.00s")
    assert not ran_nothing("sh: 1: convert: not found\n1 failed in 0.1s")


RED = "1 failed in 0.1s"


@pytest.mark.parametrize(
    ("agent", "name", "tool", "fields"),
    [
        ("claude", "PostToolUse", "Bash", {"stdout": RED}),
        ("claude", "PostToolUse", "Bash", {"tool_response": {"stdout": "", "stderr": RED}}),
        ("claude", "PostToolUseFailure", "Bash", {"error": f"Exit code 1\n{RED}"}),
        ("codex", "PostToolUse", "Bash", {"tool_response": RED}),
        ("copilot", "PostToolUse", "Bash", {"tool_result": {"text_result_for_llm": RED}}),
        ("cursor", "postToolUse", "Shell", {"tool_output": json.dumps({"stdout": RED})}),
        ("gemini", "AfterTool", "run_shell_command", {"tool_response": {"llmContent": RED}}),
        ("kimi", "PostToolUse", "Bash", {"tool_output": RED}),
        ("opencode", "PostToolUse", "bash", {"tool_output": RED, "exit_code": 0}),
        ("pi", "PostToolUse", "bash", {"tool_output": RED, "exit_code": 0}),
        (
            "qwen",
            "PostToolUse",
            "run_shell_command",
            {"tool_response": {"llmContent": f"Command: x\nOutput: {RED}\nExit Code: 0"}},
        ),
    ],
)
def test_each_agent_s_output_is_read_and_not_kept(agent, name, tool, fields):
    payload = event(name, tool_name=tool, tool_input={"command": "pytest | tail"}, **fields)
    (read,) = find_adapter(agent).read(payload, None)
    assert result_of(read) is False and RED not in repr(read)
