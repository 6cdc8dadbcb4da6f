"""How a client starts the server that `chillbi setup` registers."""

import os
import shutil
import subprocess
import sys

from chillbi.checkup import Finding
from chillbi.errors import Refusal
from chillbi.jsontext import Json

# -P keeps a project's own modules, in the agent's working folder, out of the import path.
MODULE = ["-P", "-m", "chillbi"]
ARGUMENTS = [*MODULE, "--auto-open"]


def server_entry() -> Json:
    """With the interpreter's own path: Windows has no `python3`, and PATH may differ."""
    return {"command": os.path.abspath(sys.executable), "args": ARGUMENTS}


def require_installed() -> None:
    """From a bare checkout, set-up would register a server that cannot start."""
    probe = subprocess.run([sys.executable, *MODULE, "--version"], capture_output=True)
    if probe.returncode:
        raise Refusal(
            f"Chillbi is not installed for {sys.executable}, so an agent could not start it. "
            "Nothing changed. Install it (`pip install .` in a checkout), then try again."
        )


def is_our_entry(entry: object) -> bool:
    """One that the user wrote under our name is theirs, and is left alone."""
    arguments = entry.get("args") if isinstance(entry, dict) else None
    return isinstance(arguments, list) and arguments[: len(ARGUMENTS)] == ARGUMENTS


def judge(client: str, entry: object, hooks: int) -> Finding:
    fix = f"chillbi setup {client}"
    if entry is None and not hooks:
        return Finding(client, "ok", f"not set up; `{fix}` would do it")
    if not isinstance(entry, dict):
        return Finding(client, "failure", "it has Chillbi's hooks, but not its server", fix)
    if "command" in entry and not shutil.which(str(entry["command"])):
        return Finding(client, "failure", f"the server's command is gone: {entry['command']}", fix)
    if not hooks:
        return Finding(client, "warning", "no hooks, so the pet cannot see what it does", fix)
    return Finding(client, "ok", f"the server and {hooks} hooks")
