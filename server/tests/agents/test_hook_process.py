"""A hook as a process of its own."""

import json
import shutil
import subprocess
import sys
import time

import pytest

from chillbi.core.context import Context
from chillbi.errors import Refusal
from chillbi.store import hook_log
from chillbi.store.hook_log import HOOK_LOG, read_failures, record_failure
from tests.agents.events import event
from tests.support import ROOT, SERVER_DIR, posix_only, run_cli, shown_state


@pytest.fixture
def package(tmp_path, monkeypatch):
    """A copy of Chillbi that no hook has run from."""
    copy = tmp_path / "site" / "chillbi"
    unused = shutil.ignore_patterns("__pycache__", "sprites", "story", "window")
    shutil.copytree(SERVER_DIR / "chillbi", copy, ignore=unused)
    (copy / "assets").mkdir()
    shutil.copy(ROOT / "assets" / "catalog.json", copy / "assets")
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    return copy


def hook(session, *flags, agent="claude", name="UserPromptSubmit", **fields):
    """Returns what Python's flags printed."""
    command = [sys.executable, "-P", *flags, "-m", "chillbi", "hook", "--agent", agent]
    payload = json.dumps(event(name, **fields) | {"session_id": session}).encode()
    return subprocess.run(command, input=payload, capture_output=True, check=True).stderr.decode()


def sessions(home):
    return sorted(each["id"] for each in shown_state(Context(home))["agents"]["sessions"])


@pytest.mark.parametrize("output", [float("nan"), [1.5] * 100_000], ids=["NaN", "large"])
def test_a_tool_s_odd_output_costs_no_event(home, output):
    hook("s", name="PostToolUse", tool_response=output)
    assert sessions(home) == ["s"]


@pytest.mark.parametrize(
    ("module", "content", "named"),
    [
        ("agents/fields.py", None, "ModuleNotFoundError at agents/"),
        ("rules/days.py", "def (", "SyntaxError at rules/days.py:1"),
        (
            "agents/git.py",
            "def find_project(folder, remote): raise KeyError(folder)",
            "KeyError at agents/git.py:1",
        ),
    ],
)
def test_a_broken_install_leaves_a_trace_that_doctor_reads(
    package, home, monkeypatch, module, content, named
):
    (package / module).write_text(content) if content else (package / module).unlink()
    assert hook("s", cwd="/SECRET", prompt="SECRET") == ""
    assert "SECRET" not in (home / HOOK_LOG).read_text()
    monkeypatch.setenv("PYTHONPATH", str(SERVER_DIR))
    (line,) = [line for line in run_cli("doctor").stdout.splitlines() if " hooks: " in line]
    assert line.startswith("warning") and named in line


def test_an_event_is_dated_before_the_slow_imports(package, home):
    with open(package / "agents" / "fields.py", "a", encoding="utf-8") as file:
        file.write("import time; time.time = lambda now=time.time: now() + 3600\n")
    hook("s")
    stored = json.loads((home / "live.json").read_bytes())["agents"]["sessions"]["s"]
    assert stored["seen_at"] <= time.time()


def test_input_that_is_no_json_is_logged_without_its_text(home):
    assert run_cli("hook", input="SECRET").returncode == 0
    (failure,) = read_failures(home)
    assert "not a JSON object" in failure.summary and "SECRET" not in failure.summary


@posix_only
def test_only_the_user_can_read_the_log(home):
    record_failure(home, Refusal("x"))
    assert (home / HOOK_LOG).stat().st_mode & 0o077 == 0


def test_the_log_is_bounded_and_keeps_the_latest(home):
    for number in range(1000):
        record_failure(home, Refusal(f"{'x' * 200} {number}"))
    assert sum(path.stat().st_size for path in home.iterdir()) <= 2 * hook_log.MAX_BYTES
    assert read_failures(home)[-1].summary.endswith(" 999")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_payload_in_any_encoding_costs_no_event(home, encoding):
    payload = json.dumps(event("PostToolUse", tool_response="실패"), ensure_ascii=False)
    subprocess.run([sys.executable, "-m", "chillbi", "hook"], input=payload.encode(encoding))
    assert sessions(home) == ["s"]
