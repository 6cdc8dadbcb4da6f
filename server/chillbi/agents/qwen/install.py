"""Qwen Code: the server and the hooks in its `settings.json`."""

import sys

from chillbi.agents.qwen import config_folder
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_sh_or_powershell, hook_words
from chillbi.agents.setup.standard import StandardInstaller
from chillbi.jsontext import Json
from chillbi.rules.sessions.permissions import HOLD_SECONDS

AFTERWARDS = "Start a new Qwen Code session to use it."
EVENTS = (
    "SessionStart",
    "SessionEnd",
    "UserPromptSubmit",
    "PermissionRequest",
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
    "PostToolBatch",
    "Notification",
    "Stop",
    "StopFailure",
    "SubagentStart",
    "SubagentStop",
    "PreCompact",
    "PostCompact",
)


def _group(agent: str, event: str) -> Json:
    seconds = hooks.SECONDS + HOLD_SECONDS * (event == "PermissionRequest")
    # Unless it is told, it picks one of three shells on Windows.
    shell = {"shell": "powershell"} if sys.platform == "win32" else {}
    group = hooks.command_group(for_sh_or_powershell(hook_words(agent)), seconds, **shell)
    return {"matcher": "idle_prompt", **group} if event == "Notification" else group


_STANDARD = StandardInstaller("qwen", config_folder, EVENTS, group=_group)
found, plan, check = _STANDARD.found, _STANDARD.plan, _STANDARD.check
