import json
import os
import stat
import subprocess
import sys
import tomllib

import pytest

from chillbi.agents.claude import install as claude
from chillbi.agents.codex import install as codex
from chillbi.cli import main
from tests.support import SERVER_DIR, posix_only

THEIR_HOOKS = {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}], "Setup": []}
THEIR_JSON = "\ufeff" + json.dumps({"hooks": THEIR_HOOKS, "이름": 1}, indent="\t").replace(
    "\n", "\r\n"
)
THEIR_TOML = '# mine\nmodel = "x"\n\n[mcp_servers.other]\ncommand = "other"  # keep'
FILES = {
    "claude": {"settings.json": THEIR_JSON, ".claude.json": '{"numStartups":3,"mcpServers":{}}'},
    "codex": {"hooks.json": THEIR_JSON, "config.toml": THEIR_TOML},
}
CLIENTS = {"claude": claude, "codex": codex}
each_client = pytest.mark.parametrize("client", CLIENTS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "내 설정"
    folder.mkdir()
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(folder))
    monkeypatch.setenv("CODEX_HOME", str(folder))
    monkeypatch.setenv("PATH", "")  # no `claude` of the user's may run
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fill(folder, client):
    for name, text in FILES[client].items():
        (folder / name).write_bytes(text.encode())


@each_client
@pytest.mark.parametrize("filled", [False, True])
def test_twice_is_once_and_remove_gives_back_every_byte(folder, client, filled):
    if filled:
        fill(folder, client)
    before = contents(folder)
    assert main(["setup", client, "--dry-run"]) == 0
    assert contents(folder) == before
    assert main(["setup", client]) == 0
    after = contents(folder)
    assert "the server and" in CLIENTS[client].check().detail
    assert main(["setup", client]) == 0
    assert contents(folder) == after
    assert main(["setup", client, "--remove"]) == 0
    assert contents(folder) == before
    assert "not set up" in CLIENTS[client].check().detail


@pytest.mark.parametrize(("client", "name"), [(c, name) for c in FILES for name in FILES[c]])
def test_a_syntax_error_stops_everything_and_is_named(folder, capsys, client, name):
    fill(folder, client)
    (folder / name).write_bytes(b'{"hooks": {},}')
    before = contents(folder)
    assert main(["setup", client]) == 1
    message = capsys.readouterr().err
    assert name in message
    assert "line 1" in message
    assert contents(folder) == before


def test_what_the_user_changed_since_survives_remove(folder):
    fill(folder, "codex")
    main(["setup", "codex"])
    hooks = json.loads((folder / "hooks.json").read_bytes())
    hooks["hooks"]["Stop"][1]["hooks"].append({"type": "command", "command": "later"})
    (folder / "hooks.json").write_text(json.dumps(hooks), encoding="utf-8")
    later = '\n# about trust\n[projects."/a"]\ntrust_level = "trusted"\n'
    with open(folder / "config.toml", "a", encoding="utf-8", newline="") as file:
        file.write('[mcp_servers.chillbi.env]\nA = "b"\n' + later)
    assert main(["setup", "codex", "--remove"]) == 0
    stop = json.loads((folder / "hooks.json").read_bytes())["hooks"]["Stop"]
    assert [hook["command"] for group in stop for hook in group["hooks"]] == ["say done", "later"]
    assert (folder / "config.toml").read_text(encoding="utf-8") == THEIR_TOML + "\n" + later


def test_codex_gets_the_display_and_a_moved_interpreter(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(folder / "옛 python's"))
        for step in codex.plan(remove=False):
            step.make()
    with open(folder / "config.toml", "a", encoding="utf-8", newline="") as file:
        file.write('[mcp_servers.chillbi.env]\nCHILLBI_LANG = "ko"\n')
    assert codex.check().level == "failure"
    main(["setup", "codex"])
    entry = tomllib.loads((folder / "config.toml").read_text("utf-8"))["mcp_servers"]["chillbi"]
    assert (entry["command"], "DISPLAY" in entry["env_vars"]) == (sys.executable, True)
    assert entry["env"] == {"CHILLBI_LANG": "ko"}
    assert len(json.loads((folder / "hooks.json").read_bytes())["hooks"]["Stop"]) == 1


def test_a_checkout_that_is_not_installed_is_refused(folder, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = tmp_path / "bare" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    command = [python, SERVER_DIR / "main.py", "setup", "claude"]
    result = subprocess.run(command, env={**os.environ, "PYTHONPATH": ""}, capture_output=True)
    assert (result.returncode, contents(folder)) == (1, {})
    assert b"not installed" in result.stderr


def test_the_user_s_own_entry_and_the_plugin_are_respected(folder):
    theirs = b'{"mcpServers": {"chillbi": {"command": "chillbi", "args": []}}}'
    (folder / ".claude.json").write_bytes(theirs)
    assert main(["setup", "claude"]) == main(["setup", "claude", "--remove"]) == 0
    assert contents(folder) == {".claude.json": theirs}
    (folder / "settings.json").write_bytes(b'{"enabledPlugins": {"chillbi@chillbi": true}}')
    assert main(["setup", "claude"]) == 1


@posix_only
def test_a_symlink_its_mode_and_its_style_are_kept(folder, tmp_path):
    target = tmp_path / "dotfiles.json"
    target.write_bytes(THEIR_JSON.encode())
    target.chmod(0o664)
    os.symlink(target, folder / "settings.json")
    main(["setup", "claude"])
    assert (folder / "settings.json").is_symlink()
    assert stat.S_IMODE(target.stat().st_mode) == 0o664
    assert target.read_bytes().startswith('\ufeff{\r\n\t"hooks"'.encode())
    assert b"agent_event" in target.read_bytes()
    main(["setup", "claude", "--remove"])
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (
        THEIR_JSON.encode(),
        0o664,
    )
