import json
import os
import plistlib
import shutil
import sys

import pytest

from chillbi import __version__
from chillbi.console import COMMANDS
from chillbi.poses import BREAKS
from chillbi.store.preferences import find_language
from tests.support import ROOT, SERVER_DIR, run_cli


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command):
    result = run_cli(command, "--help")
    assert (result.returncode, f"chillbi {command}" in result.stdout) == (0, True)


def test_version():
    assert run_cli("--version").stdout == f"chillbi {__version__}\n"


def test_status_is_one_line_and_no_call():
    assert run_cli("say", "hello", "there").returncode == 0
    line = run_cli("status").stdout
    assert line.count("\n") == 1
    assert "stress 0 | boss 0/5 | tickets 0" in line
    assert json.loads(run_cli("status", "--json").stdout)["counters"]["calls_total"] == 1


def test_call_runs_any_tool():
    assert json.loads(run_cli("call", "add_ticket", "n=3").stdout) == {"tickets": 3}
    assert json.loads(run_cli("call", "pet_say", "text=42=떡").stdout)["spoken"] == "42=떡"
    toppings = run_cli("call", "set_active_options", "option_ids=honey_glaze, black_sesame")
    assert json.loads(toppings.stdout)["active_option_ids"] == ["honey_glaze", "black_sesame"]
    assert "Break Summary:" in run_cli("call", "take_a_break").stdout
    assert run_cli("call", "add_ticket", "n=0").returncode == 1
    assert run_cli("call", "add_ticket", "3").returncode == 2
    assert "Did you mean add_ticket?" in run_cli("call", "add_tickets").stderr


def test_toolsets_come_from_the_environment(start_server):
    server = start_server(env={**os.environ, "CHILLBI_TOOLSETS": "Breaks"})
    assert {tool["name"] for tool in server.request("tools/list")["result"]["tools"]} == set(BREAKS)


@pytest.mark.parametrize(
    ("variable", "preference", "locale", "language"),
    [
        ("KO", "en", "en_US.UTF-8", "ko"),
        ("", "ko", "en_US.UTF-8", "ko"),
        ("", "auto", "ko_KR.UTF-8", "ko"),
        ("fr", 7, "kok_IN", "en"),
    ],
)
def test_language(home, monkeypatch, variable, preference, locale, language):
    home.mkdir()
    (home / "window-prefs.json").write_text(json.dumps({"language": preference}), encoding="utf-8")
    monkeypatch.setenv("CHILLBI_LANG", variable)
    monkeypatch.setenv("LC_ALL", locale)
    assert find_language(home) == language


@pytest.mark.parametrize(
    ("stored", "language"),
    [
        (plistlib.dumps({"AppleLanguages": ["ja-JP", "ko-KR"]}, fmt=plistlib.FMT_BINARY), "ko"),
        (plistlib.dumps({"AppleLanguages": ["en-KR", "ko-KR"]}), "en"),
        (plistlib.dumps({"AppleLanguages": 7}), "en"),
        (b"<?xml version", "en"),
        (b"bplist00", "en"),
    ],
    ids=["second", "first", "wrong type", "cut xml", "cut binary"],
)
def test_a_mac_with_no_locale_has_the_language_of_its_settings(home, monkeypatch, stored, language):
    (folder := home.parent / "Library" / "Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(stored)
    for name in ("CHILLBI_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    with monkeypatch.context() as on_a_mac:
        on_a_mac.setattr(sys, "platform", "darwin")
        assert find_language(home) == language


@pytest.mark.parametrize("spelling", ["doctor", "--doctor", "--check"])
def test_doctor_passes_without_a_display(spelling):
    result = run_cli(spelling)
    assert result.returncode == 0, result.stdout
    assert ("warning  display" in result.stdout) == (sys.platform == "linux")


def test_doctor_names_each_failure_and_its_fix(tmp_path, home):
    for name in ("assets", "sounds", "server/chillbi"):
        shutil.copytree(ROOT / name, tmp_path / "copy" / name)
    (tmp_path / "copy" / "sounds" / "poke.wav").write_bytes(b"RIFF")
    home.mkdir()
    (home / "state.json").write_text('{"schema_version": 9}', encoding="utf-8")
    server = tmp_path / "copy" / SERVER_DIR.name
    result = run_cli("doctor", cwd=server, env={**os.environ, "PYTHONPATH": str(server)})
    assert result.returncode == 1
    for text in ("sounds/poke.wav", "make assets", "newer Chillbi"):
        assert text in result.stdout
