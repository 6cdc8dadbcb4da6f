"""The command on the PATH, the launcher's entry, the login, and what uninstalling spares."""

import os
import plistlib
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from chillbi.cli import install, main
from chillbi.errors import Refusal
from chillbi.installation import login, menu_entry, shells
from chillbi.installation.app_folder import find_app_folder
from tests.support import need, posix_only, run_cli, wait_until

pytestmark = posix_only
ODD = '홍 길동\'s "$x" `y` 100% \\'


@pytest.fixture
def user(tmp_path, monkeypatch):
    (user := tmp_path / ODD).mkdir()
    monkeypatch.setenv("HOME", str(user))
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.delenv("ZDOTDIR", raising=False)
    return user


@pytest.fixture
def app(user):
    app = find_app_folder()
    app.make_folder(app.bin)
    write_script(app.bin / "chillbi", "echo ours")
    return app


def write_script(path, line):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)


def in_shell(shell, *flags):
    command = [shell, *flags, "-c", "chillbi"]
    done = subprocess.run(command, input=b"", capture_output=True, start_new_session=True)
    return done.stdout.decode().strip().rpartition("\n")[2]


@pytest.mark.parametrize("name", ["bash", "zsh", "fish"])
def test_a_new_shell_finds_ours_and_another_installer_s_command_stays(user, app, name, monkeypatch):
    need(shell := shutil.which(name), name)
    monkeypatch.setenv("SHELL", shell)
    write_script(theirs := user / ".local" / "bin" / "chillbi", "echo theirs")
    assert "another installer" in next(shells.describe(app))
    assert "new terminal" in "".join(shells.add(app))
    assert in_shell(shell, "-i") == in_shell(shell, "-l", "-i") == "ours"
    shells.remove(app)
    assert in_shell(shell, "-i") != "ours"
    assert subprocess.check_output([theirs]) == b"theirs\n"
    assert not any(os.path.exists(profile) for profile in app.recorded("profiles"))


def test_no_profile_is_edited_if_the_shell_finds_the_link(user, app, monkeypatch):
    monkeypatch.setenv("SHELL", "/bin/bash")
    for name in (".bashrc", ".bash_profile"):
        (user / name).write_text('PATH="$HOME/.local/bin:$PATH"\n')
    list(shells.add(app))
    assert in_shell("bash", "-i") == "ours" and app.recorded("profiles") == []


@pytest.mark.parametrize(
    ("before", "later", "after"),
    [
        ("a=1", "", "a=1"),
        ("a=1\n", "b=2\n", "a=1\nb=2\n"),
        ("a=1", "b=2", "a=1\nb=2"),
        ("", "", ""),
        ("a=1\n", "", "a=1\n"),
    ],
)
def test_a_linked_profile_keeps_the_user_s_lines(user, app, monkeypatch, before, later, after):
    monkeypatch.setenv("SHELL", "/bin/sh")
    (real := user / "dotfile").write_text(before)
    (user / ".profile").symlink_to(real)
    for _ in range(2):
        list(shells.add(app))
    assert real.read_text().count("added by Chillbi") == 1
    real.write_text(real.read_text() + later)
    shells.remove(app)
    assert (user / ".profile").is_symlink() and real.read_text() == after


@pytest.mark.skipif(sys.platform != "linux", reason="needs a freedesktop launcher")
def test_the_desktop_entries_are_valid_and_start_the_command(user, app, home):
    need(shutil.which("desktop-file-validate") and shutil.which("gio"), "desktop-file-utils, gio")
    write_script(app.python, 'echo "$CHILLBI_HOME $*" >> "$HOME/ran"')
    menu_entry.add(app)
    assert not login.is_on()
    login.turn_on([str(app.python), "-E", "-P", "-m", "chillbi"])
    assert login.is_on()
    entries = list(user.rglob("*.desktop"))
    for entry in entries:
        assert subprocess.check_output(["desktop-file-validate", entry]) == b""
        subprocess.run(["gio", "launch", entry], check=True)
    ran, expected = user / "ran", f"{home} -E -P -m chillbi open\n" * 2
    wait_until(lambda: ran.exists() and ran.read_text() == expected, "both entries")
    menu_entry.remove(app)
    login.turn_off()
    assert not any(entry.exists() for entry in entries)


def test_the_user_s_own_entry_and_folder_are_left_alone(app):
    write_script(menu_entry.entry_path(), "mine")
    menu_entry.add(app)
    menu_entry.remove(app)
    assert "mine" in menu_entry.entry_path().read_text()
    (notes := app.path / "notes.txt").touch()
    app.delete()
    assert list(app.path.iterdir()) == [notes]
    with pytest.raises(Refusal, match="not Chillbi's"):
        app.require_ours()


def test_the_mac_s_bundle_and_login_job_name_the_command(user):
    words = ["/bin/echo", ODD.removesuffix("\\"), "open"]
    menu_entry.write_bundle(user / "Chillbi.app", words)
    contents = user / "Chillbi.app" / "Contents"
    about = plistlib.loads((contents / "Info.plist").read_bytes())
    said = subprocess.check_output([contents / "MacOS" / about["CFBundleExecutable"]], text=True)
    assert said == f"{words[1]} open\n"
    with Image.open(contents / "Resources" / about["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    assert plistlib.loads(login.launch_agent(words))["ProgramArguments"] == words


def test_uninstall_asks_and_never_purges_a_folder_that_has_other_uses(user, tmp_path, monkeypatch):
    (shared := tmp_path / "work").mkdir()
    (shared / "build.log").touch()
    monkeypatch.setenv("CHILLBI_HOME", str(shared))
    assert run_cli("setup", "qwen").returncode == 0
    assert "Nothing was changed" in run_cli("uninstall").stdout
    assert "holds other files" in run_cli("uninstall", "--purge", "--yes").stderr
    assert (user / ".qwen" / "settings.json").exists()
    assert "This command stays" in run_cli("uninstall", input="y\n").stdout
    assert (shared / "build.log").exists() and not (user / ".qwen" / "settings.json").exists()


@pytest.mark.parametrize(
    ("edit", "after"), [((b"\n", b"\r\n"), b"a=1\r\n"), ((b"\n\n", b"\n"), b"a=1\n")]
)
def test_a_tidied_profile_keeps_its_line_end_and_hard_link(user, app, monkeypatch, edit, after):
    monkeypatch.setenv("SHELL", "/bin/sh")
    (real := user / "dotfile").write_text("a=1\n")
    (user / ".profile").hardlink_to(real)
    list(shells.add(app))
    real.write_bytes(real.read_bytes().replace(*edit))
    assert shells.remove(app) == []
    assert real.read_bytes() == after


def test_the_user_is_told_of_a_profile_that_is_not_read_or_cannot_be_edited(user, app, monkeypatch):
    monkeypatch.setenv("SHELL", str(user / "tcsh"))
    assert "to your PATH yourself" in "".join(shells.add(app))
    (user / ".profile").unlink()
    (user / ".profile").mkdir()  # which even root cannot write to
    assert ".profile yourself" in "".join(shells.remove(app))


def test_only_the_network_s_variables_are_taken_from_a_profile(user, monkeypatch):
    monkeypatch.setenv("SHELL", "/bin/bash")
    (user / ".bashrc").write_text("echo Hello; export https_proxy=http://a:b=@c API_KEY=secret")
    (user / ".profile").write_text("export PIP_INDEX_URL=http://d PIP_TARGET=project")
    found = shells.network_variables()
    assert (found["https_proxy"], found["PIP_INDEX_URL"]) == ("http://a:b=@c", "http://d")
    assert not {"API_KEY", "PIP_TARGET"} & set(found)


def test_uninstall_finds_what_was_set_up_under_other_variables(user, app, monkeypatch, capsys):
    monkeypatch.setattr("chillbi.cli.setup.require_installed", lambda: None)  # it starts Python
    write_script(app.python, "true")
    configs = [user / name / "config.yaml" for name in ("work", "play")]
    for config in configs:
        write_script(config, "model:   mine")
        with monkeypatch.context() as shell:
            shell.setenv("HERMES_HOME", str(config.parent))
            shell.setenv("XDG_CONFIG_HOME", str(config.parent))
            assert main(["setup", "hermes"]) == main(["setup", "qwen"]) == 0
            login.turn_on(["chillbi"])
    for entry in user.glob("work/autostart/*"):
        entry.write_text(entry.read_text() + "Hidden=true\n")
    write_script(user / ".codex" / "hooks.json", "{broken")
    app.lock.touch()
    assert main(["uninstall", "--yes"]) == 0
    assert "from Codex yourself" in capsys.readouterr().err
    for config in configs:
        assert list(config.parent.iterdir()) == [config]
        assert config.read_text() == "#!/bin/sh\nmodel:   mine\n"
    assert not app.path.exists() and not (user / ".qwen" / "settings.json").exists()


def test_uninstall_spares_the_user_s_folders_that_have_our_names(user, monkeypatch):
    notes = [user / "notes" / name / "mine.md" for name in ("inbox", "stories")]
    for note in notes:
        write_script(note, "mine")
    monkeypatch.setenv("CHILLBI_HOME", str(user / "notes"))
    assert "holds other files" in run_cli("uninstall", "--purge", "--yes").stderr
    assert main(["uninstall", "--yes"]) == 0
    assert all(note.exists() for note in notes)


def test_the_folders_that_uv_made_go_too(user):
    app = find_app_folder()
    (app.path / "python").mkdir(parents=True)
    app.delete()
    assert list(user.iterdir()) == []


def test_sudo_may_not_install_into_the_user_s_folder(user, monkeypatch):
    monkeypatch.setenv("SUDO_USER", "me")
    monkeypatch.setattr(os, "geteuid", lambda: user.stat().st_uid + 1)
    with pytest.raises(Refusal, match="without sudo"):
        install.main(["--dry-run"])


def test_a_user_s_cline_script_that_runs_our_hook_stays(user):
    script = user / ".cline" / "hooks" / "TaskStart.sh"
    write_script(script, "mine; python -E -P -m chillbi hook --agent cline")
    for flags in ([], ["--remove"]):
        assert run_cli("setup", "cline", *flags).returncode == 0
        assert "mine" in script.read_text()
