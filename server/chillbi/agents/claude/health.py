"""What `doctor` learns from Claude Code's own commands and its plugin folders."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from chillbi.agents.claude import config_folder
from chillbi.checkup import Finding
from chillbi.jsontext import Json
from chillbi.system import libraries
from chillbi.system.plugin import is_plugin

PLUGIN = "chillbi@chillbi"
OLDEST = (2, 1, 241)
_FIRST_WORKING_PLUGIN = (1, 1)


def too_old() -> Finding | None:
    version = _numbers(_ask("--version"))
    if not version or version >= OLDEST:
        return None
    detail = f"Claude Code {_dotted(version)} is too old: Chillbi needs {_dotted(OLDEST)} or later"
    return Finding("claude", "failure", detail, "claude update")


def plugin_fault() -> Finding | None:
    """Return why the enabled plugin or its libraries did not load, or None if they did."""
    entry = _plugin_entry()
    update = f"claude plugin marketplace update chillbi && claude plugin update {PLUGIN}"
    if errors := entry.get("errors"):
        cause = str(errors[0] if isinstance(errors, list) else errors).partition(": [")[0][:200]
        return Finding("claude", "failure", f"the plugin did not load: {cause}", update)
    version = _numbers(str(entry.get("folderVersion") or entry.get("version")))
    if version and version < _FIRST_WORKING_PLUGIN:
        detail = f"the plugin is version {_dotted(version)}, which cannot install its libraries"
        return Finding("claude", "failure", detail, update)
    return None if is_plugin() else _libraries_fault()  # the plugin checks its own directly


def _libraries_fault() -> Finding | None:
    data = Path(config_folder(), "plugins", "data", PLUGIN.replace("@", "-"))
    if not (logs := sorted(data.glob("libraries-*.log"), key=os.path.getmtime)):
        return None
    folder = logs[-1].with_suffix("")
    if libraries.is_under_way(folder) or folder.is_dir():
        return None
    detail = f"the plugin's libraries could not be installed: {libraries.failure(folder)}"
    return Finding("claude", "failure", detail, "/chillbi:open, in Claude Code, tries again")


def _plugin_entry() -> Json:
    try:
        plugins = json.loads(_ask("plugin", "list", "--json"))
        return next((entry for entry in plugins if entry["id"] == PLUGIN), {})
    except (ValueError, TypeError, KeyError):
        return {}


def _ask(*arguments: str) -> str:
    if (claude := shutil.which("claude")) is None:
        return ""
    try:
        command = [claude, *arguments]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=20)
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode(errors="replace")


def _numbers(text: str) -> tuple[int, ...]:
    found = re.search(r"(\d+)\.(\d+)\.(\d+)", text)
    return tuple(map(int, found.groups())) if found else ()


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
