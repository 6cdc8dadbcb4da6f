"""Qwen Code: the server and the hooks in its `settings.json`."""

import sys

from chillbi.agents.qwen import config_folder
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_sh_or_powershell, hook_words
from chillbi.agents.setup.server import is_present, judge, server_in, with_server
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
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


def found() -> bool:
    return is_present("qwen", config_folder())


def plan(*, remove: bool) -> list[Step]:
    edit_hooks = hooks.with_hooks({} if remove else {event: _group(event) for event in EVENTS})
    summary = f"{'remove' if remove else 'add'} the server and Chillbi's hooks"
    return _settings().edit_json(summary, lambda data: edit_hooks(with_server(data, remove=remove)))


def check() -> Finding:
    settings = _settings()
    count = len(hooks.installed_hooks(settings.data))
    return judge("qwen", server_in(settings.data), count, hooks.all_disabled(settings))


def _group(event: str) -> Json:
    seconds = hooks.SECONDS + HOLD_SECONDS * (event == "PermissionRequest")
    # Unless it is told, it picks one of three shells on Windows.
    shell = {"shell": "powershell"} if sys.platform == "win32" else {}
    group = hooks.command_group(for_sh_or_powershell(hook_words("qwen")), seconds, **shell)
    return {"matcher": "idle_prompt", **group} if event == "Notification" else group


def _settings() -> SettingsFile:
    return SettingsFile(config_folder() / "settings.json")
