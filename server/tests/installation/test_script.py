"""`install.sh` as a new user runs it, with the real pip and the real Claude Code."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from chillbi import __version__
from chillbi.launch.presence import window_pid, window_version
from tests.claude.conftest import NEWEST, OLDEST, Claude, bash, program_of
from tests.installation.user import WHEELS, User
from tests.start.machine import HAS_OTHER_PYTHONS
from tests.start.pixels import find_pet
from tests.support import StdioServer, end_detached, need, wait_until
from tests.window.simulated import Simulated

pytestmark = pytest.mark.install
CLAUDES = [NEWEST] if os.environ.get("CI") else [NEWEST, OLDEST]  # CI is short of time
COLLECTION = {"state.json", "state.copy.json", "live.json", "window-prefs.json", "journal"}


@pytest.fixture
def user(tmp_path):
    need(WHEELS.exists(), "the wheels, which `make test-install` downloads")
    user = User(tmp_path)
    yield user
    end_detached(user.home / ".chillbi")


@pytest.fixture
def claude(request, user, tmp_path):
    program = program_of(getattr(request, "param", NEWEST))
    need(program.exists(), "Claude Code, which `make test-install` installs")
    client = Claude(tmp_path, user.home / ".chillbi", program)
    client.script["GO"] = [bash("true"), {"text": "Went."}]
    del client.env["CHILLBI_HOME"]
    user.env["PATH"] += f":{program.parent}"
    user.env = client.env = client.env | user.env
    yield client
    client.close()


def take_turn(user, claude):
    """Run a turn, and return how many turns today has had."""
    assert "Went." in claude.run("-p", "GO", "--allowedTools", "Bash")
    return json.loads(user.run(user.command, "today", "--json"))["turns"]


def test_from_a_bare_home_to_a_pet_and_back(user, claude, display):
    home, user.env["DISPLAY"] = user.home / ".chillbi", display.name
    (user.home / ".codex").mkdir()
    (user.home / ".codex" / "config.toml").write_text('model = "mine"  # a comment\n')
    (user.home / ".bashrc").write_text("alias ll='ls -l'")
    before = user.files()

    assert "connect Codex" in user.install(answer="n\n", status=1)
    assert user.files() == before
    user.install(answer="y\n")
    wait_until(lambda: find_pet(display.name), "the pet")
    assert f"chillbi {__version__}" in user.in_new_shell("chillbi --version")
    assert take_turn(user, claude) == 1
    pulled = json.loads(user.run(user.command, "call", "pull_gacha"))["drawn"]["id"]
    user.run(user.command, "setup", "codex", "--remove")

    old_pet = window_pid(home)
    assert "connect Codex" not in user.install("--yes", version="99.0.0")
    assert "chillbi 99.0.0" in user.in_new_shell("chillbi --version")
    assert window_pid(home) != old_pet and window_version(home) == "99.0.0"
    assert take_turn(user, claude) == 2
    assert (home / "window.log").read_text() == ""

    user.run(user.command, "setup", "codex")
    user.in_new_shell("chillbi uninstall --yes")
    wait_until(lambda: find_pet(display.name) is None, "the pet to go")
    assert pulled in (home / "state.json").read_text()
    assert set(os.listdir(home)) <= COLLECTION
    shutil.rmtree(home)
    # Claude Code keeps its servers' logs there.
    assert {name: data for name, data in user.files().items() if ".cache" not in name} == before
    assert "chillbi" not in claude.run("mcp", "list")
    assert "chillbi" not in "".join(p.read_text() for p in claude.config.glob("settings.json"))


def test_a_failed_or_killed_upgrade_leaves_the_old_install_working(user):
    no_index = {"PIP_FIND_LINKS": user.bin.as_uri(), "status": 1}
    assert "Nothing was installed" in user.install("--yes", **no_index)
    assert user.files() == {}
    user.install("--yes")
    assert "earlier install stays" in user.install("--yes", version="99.0.0", **no_index)

    clone = user.clone("99.0.0")
    installer = subprocess.Popen(
        [clone / "install.sh", "--yes"], env=user.env, start_new_session=True
    )
    wait_until(lambda: list(user.app.glob("releases/99*/pyproject.toml")), "the copy")
    os.killpg(installer.pid, signal.SIGKILL)
    installer.wait()
    (clone / "server" / "chillbi" / "stdio_server.py").write_text("import missing_module")
    assert "does not start" in user.run(clone / "install.sh", "--yes", status=1)
    shutil.rmtree(clone)
    assert __version__ in user.run(user.command, "--version")
    assert "stress" in user.run(user.command, "status")

    (user.app / "venv" / "bin" / "python").unlink()  # as when its Python has been removed
    user.install("--yes", version="99.0.0")
    assert "99.0.0" in user.run(user.command, "--version")
    assert len(os.listdir(user.app / "releases")) == 2
    user.run(user.command, "uninstall", "--purge", "--yes")
    assert user.files() == {}


@pytest.mark.parametrize("claude", CLAUDES, indirect=True)
def test_the_plugin_outlives_the_clone(user, claude):
    user.install("--yes", "--plugin")
    assert "chillbi:" not in claude.run("mcp", "list").replace("plugin:chillbi:chillbi:", "")
    assert take_turn(user, claude) == 1
    assert "the plugin is enabled; last reported" in user.run(user.command, "doctor")
    user.run(user.command, "uninstall", "--yes")
    assert "chillbi" not in claude.run("plugin", "list") + claude.run("mcp", "list")
    assert not list((claude.config / "plugins").rglob("*chillbi*"))


def test_a_plugin_s_user_gets_the_command_with_one_click(user, claude, monkeypatch):
    clone, home = user.clone(), user.home / ".chillbi"
    claude.run("plugin", "marketplace", "add", clone)
    claude.run("plugin", "install", "chillbi@chillbi")
    home.mkdir()
    # The window has no index variables, as behind a proxy: only the profile knows the index.
    index = user.env.pop("PIP_FIND_LINKS")
    (user.home / ".bashrc").write_text(f"export PIP_FIND_LINKS={index}\n")
    for name, value in (user.env | {"CHILLBI_LIBRARIES": str(user.bin)}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("CHILLBI_HOME")
    monkeypatch.delenv("PIP_FIND_LINKS", raising=False)
    window = Simulated(home)

    def shows(text):
        window.wait(0)
        return text in window.texts("settings")

    window.click("toolbar", "settings")
    window.click("settings", "page:agents")
    wait_until(lambda: shows("Install") and shows("Plugin"), "the list")
    window.click("settings", "install")
    wait_until(lambda: shows("OK"), "the install", 120)
    assert shows("Done"), " ".join(window.texts("settings"))
    assert "chillbi " in user.in_new_shell("chillbi --version")

    moved = clone.rename(clone.with_name("moved"))
    assert take_turn(user, claude) == 1
    moved.rename(clone)
    assert "The plugin stays" in user.run(user.command, "uninstall", "--yes")
    assert str(clone) in claude.run("plugin", "marketplace", "list")


@pytest.mark.skipif(HAS_OTHER_PYTHONS, reason="this machine has a Python to find")
def test_a_python_is_downloaded_only_when_asked(user):
    """A script stands in for uv, and links to this Python where uv would put its download."""
    python = os.path.realpath(sys.executable)
    (user.bin / "python3").unlink()
    for name in ("sh", "dirname", "mkdir", "ln"):
        (user.bin / name).symlink_to(shutil.which(name))
    user.env["PATH"] = str(user.bin)
    (user.bin / "uv").write_text(
        '#!/bin/sh\nbin="$UV_PYTHON_INSTALL_DIR/cpython-3.13/bin"\n'
        f'mkdir -p "$bin" && ln -s "{python}" "$bin/python3"\n'
    )
    (user.bin / "uv").chmod(0o755)
    assert "download Python 3.13" in user.install("--dry-run")
    assert "Nothing was changed" in user.install(status=1)
    assert user.files() == {}
    assert "--yes allows these downloads" in user.install("--yes")
    assert "on Python" in user.install("--dry-run")
    server = StdioServer(command=[user.command], env=user.env)
    assert server.call("get_pet_state")["mood"]
    server.kill()
    user.run(user.command, "uninstall", "--purge", "--yes")
    assert user.files() == {}
