"""A hook as a process of its own."""

import json
import shutil
import subprocess
import sys

import pytest

from chillbi.core.context import Context
from tests.agents.events import event
from tests.support import ROOT, SERVER_DIR, shown_state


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
