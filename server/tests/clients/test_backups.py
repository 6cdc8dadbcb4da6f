"""`setup` keeps its copies of a user's settings in the home, and only while they are needed."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from chillbi.cli import main
from tests.support import need, posix_only, release_source, run_cli

GIT = shutil.which("git")
KEY = b"sk-secret"
SETTINGS = b'{ "env" : {"API_KEY":"sk-secret"} , "hooks" : { } }'


@pytest.fixture(scope="module", params=["1.0", "1.1"])
def old_release(request, tmp_path_factory):
    return release_source(request.param, tmp_path_factory.mktemp("release"))


@pytest.fixture(autouse=True)
def settings(home, monkeypatch):
    monkeypatch.setenv("PATH", "")  # no agent of the user's may be found or run
    monkeypatch.setattr("chillbi.cli.setup.require_installed", lambda: None)  # it starts Python
    return write(home.parent / ".claude" / "settings.json", SETTINGS)


def write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def setup(*arguments):
    assert main(["setup", *arguments]) == 0


def with_key(folder):
    return sorted(path for path in folder.rglob("*") if path.is_file() and KEY in path.read_bytes())


def set_up_with(release):
    done = run_cli("setup", "claude", env={**os.environ, "PYTHONPATH": str(release)})
    assert done.returncode == 0, done.stderr


def test_the_backup_is_private_and_goes_with_the_entries(settings, home):
    setup("claude")
    assert os.listdir(settings.parent) == ["settings.json"]
    [backup] = with_key(home)
    assert backup.read_bytes() == SETTINGS
    if sys.platform != "win32":
        modes = [stat.S_IMODE(path.stat().st_mode) for path in (backup, *backup.parents[:3])]
        assert modes == [0o600, 0o700, 0o700, 0o700]
    setup("claude", "--remove")
    assert (settings.read_bytes(), os.listdir(home)) == (SETTINGS, [])


def test_a_repository_of_the_whole_user_folder_stages_no_key(home):
    need(GIT, "git")
    write(home.parent / ".gitignore", b"/.claude/settings.json\n")
    setup("claude")
    for command in (["init"], ["add", "-A"], ["diff", "--cached"]):
        done = subprocess.run([GIT, *command], cwd=home.parent, capture_output=True, check=True)
    assert b".claude.json" in done.stdout
    assert KEY not in done.stdout


def test_remove_keeps_no_copy_of_a_file_that_has_changed(settings, home):
    setup("claude")
    settings.write_bytes(settings.read_bytes().replace(KEY, b"sk-new"))
    setup("claude", "--remove")
    assert json.loads(settings.read_bytes()) == {"env": {"API_KEY": "sk-new"}}
    assert with_key(home.parent) == []


def test_a_backup_goes_once_the_entries_were_removed_by_hand(settings, home):
    setup("claude")
    settings.write_bytes(b"{ damaged")
    setup("gemini")
    assert len(with_key(home)) == 1
    settings.write_bytes(b"{}")
    setup("gemini")
    assert with_key(home.parent) == []


@pytest.mark.parametrize(
    ("agent", "name"), [("claude", ".claude/settings.json"), ("codex", ".codex/config.toml")]
)
@pytest.mark.parametrize("is_link", [False, pytest.param(True, marks=posix_only)])
def test_an_empty_file_comes_back(home, tmp_path, agent, name, is_link):
    path = write(home.parent / name, b"")
    if is_link:
        path.symlink_to(path.rename(tmp_path / "dotfile"))
    setup(agent)
    assert path.read_bytes()
    setup(agent, "--remove")
    assert (path.read_bytes(), path.is_symlink()) == (b"", is_link)


@posix_only
def test_an_empty_file_comes_back_after_an_earlier_release(old_release, settings):
    write(settings, b"").chmod(0o644)
    set_up_with(old_release)
    setup("claude", "--remove")
    assert settings.read_bytes() == b""


@posix_only
def test_a_file_keeps_its_owner(settings):
    if os.geteuid() != 0:
        pytest.skip("NOT TESTED: needs the right to give a file away")
    os.chown(settings, 1234, 5678)
    for flags in ([], ["--remove"]):
        setup("claude", *flags)
        assert (settings.stat().st_uid, settings.stat().st_gid) == (1234, 5678)


def test_each_config_folder_has_its_own_backup(home, tmp_path, monkeypatch):
    texts = {tmp_path / name / "settings.json": SETTINGS + b"\n" * n for n, name in enumerate("ab")}
    for path, text in texts.items():
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(write(path, text).parent))
        setup("claude")
    assert sorted(path.read_bytes() for path in with_key(home)) == list(texts.values())
    for path, text in texts.items():
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(path.parent))
        setup("claude", "--remove")
        assert (path.read_bytes(), os.listdir(path.parent)) == (text, ["settings.json"])
    assert with_key(home) == []


def test_remove_finds_the_default_home_s_backup_from_another(settings, home, tmp_path, monkeypatch):
    setup("claude")
    assert len(with_key(home)) == 1
    monkeypatch.setenv("CHILLBI_HOME", str(tmp_path / "other"))
    setup("claude", "--remove")
    assert (settings.read_bytes(), with_key(tmp_path)) == (SETTINGS, [settings])


def test_remove_needs_no_backup_and_makes_none(settings, home, tmp_path, monkeypatch):
    monkeypatch.setenv("CHILLBI_HOME", str(other := tmp_path / "other"))
    setup("claude")
    assert len(with_key(other)) == 1
    monkeypatch.setenv("CHILLBI_HOME", str(home))
    setup("claude", "--remove")
    assert json.loads(settings.read_bytes()) == {"env": {"API_KEY": KEY.decode()}}
    assert with_key(home.parent) == [settings]
    monkeypatch.setenv("CHILLBI_HOME", str(other))
    setup("claude", "--remove")
    assert with_key(other) == []


def test_an_old_backup_is_moved_and_still_restores(old_release, settings, home, capsys):
    set_up_with(old_release)
    old = settings.with_name("settings.json.before-chillbi")
    mine = write(settings.with_name("notes.before-chillbi"), b"mine")
    setup("claude", "--dry-run")
    assert f"Would move {old}" in capsys.readouterr().out and old.exists()
    setup("claude")
    assert list(home.parent.rglob("*.before-chillbi")) == [mine]
    setup("claude", "--remove")
    assert (settings.read_bytes(), with_key(home)) == (SETTINGS, [])
    assert not (home.parent / ".claude.json").exists()


def test_remove_restores_from_an_old_backup(old_release, settings, home):
    set_up_with(old_release)
    setup("claude", "--remove")
    assert (settings.read_bytes(), with_key(home.parent)) == (SETTINGS, [settings])


@pytest.mark.parametrize("arguments", [["claude"], []])
def test_an_old_backup_is_moved_when_nothing_else_changes(settings, home, capsys, arguments):
    setup("claude")
    shutil.rmtree(home, ignore_errors=True)
    old = write(settings.with_name("settings.json.before-chillbi"), SETTINGS)
    setup(*arguments)
    assert "already set up" in capsys.readouterr().out.lower()
    assert (old.exists(), [path.read_bytes() for path in with_key(home)]) == (False, [SETTINGS])


def test_old_copies_go_even_though_the_plugin_has_taken_over(settings, home):
    settings.write_bytes(b'{"enabledPlugins": {"chillbi@chillbi": true}}')
    for name in ("settings.json.before-chillbi", ".settings.json.12-12.draft"):
        write(settings.with_name(name), SETTINGS)
    assert main(["setup", "claude"]) == 1
    assert with_key(home.parent) == []


def test_no_draft_is_ever_beside_the_file(settings, monkeypatch):
    seen, sync = set(), os.fsync

    def look(descriptor):
        seen.update(os.listdir(settings.parent))
        sync(descriptor)

    monkeypatch.setattr(os, "fsync", look)
    setup("claude")
    setup("claude", "--remove")
    assert seen == {"settings.json"}


def test_the_home_may_be_on_another_file_system(settings, home, monkeypatch):
    replace = Path.replace

    def within_one_folder(source, target):
        if source.parent != target.parent:
            raise OSError(errno.EXDEV, os.strerror(errno.EXDEV))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", within_one_folder)
    setup("claude")
    assert (len(with_key(home)), os.listdir(settings.parent)) == (1, ["settings.json"])
    setup("claude", "--remove")
    assert (settings.read_bytes(), with_key(home)) == (SETTINGS, [])


def test_a_hook_that_the_user_added_to_our_file_stays(home):
    setup("copilot")
    path = home.parent / ".copilot" / "hooks" / "chillbi.json"
    data, mine = json.loads(path.read_bytes()), {"type": "command", "bash": "say done"}
    data["hooks"][event := next(iter(data["hooks"]))].append(mine)
    path.write_text(json.dumps(data), encoding="utf-8")
    setup("copilot")
    assert json.loads(path.read_bytes()) == data
    setup("copilot", "--remove")
    assert json.loads(path.read_bytes()) == {"version": 1, "hooks": {event: [mine]}}


def test_a_variable_that_the_user_added_to_our_extension_stays(home):
    setup("gemini")
    path = home.parent / ".gemini" / "extensions" / "chillbi" / "gemini-extension.json"
    data = json.loads(path.read_bytes())
    data["mcpServers"]["chillbi"] |= {"command": "/old/python", "env": {"API_KEY": KEY.decode()}}
    path.write_text(json.dumps(data), encoding="utf-8")
    setup("gemini")
    data["mcpServers"]["chillbi"]["command"] = sys.executable
    assert json.loads(path.read_bytes()) == data
    setup("gemini", "--remove")
    assert (path.parent.exists(), with_key(home)) == (False, [])
