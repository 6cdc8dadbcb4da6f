"""What `doctor` says of Claude Code and of a stuck lock; and the status line's slot."""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from chillbi import doctor
from chillbi.agents.claude import install
from chillbi.errors import Refusal
from chillbi.system import libraries
from chillbi.system.lock import FileLock
from tests.support import posix_only, run_cli


@pytest.fixture
def settings(home, machine, monkeypatch):
    """Claude Code's settings, on a machine with no agent's command."""
    monkeypatch.setenv("PATH", str(machine.bin))
    monkeypatch.chdir(machine.folder)
    path = home.parent / ".claude" / "settings.json"
    path.parent.mkdir()
    return path


def enable_plugin(settings, **more):
    settings.write_text(json.dumps({"enabledPlugins": {"chillbi@chillbi": True}, **more}))


def about_claude(home):
    return next(finding for finding in doctor._agents(home) if finding.subject == "claude")


def test_it_says_when_an_agent_last_reported(settings, home, call, clock):
    enable_plugin(settings)
    assert about_claude(home)[1:3] == ("ok", "the plugin is enabled; has never reported")
    clock.time = time.time() - 3 * 3600
    call("agent_event", hook_event_name="Stop", session_id="one")
    assert about_claude(home).detail.endswith("last reported 3 hours ago")


def test_it_names_the_file_that_turns_hooks_off(settings, home, machine):
    enable_plugin(settings, disableAllHooks=True)
    finding = about_claude(home)
    assert (finding.level, str(settings) in finding.fix) == ("failure", True)
    local = machine.folder / ".claude" / "settings.local.json"
    local.parent.mkdir()
    local.write_text('{"disableAllHooks": false}')
    assert about_claude(home).level == "ok"


def test_it_sees_the_plugin_s_failed_libraries(settings, home):
    enable_plugin(settings)
    data = settings.parent / "plugins" / "data" / "chillbi-chillbi"
    data.mkdir(parents=True)
    (data / "libraries-1.log").touch()
    (data / "libraries-1.failed").write_text("no network.")
    finding = about_claude(home)
    assert (finding.level, "installed: no network" in finding.detail) == ("failure", True)
    (data / "libraries-1").mkdir()
    assert about_claude(home).level == "ok"


@posix_only
def test_an_installer_that_is_only_starting_is_not_called_interrupted(
    settings, home, machine, monkeypatch
):
    enable_plugin(settings)
    folder = settings.parent / "plugins" / "data" / "chillbi-chillbi" / "libraries-1"
    os.mkfifo(gate := machine.folder / "gate")
    machine.add_script("slow-python", f"read line < '{gate}'")
    monkeypatch.setattr(sys, "executable", str(machine.bin / "slow-python"))
    monkeypatch.setattr(libraries, "_python_has_libraries", lambda: False)
    monkeypatch.setenv("CHILLBI_LIBRARIES", str(folder))

    def findings():
        with monkeypatch.context() as outside_the_plugin:
            outside_the_plugin.delenv("CHILLBI_LIBRARIES")
            outside = about_claude(home)
        return outside, *doctor._libraries(home)

    with ThreadPoolExecutor() as pool:
        installing = pool.submit(libraries.install, home)
        with open(gate, "w"):  # it has a log by now, and never takes its lock
            outside, inside = findings()
        installing.result()
    assert (outside.level, inside.level) == ("ok", "warning")
    assert "still being installed" in inside.detail
    assert all("interrupted" in finding.detail for finding in findings())


@posix_only
def test_a_client_that_is_too_old_is_named_and_not_set_up(settings, home, machine):
    machine.add_script("claude", "echo '2.1.99 (Claude Code)'")
    with pytest.raises(Refusal, match=r"2\.1\.99 is too old"):
        install.plan(remove=False)
    enable_plugin(settings)
    finding = about_claude(home)
    assert (finding.level, finding.fix) == ("failure", "claude update")


def test_it_names_who_holds_a_stuck_lock(settings, home):
    with FileLock(home / "state.lock"):
        done = run_cli("doctor")
    (line,) = [line for line in done.stdout.splitlines() if line.startswith("failure  state")]
    assert done.returncode == 1
    assert (f"by process {os.getpid()} " if os.name == "posix" else "held for over") in line


def test_the_status_line_goes_only_into_an_empty_slot(settings):
    def apply(**options):
        for step in install.plan(**options):
            step.make()
        return json.loads(settings.read_bytes()).get("statusLine")

    settings.write_text('{"theme": "dark"}')
    assert apply(remove=False) is None
    ours = apply(remove=False, statusline=True)
    assert ours["command"].endswith(" -P -m chillbi statusline")
    assert apply(remove=False) == ours
    assert apply(remove=True) is None

    theirs = {"type": "command", "command": f"tee log | {ours['command']}"}
    settings.write_text(json.dumps({"statusLine": theirs}))
    with pytest.raises(Refusal, match="of your own"):
        apply(remove=False, statusline=True)
    assert apply(remove=False) == apply(remove=True) == theirs
