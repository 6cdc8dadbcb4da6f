"""An event that comes over HTTP makes no adapter look at this machine."""

import os

import pytest

from chillbi.agents import find_adapter
from chillbi.core.context import Context
from chillbi.core.reporting import read_report
from chillbi.system import processes

SESSION = "0123abcd-0000-4000-8000-0123456789ab"


@pytest.mark.parametrize(
    ("agent", "names"),
    [
        ("codex", ["UserPromptSubmit", "PermissionRequest"]),
        ("gemini", ["BeforeAgent", "AfterAgent"]),
        ("copilot", ["UserPromptSubmit", "Stop"]),  # it makes the path from the session's id
    ],
)
def test_no_transcript_and_no_process_is_looked_at(home, tmp_path, monkeypatch, agent, names):
    payload = {"session_id": SESSION, "transcript_path": str(tmp_path / f"{SESSION}.jsonl")}
    stat, find_agent, looks = os.stat, processes.find_agent, set()

    def watched_stat(path, **options):
        if SESSION in str(path):
            looks.add("transcript")
        return stat(path, **options)

    monkeypatch.setattr(os, "stat", watched_stat)
    monkeypatch.setattr(processes, "find_agent", lambda: looks.add("process") or find_agent())
    for remote, expected in ((True, set()), (False, {"transcript", "process"})):
        ctx = Context(home, remote=remote)
        for name in names:
            if report := read_report(
                find_adapter(agent), payload, name, ctx.moment(), remote=remote
            ):
                ctx.submit(report)
        assert SESSION in ctx.store.read()[0].live["agents"]["sessions"]
        assert looks == expected
