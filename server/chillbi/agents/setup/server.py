"""How a client starts the server that `chillbi setup` registers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from chillbi.agents.setup.hooks import SERVER
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.errors import Refusal
from chillbi.jsontext import Json

# -E and -P keep the project's modules, on PYTHONPATH or in the working folder, off the import path.
MODULE = ["-E", "-P", "-m", "chillbi"]
ARGUMENTS = [*MODULE, "--auto-open"]


def server_entry() -> Json:
    """Return the server's entry. It names this Python by its full path, since PATH may differ."""
    return {"command": os.path.abspath(sys.executable), "args": ARGUMENTS}


def is_present(program: str, folder: Path) -> bool:
    """Return whether an agent seems to be installed. An editor's program is often not on PATH."""
    return bool(shutil.which(program)) or folder.is_dir()


def require_installed() -> None:
    """Refuse to go on in a checkout that is not installed, whose server could not start."""
    probe = subprocess.run([sys.executable, *MODULE, "--version"], capture_output=True)
    if probe.returncode:
        raise Refusal(
            f"Chillbi is not installed for {sys.executable}, so an agent could not start it. "
            "Nothing changed. Install it (`pip install .` in a checkout), then try again."
        )


def is_our_entry(entry: object) -> bool:
    """Return whether `setup` wrote this entry. One that the user wrote must be left alone."""
    arguments = entry.get("args") if isinstance(entry, dict) else None
    return isinstance(arguments, list) and _with_flags(arguments)[: len(ARGUMENTS)] == ARGUMENTS


def renewed(entry: Json) -> Json:
    """Return our entry with today's interpreter and flags. What the user added to it stays."""
    return entry | {"command": server_entry()["command"], "args": _with_flags(entry["args"])}


def _with_flags(arguments: list[Any]) -> list[Any]:
    return ["-E", *arguments] if arguments[:1] == ["-P"] else arguments  # as 1.1 wrote them


def server_in(settings: Json, key: str = "mcpServers") -> Any:
    servers = settings.get(key)
    return servers.get(SERVER) if isinstance(servers, dict) else None


def with_server(settings: Json, key: str = "mcpServers", *, remove: bool, **more: object) -> Json:
    """Return the settings with Chillbi's entry added or removed. Keys that the user added stay."""
    servers, current = settings.get(key) or {}, server_in(settings, key)
    if not isinstance(servers, dict):
        raise Refusal(f'its "{key}" does not hold servers by name')
    if (current is None and remove) or (current is not None and not is_our_entry(current)):
        return settings
    if not remove:
        entry = renewed(current or server_entry() | more)
        return settings | {key: servers | {SERVER: entry}}
    if others := {name: entry for name, entry in servers.items() if name != SERVER}:
        return settings | {key: others}
    return {name: value for name, value in settings.items() if name != key}


def plan_server(file: SettingsFile, *, remove: bool, **more: object) -> list[Step]:
    """Plan the entry in a JSON file's `mcpServers`. `more` has extra keys for a new entry."""
    summary = f"{'remove' if remove else 'add'} the server"
    return file.edit_json(
        summary, lambda data: with_server(data, "mcpServers", remove=remove, **more)
    )


def judge(
    client: str,
    entry: object,
    hooks: int,
    switched_off: str = "",
    *,
    kind: str = "",
    is_outdated: bool = False,
) -> Finding:
    """Return `doctor`'s finding for an agent that has this server entry and this many hooks.

    `switched_off` describes a setting that disables the hooks. `kind` names what the agent has in
    place of hooks, such as a plugin.
    """
    fix = f"chillbi setup {client}"
    if entry is None and not hooks:
        return Finding(client, "ok", f"not set up; `{fix}` would do it")
    if not isinstance(entry, dict):
        return Finding(client, "failure", "it has Chillbi's hooks, but not its server", fix)
    if "command" in entry and not shutil.which(str(entry["command"])):
        return Finding(client, "failure", f"the server's command is gone: {entry['command']}", fix)
    if not hooks:
        detail = f"no {kind or 'hooks'}, so the pet cannot see what it does"
        return Finding(client, "warning", detail, fix)
    if switched_off:
        detail = "its hooks are turned off, so the pet cannot see what it does"
        return Finding(client, "failure", detail, f"Remove {switched_off}.")
    if is_outdated:
        detail = f"another release wrote its {kind or 'hooks'}, so the pet sees less than it could"
        return Finding(client, "warning", detail, fix)
    return Finding(client, "ok", f"the server and {f'the {kind}' if kind else f'{hooks} hooks'}")
