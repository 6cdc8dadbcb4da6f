"""Cline: a script for each event in its folder of hooks, and the server in its MCP settings."""

import sys
from pathlib import Path

from chillbi.agents.cline import config_folder, data_folder
from chillbi.agents.setup.hook_commands import for_sh_or_powershell, hook_words
from chillbi.agents.setup.own_files import HEADING, is_own_file, plan_file
from chillbi.agents.setup.server import is_present, judge, plan_server, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.system.home import folder_from

AFTERWARDS = "Start a new Cline session to use it."
EVENTS = (
    "TaskStart",
    "TaskResume",
    "PreToolUse",
    "PostToolUse",
    "TaskComplete",
    "TaskError",
    "TaskCancel",
    "SessionShutdown",
)


def found() -> bool:
    return is_present("cline", config_folder())


def plan(*, remove: bool) -> list[Step]:
    # Without a BOM, Windows PowerShell reads a script in the system's code page.
    start = "\ufeff" if sys.platform == "win32" else "#!/bin/sh\n"
    script = f"{start}# {HEADING}{for_sh_or_powershell(hook_words('cline'))}\n"
    steps = plan_server(_servers(), remove=remove)
    for path in map(_script, EVENTS):
        steps += plan_file(path, script, remove=remove, inside=config_folder())
    return steps


def check() -> Finding:
    count = sum(is_own_file(_script(event)) for event in EVENTS)
    return judge("cline", server_in(_servers().data), count)


def _script(event: str) -> Path:
    """Return Chillbi's script, or a free name. Cline runs each file that is named for the event."""
    suffixes = (".ps1",) if sys.platform == "win32" else (".sh", ".bash", ".zsh")
    paths = [config_folder() / "hooks" / f"{event}{suffix}" for suffix in suffixes]
    return min(paths, key=lambda path: (not is_own_file(path), path.exists()))


def _servers() -> SettingsFile:
    default = data_folder() / "settings" / "cline_mcp_settings.json"
    return SettingsFile(folder_from("CLINE_MCP_SETTINGS_PATH", str(default)))
