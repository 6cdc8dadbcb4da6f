"""Kimi Code: the hooks in its `config.toml`, and the server in its `mcp.json`."""

import sys

from chillbi.agents.kimi import EVENTS, config_folder
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_cmd, for_sh, hook_words
from chillbi.agents.setup.server import is_present, judge, plan_server, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.jsontext import Json

AFTERWARDS = "Start a new Kimi Code session to use it."


def found() -> bool:
    return is_present("kimi", config_folder())


def plan(*, remove: bool) -> list[Step]:
    config = _file("config.toml")
    command = (for_cmd if sys.platform == "win32" else for_sh)(hook_words("kimi"))
    # Any other key would make it refuse the whole file.
    entries = [{"event": name, "command": command, "timeout": hooks.SECONDS} for name in EVENTS]
    wanted = [] if remove else entries
    steps = plan_server(_file("mcp.json"), remove=remove)
    if [hook for hook in _hooks(config) if hooks.is_ours(hook)] == wanted:
        return steps
    from chillbi.agents.setup import toml_text

    def edit(text: str) -> str:
        text = toml_text.without_entries(text, "hooks", hooks.is_ours)
        return toml_text.with_entries(text, "hooks", wanted) if wanted else text

    theirs = [hook for hook in _hooks(config) if not hooks.is_ours(hook)]
    summary = f"{'remove' if remove else 'add'} Chillbi's hooks"
    return steps + config.edit_toml(summary, edit, hooks=theirs + wanted)


def check() -> Finding:
    count = sum(map(hooks.is_ours, _hooks(_file("config.toml"))))
    return judge("kimi", server_in(_file("mcp.json").data), count)


def _hooks(config: SettingsFile) -> list[Json]:
    entries = config.data.get("hooks", [])
    if not isinstance(entries, list):
        raise config.refusal('its "hooks" is not a list of tables')
    return entries


def _file(name: str) -> SettingsFile:
    return SettingsFile(config_folder() / name)
