"""Cursor: the hooks in its `hooks.json`, and the server in its `mcp.json`."""

import shlex
import sys

from chillbi.agents.cursor import EVENTS, GO_ON, PROMPT, config_folder, hooks_file
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_sh, hook_words
from chillbi.agents.setup.server import is_present, judge, plan_server, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.jsontext import Json
from chillbi.system.shell import command_line

AFTERWARDS = "Restart Cursor to use it. This has not been tested with Cursor itself."


def found() -> bool:
    return is_present("cursor", config_folder())


def plan(*, remove: bool) -> list[Step]:
    edit = hooks.with_hooks({} if remove else {event: _hook(event) for event in EVENTS})
    summary = f"{'remove' if remove else 'add'} Chillbi's hooks"
    version = {} if remove else {"version": 1}
    steps = SettingsFile(hooks_file()).edit_json(summary, lambda data: edit(version | data))
    return plan_server(_servers(), remove=remove) + steps


def check() -> Finding:
    count = len(hooks.installed_hooks(SettingsFile(hooks_file()).data))
    return judge("cursor", server_in(_servers().data), count)


def _hook(event: str) -> Json:
    """Return the hook as one simple command, since Cursor does not document how it pipes input."""
    words = hook_words("cursor")
    if sys.platform == "win32":  # only exit 2 blocks, and neither Python nor a shell gives it here
        command = command_line(words[0], words[1:])
    else:
        reply = GO_ON if event == PROMPT else "{}"
        command = shlex.join(["sh", "-c", for_sh(words, shlex.join(["echo", reply]))])
    return {"command": command, "timeout": hooks.SECONDS}


def _servers() -> SettingsFile:
    return SettingsFile(config_folder() / "mcp.json")
