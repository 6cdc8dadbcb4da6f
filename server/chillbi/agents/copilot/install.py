"""GitHub Copilot CLI: a hooks file of Chillbi's own, and the server in its `mcp-config.json`."""

from chillbi.agents.copilot import EVENTS, config_folder, hooks_file
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_powershell, for_sh, hook_words
from chillbi.agents.setup.own_files import as_json, plan_file
from chillbi.agents.setup.server import is_present, judge, plan_server, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.jsontext import Json

AFTERWARDS = "Start a new Copilot session to use it."


def found() -> bool:
    return is_present("copilot", config_folder())


def plan(*, remove: bool) -> list[Step]:
    content = as_json({"version": 1, "hooks": {event: [_hook(event)] for event in EVENTS}})
    server = plan_server(_file("mcp-config.json"), remove=remove, type="local", tools=["*"])
    inside = config_folder()
    return server + plan_file(hooks_file(), content, remove=remove, inside=inside)


def check() -> Finding:
    count = len(hooks.installed_hooks(SettingsFile(hooks_file()).data))
    switch = hooks.all_disabled(_file("settings.json"), _file("config.json"))
    return judge("copilot", server_in(_file("mcp-config.json").data), count, switch)


def _hook(event: str) -> Json:
    words = hook_words("copilot", event)  # some payloads do not name their event
    commands = {"bash": for_sh(words), "powershell": for_powershell(words)}
    return {"type": "command", **commands, "timeoutSec": hooks.SECONDS}


def _file(name: str) -> SettingsFile:
    return SettingsFile(config_folder() / name)
