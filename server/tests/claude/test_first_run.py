"""The README's first way in, as typed, on the newest and the oldest Claude Code."""

import json
import os
import subprocess
import time

import pytest

from chillbi.wire.address import read_address
from tests.claude.conftest import OLDEST, bash, gate, on_each_version, wait_for
from tests.start.machine import HAS_OTHER_PYTHONS, Machine
from tests.start.pixels import find_pet, shows
from tests.support import ROOT, Listener, need, run_cli, wait_until

pytestmark = pytest.mark.claude
WHEELS = ROOT / ".scratch" / "wheels"


@pytest.fixture
def machine(claude, tmp_path):
    """PATH has the system's commands, and no Python until the test adds one."""
    (tmp_path / "machine").mkdir()
    machine = Machine(tmp_path / "machine")
    (commands := machine.folder / "commands").mkdir()
    for entry in os.scandir("/usr/bin"):
        if not entry.name.startswith(("python", "pip")):
            (commands / entry.name).symlink_to(entry.path)
    claude.env["PATH"] = f"{machine.bin}:{claude.program.parent}:{commands}"
    del claude.env["CHILLBI_HOME"]
    return machine


def install_from_a_clone(claude):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    clone = claude.plugin.with_name("clone")
    for words in (["init"], ["add", "."], ["commit", "-m", "."], ["clone", ".", clone]):
        subprocess.run([*git, *words], cwd=claude.plugin, check=True, capture_output=True)
    claude.run("plugin", "marketplace", "add", "./", cwd=clone)
    claude.run("plugin", "install", "chillbi@chillbi", cwd=clone)
    return clone


def has_errors(screen):
    return any(text in screen.lower() for text in ("hook error", "hook failed", "failed to"))


@on_each_version
def test_a_python_without_libraries_ends_in_a_pet(claude, machine, display, home, tmp_path):
    need(WHEELS.exists(), "the wheels, which `make test-claude` downloads")
    machine.add_python("python3", machine.bare_python())
    claude.env |= {"DISPLAY": display.name, "PIP_FIND_LINKS": WHEELS.as_uri()}
    claude.script["WORK"] = [bash(gate(tmp_path / "go")), {"text": "Finished."}]
    claude.script["SLOW"] = [bash(gate("never"))]
    clone = install_from_a_clone(claude)
    assert find_pet(display.name) is None

    began = time.monotonic()
    claude.open_terminal("--allowedTools", "Bash", plugin=False)
    wait_until(lambda: find_pet(display.name), "the pet", 30 - (time.monotonic() - began))

    hub = Listener(wait_until(lambda: read_address(home)))
    assert not shows(display.name, "working")
    claude.type("WORK")
    hub.state_where(lambda state: state["agents"]["activity"] == "working")
    wait_until(lambda: shows(display.name, "working"), "its picture")
    assert not shows(display.name, "done")
    (tmp_path / "go").touch()
    hub.state_where(lambda state: state["agents"]["activity"] == "done")
    wait_until(lambda: shows(display.name, "done"), "its picture")
    claude.type("SLOW")
    wait_for(home, "working")
    claude.tmux("send-keys", "Escape")
    wait_for(home, "idle")

    assert not has_errors(claude.screen()), claude.screen()
    assert "cannot appear" not in claude.screen()
    assert (home / "window.log").read_text() == ""
    assert list(claude.project.iterdir()) == []
    assert claude.run("status", "--short", "--ignored", program="git", cwd=clone) == ""
    assert not list((claude.config / "plugins" / "cache").rglob("*.pyc"))
    assert list((claude.config / "plugins" / "data").glob("*/libraries-*/PIL"))


@pytest.mark.skipif(HAS_OTHER_PYTHONS, reason="this machine has a Python to find")
@on_each_version
def test_with_no_usable_python_the_user_reads_the_reason_once(claude, machine):
    machine.add_old_python("python3")
    claude.script["ONE"] = [bash("true"), {"text": "First."}]
    claude.script["TWO"] = [{"text": "Second."}]
    claude.open_terminal("--allowedTools", "Bash")
    for prompt, answer in (("ONE", "First."), ("TWO", "Second.")):
        claude.type(prompt)
        claude.wait_for(answer)
    assert claude.screen().count("needs Python 3.11 or later") == 1, claude.screen()
    assert not has_errors(claude.screen()), claude.screen()


def test_with_no_tk_the_user_reads_the_command_and_has_a_doctor(claude, machine):
    machine.add_python("python3", machine.bare_python("_tkinter"))
    claude.env["DISPLAY"] = "no display"
    claude.script["GO"] = [bash("sleep 3"), {"text": "Went."}]
    claude.open_terminal("--allowedTools", "Bash")
    claude.type("GO")
    claude.wait_for("Went.")
    claude.wait_for("has no Tk")
    assert "cannot appear" not in claude.requests.read_text(encoding="utf-8")
    claude.type("/chillbi:doctor")
    claude.wait_for("failure  Tk")
    assert claude.screen().count("cannot appear") == 1


@pytest.mark.parametrize("claude", [OLDEST], indirect=True)
def test_setup_mends_the_hook_that_blocks_an_old_client(claude, home):
    def chillbi(*arguments):
        return run_cli(*arguments, env=claude.env, cwd=claude.project).stdout

    claude.env["PYTHONPATH"] = os.environ["PYTHONPATH"]
    chillbi("setup", "claude")
    settings = json.loads((claude.config / "settings.json").read_bytes())
    settings["hooks"]["Interrupt"] = settings["hooks"]["Stop"]  # as 1.0 installed
    (claude.config / "settings.json").write_text(json.dumps(settings))
    assert "Interrupt hook" in chillbi("doctor")
    chillbi("setup", "claude")
    claude.script["HELLO"] = [{"text": "Greetings."}]
    claude.open_terminal(plugin=False)
    claude.type("HELLO")
    wait_for(home, "done")
    assert "ok       claude: the server and 17 hooks; last reported" in chillbi("doctor")


@pytest.mark.parametrize("claude", [OLDEST], indirect=True)
def test_doctor_sees_a_plugin_whose_hooks_did_not_load(claude):
    (claude.plugin / "hooks" / "hooks.json").write_text('{"hooks": {"Interrupt": []}}')
    install_from_a_clone(claude)
    report = run_cli("doctor", env=claude.env | {"PYTHONPATH": os.environ["PYTHONPATH"]})
    assert "failure  claude: the plugin did not load: Hook load failed" in report.stdout
