import json
import re

import pytest

from chillbi import __version__
from chillbi.agents.claude.install import claude_hooks
from chillbi.stdio_server import plugin_toolset
from chillbi.toolsets import build_service
from tests.support import ROOT, SERVER_DIR


def test_the_plugin_s_files_agree_with_the_code():
    hooks = json.loads((ROOT / "hooks" / "hooks.json").read_bytes())["hooks"]
    (slash,) = hooks.pop("UserPromptExpansion")[0]["hooks"]
    assert set(slash["input"]) == set(
        plugin_toolset.tools[slash["tool"]].input_schema["properties"]
    )
    expected = claude_hooks("plugin:chillbi:chillbi")
    assert hooks == expected
    assert [name for name, (group, *_) in hooks.items() if group["hooks"][0]["timeout"] > 2] == [
        "PermissionRequest"
    ]
    manifest = json.loads((ROOT / ".claude-plugin" / "plugin.json").read_bytes())
    assert manifest["version"] == __version__
    assert manifest["mcpServers"] == {"chillbi": {"command": "${CLAUDE_PLUGIN_ROOT}/server/start"}}
    script = (SERVER_DIR / "start.cmd").read_bytes()
    assert script.count(b"\n") == script.count(b"\r\n")


@pytest.mark.parametrize(
    "path", [ROOT / "SKILL.md", *(ROOT / "commands").iterdir()], ids=lambda p: p.name
)
def test_the_skill_and_commands_name_only_real_tools(path):
    text = path.read_text(encoding="utf-8")
    named = {*re.findall(r"`([a-z]+_[a-z_]+)`", text), *re.findall(r"chillbi__(\w+)", text)}
    listed = {
        tool.name for tool in build_service(["pet", "breaks"], None).tools.values() if tool.listed
    }
    assert named
    assert named <= listed | {"run_doctor"}
