"""`chillbi setup` for every agent. tests/agents/test_setup.py has the care for a single file."""

import io
import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from chillbi.agents import IDS
from chillbi.agents.setup import jsonc
from chillbi.agents.setup.hook_commands import (
    for_cmd,
    for_git_bash_or_powershell,
    for_powershell,
    for_powershell_or_cmd,
)
from chillbi.agents.setup.hooks import is_ours
from chillbi.agents.setup.server import MODULE
from chillbi.agents.setup.settings import find_installer
from chillbi.cli import main
from chillbi.errors import Refusal
from tests.support import posix_only

PATH = os.environ.get("PATH", "")
COMMENT = "the user's comment"
SERVERS = f'// {COMMENT}\n{{"mcpServers": {{"other": {{"command": "other"}}}}}}\n'
HOOKS = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say done"}]}]}}
THEIRS = {
    "claude": {".claude/settings.json": json.dumps(HOOKS)},
    "cline": {
        ".cline/data/settings/cline_mcp_settings.json": SERVERS,
        ".cline/hooks/TaskComplete": "say done",
        ".cline/hooks/TaskStart.sh": "say go",
    },
    "codex": {".codex/config.toml": f'model = "x" # {COMMENT}\r\n'},
    "copilot": {".copilot/mcp-config.json": SERVERS},
    "cursor": {
        ".cursor/mcp.json": SERVERS,
        ".cursor/hooks.json": '{"version": 1, "hooks": {"stop": [{"command": "say done"}]}}',
    },
    "droid": {
        ".factory/mcp.json": SERVERS,
        ".factory/hooks.json": json.dumps(HOOKS["hooks"] | {"PreToolUse": []}),
        ".factory/settings.json": json.dumps({"hooks": {"SessionEnd": HOOKS["hooks"]["Stop"]}}),
    },
    "gemini": {".gemini/settings.json": SERVERS},
    "hermes": {".hermes/config.yaml": f'plugins:\r\n    enabled: [] # {COMMENT}\r\nmodel: "x"'},
    "kimi": {
        ".kimi-code/mcp.json": SERVERS,
        ".kimi-code/config.toml": f'# {COMMENT}\n[[hooks]]\nevent = "Stop"\ncommand = "say"',
    },
    "opencode": {".config/opencode/opencode.jsonc": f"{{\n  // {COMMENT}\n}}\n"},
    "pi": {".pi/agent/mcp.json": SERVERS},
    "qwen": {".qwen/settings.json": f'\ufeff{{\r\n\t"hooks": {{ // {COMMENT}\r\n\t}}\r\n}}\r\n'},
}
OTHERS = [agent for agent in IDS if agent != "claude"]
WITH_COMMANDS = ["cline", "codex", "copilot", "cursor", "droid", "gemini", "kimi", "qwen"]


@pytest.fixture(autouse=True)
def user(home, monkeypatch):
    for name in ("COPILOT_HOME", "GEMINI_CLI_HOME", "KIMI_CODE_HOME", "QWEN_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("PI_CODING_AGENT_DIR", raising=False)
    monkeypatch.setenv("PATH", "")  # no agent of the user's may be found or run
    monkeypatch.setattr("chillbi.cli.setup.require_installed", lambda: None)  # it starts Python
    return home.parent


def fill(user, files):
    for name, text in files.items():
        (user / name).parent.mkdir(parents=True, exist_ok=True)
        (user / name).write_bytes(text.encode())


def contents(user):
    return {path: path.read_bytes() for path in user.rglob("*") if path.is_file()}


def check(agent):
    return find_installer(agent).check()


def commands_in(value):
    if is_ours(value):
        yield value.get("bash") or value["command"]
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from commands_in(each)


def installed_commands(user):
    parsers = {".json": jsonc.loads, ".toml": tomllib.loads, ".sh": lambda text: {"command": text}}
    return sorted(
        {
            command
            for path, data in contents(user).items()
            if path.suffix in parsers
            for command in commands_in(parsers[path.suffix](data.decode()))
        }
    )


@pytest.mark.parametrize("agent", OTHERS)
@pytest.mark.parametrize("filled", [False, True])
def test_twice_is_once_and_remove_gives_back_every_byte(user, agent, filled):
    fill(user, THEIRS[agent] if filled else {})
    before = contents(user)
    assert main(["setup", agent, "--dry-run"]) == 0
    assert contents(user) == before
    assert main(["setup", agent]) == 0
    after = contents(user)
    assert check(agent).detail.startswith("the server and")
    assert all((COMMENT in str(before[path])) == (COMMENT in str(after[path])) for path in before)
    assert main(["setup", agent]) == 0
    assert contents(user) == after
    assert main(["setup", agent, "--remove"]) == 0
    assert contents(user) == before
    assert check(agent).detail.startswith("not set up")


@pytest.mark.parametrize("agent", OTHERS)
@pytest.mark.parametrize("was_there", [False, True])
def test_remove_deletes_the_folders_that_setup_made(user, home, agent, was_there):
    top = user / next(iter(THEIRS[agent])).partition("/")[0]
    if was_there:
        top.mkdir()
    assert main(["setup", agent]) == main(["setup", agent, "--remove"]) == 0
    left = [path for path in user.rglob("*") if not path.is_relative_to(home)]
    assert left == ([top] if was_there else [])


@posix_only
def test_remove_deletes_unrecorded_folders_behind_a_link_and_keeps_its_target(user, home):
    (target := user / "dotfiles").mkdir()
    (user / ".gemini").mkdir()
    (user / ".gemini/extensions").symlink_to(target)
    assert main(["setup", "gemini"]) == 0
    (home / "setup-folders.json").unlink()  # 1.1 kept none
    assert main(["setup", "gemini", "--remove"]) == 0
    assert list((user / ".gemini/extensions").iterdir()) == []


def test_remove_keeps_a_folder_that_the_agent_has_used_since(user):
    assert main(["setup", "qwen"]) == 0
    fill(user, {".qwen/history": "theirs"})
    assert main(["setup", "qwen", "--remove"]) == 0
    assert [path.name for path in (user / ".qwen").iterdir()] == ["history"]


@pytest.mark.parametrize("agent", OTHERS)
def test_setup_mends_a_moved_interpreter(user, agent, monkeypatch):
    main(["setup", agent])
    wanted = contents(user)
    main(["setup", agent, "--remove"])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(user / "옛 python's"))
        main(["setup", agent])
    assert check(agent).level == "failure"
    main(["setup", agent])
    assert contents(user) == wanted


@posix_only
@pytest.mark.parametrize("agent", WITH_COMMANDS)
@pytest.mark.parametrize("script", [None, "echo 'No module named chillbi' >&2; exit 2"])
def test_a_hook_succeeds_quietly_when_chillbi_is_gone(user, agent, script, monkeypatch):
    python = user / "옛 python's"
    if script:
        python.write_text(f"#!/bin/sh\n{script}\n")
        python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    main(["setup", agent])
    commands = installed_commands(user)
    assert commands
    for command in commands:
        result = subprocess.run(command, shell=True, capture_output=True, env={"PATH": "/bin"})
        assert (result.returncode, result.stderr) == (0, b"")
        assert result.stdout in (b"", b"{}\n", b'{"continue": true}\n')


@pytest.mark.parametrize("shell", ["cmd", "powershell"])
def test_so_does_a_hook_in_a_windows_shell(user, shell, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    program = shutil.which(shell) if sys.platform == "win32" else None
    if not (program := program or (shell == "powershell" and shutil.which("pwsh"))):
        pytest.skip(f"NOT TESTED: needs {shell}")
    gone = [str(user / "old python's.exe"), "-m", "chillbi"]
    for words in (gone, [sys.executable, "--no-such-flag"]):
        if shell == "cmd":
            result = subprocess.run(for_cmd(words), shell=True, capture_output=True)
        else:
            command = [program, "-NoProfile", "-Command", for_powershell(words)]
            result = subprocess.run(command, capture_output=True)
            # Only on Windows is a path quoted for PowerShell.
            path = words[0] if sys.platform == "win32" else words[0].replace(" python's", "")
            either = [*command[:-1], for_powershell_or_cmd([path, *words[1:]])]
            assert subprocess.run(either, capture_output=True).returncode == 0
        assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


@pytest.mark.parametrize("name", [".qwen/settings.json", ".kimi-code/config.toml"])
def test_an_edit_between_planning_and_writing_is_not_overwritten(user, name):
    agent = "qwen" if "qwen" in name else "kimi"
    fill(user, THEIRS[agent])
    steps = find_installer(agent).plan(remove=False)
    edited = THEIRS[agent][name] + "\n"
    fill(user, {name: edited})
    with pytest.raises(Refusal, match="another program changed it"):
        for step in steps:
            step.make()
    assert (user / name).read_bytes() == edited.encode()


@pytest.mark.parametrize("name", THEIRS["kimi"])
def test_a_read_only_file_stops_all_of_its_agent_s_changes(user, name, capsys):
    fill(user, THEIRS["kimi"])
    (user / name).chmod(0o444)
    before = contents(user)
    assert main(["setup", "kimi"]) == 1
    assert f"{user / name} was left untouched: it is read-only" in capsys.readouterr().err
    assert contents(user) == before


def test_codex_s_server_from_1_0_gets_the_variables_that_came_later(user):
    old = (
        '[mcp_servers.chillbi]\ncommand = "/old/python"\n'
        'args = ["-P", "-m", "chillbi", "--auto-open"]\n'
        f'env_vars = [\n  "MINE", # {COMMENT}\n  "DISPLAY",\n]\n'
    )
    fill(user, {".codex/config.toml": old})
    assert main(["setup", "codex"]) == 0
    text = (user / ".codex" / "config.toml").read_text("utf-8")
    names = tomllib.loads(text)["mcp_servers"]["chillbi"]["env_vars"]
    assert (names[:2], names.count("DISPLAY")) == (["MINE", "DISPLAY"], 1)
    assert "SWAYSOCK" in names
    assert COMMENT in text
    assert find_installer("codex").plan(remove=False) == []


def test_remove_keeps_a_later_comment(user):
    fill(user, {".qwen/settings.json": SERVERS})
    main(["setup", "qwen"])
    path = user / ".qwen" / "settings.json"
    path.write_bytes(path.read_bytes() + b"// later\n")
    assert main(["setup", "qwen", "--remove"]) == 0
    assert path.read_text(encoding="utf-8") == SERVERS + "// later\n"


def test_a_file_of_the_user_s_under_our_name_is_left_alone(user, capsys):
    fill(user, {".config/opencode/plugins/chillbi.js": "export const Mine = () => ({})"})
    before = contents(user)
    assert (main(["setup", "opencode"]), main(["setup", "opencode", "--remove"])) == (1, 0)
    assert contents(user) == before
    assert "did not write it" in capsys.readouterr().err


@pytest.mark.parametrize("name", [".factory/hooks.json", ".factory/hooks/hooks.json"])
def test_doctor_notices_a_hook_that_droid_s_other_file_hides_and_setup_moves_it(user, name):
    main(["setup", "droid"])
    fill(user, {name: json.dumps(HOOKS["hooks"])})
    assert "hidden" in check("droid").detail
    main(["setup", "droid"])
    assert check("droid").detail == "the server and 7 hooks"
    ((event, (theirs, ours)),) = json.loads((user / name).read_bytes()).items()
    assert (event, [theirs], is_ours(ours["hooks"][0])) == ("Stop", HOOKS["hooks"]["Stop"], True)
    assert "Stop" not in json.loads((user / ".factory/settings.json").read_bytes())["hooks"]


def test_a_hook_from_1_0_is_replaced_in_its_place(user):
    old = {"hooks": [{"type": "command", "command": "/old/python -P -m chillbi hook"}]}
    theirs = HOOKS["hooks"]["Stop"][0]
    fill(user, {".codex/hooks.json": json.dumps({"hooks": {"Stop": [old, theirs]}})})
    main(["setup", "codex"])
    ours, second = json.loads((user / ".codex" / "hooks.json").read_bytes())["hooks"]["Stop"]
    assert ("--agent codex" in ours["hooks"][0]["command"], second) == (True, theirs)
    assert not is_ours({"command": "python -P -m chillbi hooks_of_mine"})


@pytest.mark.parametrize(
    ("agent", "name", "text", "named"),
    [
        ("codex", ".codex/config.toml", "[features]\nhooks = false\n", "hooks = false"),
        ("copilot", ".copilot/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("droid", ".factory/hooks.json", '{"hooksDisabled": true}', "hooksDisabled"),
        ("hermes", ".hermes/config.yaml", "plugins:\n  disabled: [chillbi]\n", "plugins.disabled"),
        ("qwen", ".qwen/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "hooksConfig"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"disabled": ["chillbi"]}}', "disa"),
        ("pi", ".pi/agent/settings.json", '{"extensions": ["-extensions/chillbi.js"]}', "-ext"),
    ],
)
def test_a_switch_that_stops_the_hooks_is_named(user, capsys, agent, name, text, named):
    fill(user, {name: text})
    main(["setup", agent])
    finding = check(agent)
    assert finding.level == "failure"
    assert named in finding.fix
    assert str(user / name) in finding.fix
    assert finding.fix in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "answer", "status", "is_done"),
    [([], "Y\n", 0, True), ([], "\n", 1, False), ([], "", 1, False), (["--yes"], "", 0, True)],
)
def test_plain_setup_shows_its_plan_and_asks(
    user, monkeypatch, capsys, arguments, answer, status, is_done
):
    fill(user, THEIRS["gemini"] | THEIRS["kimi"])
    before = contents(user)
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    assert main(["setup", *arguments]) == status
    output = capsys.readouterr().out
    assert "Gemini:\n  Would write" in output
    assert ("Go ahead?" in output) == (not arguments)
    connected = [agent for agent in IDS if check(agent).detail.startswith("the server")]
    assert connected == ["gemini", "kimi"] * is_done
    assert main(["setup", "--remove", "--yes"]) == 0
    assert contents(user) == before


def test_the_status_line_is_for_an_agent_that_has_one(user, capsys):
    with pytest.raises(SystemExit):
        main(["setup", "gemini", "--statusline"])
    assert "goes with one of: claude" in capsys.readouterr().err
    assert main(["setup", "claude", "--statusline"]) == 0
    settings = json.loads((user / ".claude" / "settings.json").read_bytes())
    assert "chillbi statusline" in settings["statusLine"]["command"]
    has_no_display = sys.platform == "linux"
    assert ("The pet cannot appear yet" in capsys.readouterr().out) == has_no_display


@posix_only
@pytest.mark.parametrize("shell", ["bash", "pwsh"])
@pytest.mark.parametrize("folder", ["김", "Kim O'Neil", "a\u2019b (x86) $HOME & `c`;"])
def test_the_windows_status_line_runs_in_both_of_claude_codes_shells(user, shell, folder):
    if not (program := shutil.which(shell, path=PATH)):
        pytest.skip(f"NOT TESTED: needs {shell}")
    (python := user / folder / "python.exe").parent.mkdir()
    python.write_text('#!/bin/sh\necho "$@"\n', encoding="utf-8")
    python.chmod(0o755)
    line = for_git_bash_or_powershell([str(python).replace("/", "\\"), *MODULE, "statusline"])
    done = subprocess.run(
        [program, "-c", line],
        env={**os.environ, "PATH": PATH},
        input="",
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == [*MODULE, "statusline"], done
    fill(user, {".claude/settings.json": json.dumps({"statusLine": {"command": line}})})
    assert main(["setup", "claude", "--remove"]) == 0
    assert not any(b"statusLine" in data for data in contents(user / ".claude").values())


@pytest.mark.parametrize("has_plugin", [False, True])
@pytest.mark.parametrize("python", [r"C:\Py\python.exe", r"& 'C:\Kim O''Neil\python.exe'"])
def test_setup_mends_the_status_line_that_1_1_wrote_on_windows(user, python, has_plugin):
    line = {"type": "command", "command": f"{python} -P -m chillbi statusline", "padding": 1}
    settings = {"statusLine": line, "enabledPlugins": {"chillbi@chillbi": has_plugin}}
    fill(user, {".claude/settings.json": json.dumps(settings)})
    assert has_plugin or "Git Bash" in check("claude").detail
    assert main(["setup", "claude"]) == 0
    mended = json.loads((user / ".claude" / "settings.json").read_bytes())["statusLine"]
    assert mended["padding"] == 1 and not {"\\", "&"} & set(mended["command"])
    assert "Git Bash" not in check("claude").detail


@pytest.mark.parametrize(
    ("agent", "command"),
    [
        ("codex", r"C:\Py\python.exe -P -m chillbi hook --agent codex ; exit 0"),
        ("codex", r"& 'C:\O''Neil\python.exe' -P -m chillbi hook --agent codex ; exit 0"),
        ("cursor", r"C:\Py\python.exe -P -m chillbi hook --agent cursor"),
    ],
)
def test_setup_replaces_the_hooks_that_1_1_wrote_on_windows(user, agent, command):
    hook = {"type": "command", "command": command}
    events = {"Stop": [{"hooks": [hook]}]} if agent == "codex" else {"stop": [hook]}
    fill(user, {f".{agent}/hooks.json": json.dumps({"hooks": events})})
    assert installed_commands(user / f".{agent}") == [command]
    assert main(["setup", agent]) == 0
    assert (now := installed_commands(user / f".{agent}")) and command not in now


def test_plain_setup_goes_on_past_a_bad_file_and_a_plugin(user, capsys):
    assert main(["setup"]) == 1
    assert "No agent was found" in capsys.readouterr().err
    fill(user, {".claude/settings.json": '{"enabledPlugins": {"chillbi@chillbi": true}}'})
    assert main(["setup", "--yes"]) == 0
    fill(user, THEIRS["qwen"] | {".codex/config.toml": "[broken"})
    assert main(["setup", "--yes"]) == 1
    assert "config.toml was left untouched" in capsys.readouterr().out
    assert check("qwen").detail.startswith("the server")


@pytest.mark.parametrize(
    ("agent", "name", "passed"),
    [
        ("claude", ".claude/settings.json", "${tool_input.description}"),
        ("hermes", ".hermes/plugins/chillbi/__init__.py", "error_message"),
        ("opencode", ".config/opencode/plugins/chillbi.js", "session_title"),
        ("pi", ".pi/agent/extensions/chillbi.js", "error_message"),
    ],
)
def test_doctor_notices_hooks_that_pass_less_and_setup_renews_them(user, agent, name, passed):
    assert main(["setup", agent, "--yes"]) == 0
    text = (user / name).read_text(encoding="utf-8")
    (user / name).write_text(text, encoding="utf-8", newline="\r\n")
    assert "sees less" not in find_installer(agent).check().detail
    (user / name).write_text(text.replace(passed, ""), encoding="utf-8", newline="\r\n")
    assert "sees less" in find_installer(agent).check().detail
    assert main(["setup", agent, "--yes"]) == 0
    assert "sees less" not in find_installer(agent).check().detail
