"""pi: an extension, and the server in its `mcp.json`.

An extension could add the server too, but pi reports an error for that if MCP is turned off.
"""

from pathlib import Path

from chillbi.agents.pi import config_folder
from chillbi.agents.setup.own_files import is_plugin_outdated, plan_plugin, plugin_server
from chillbi.agents.setup.server import is_present, judge, plan_server, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding

AFTERWARDS = "Start pi again to use it."


def found() -> bool:
    return is_present("pi", config_folder())


def plan(*, remove: bool) -> list[Step]:
    # By default the model is offered no tool of an MCP server.
    server = plan_server(_file("mcp.json"), remove=remove, exposure="direct")
    return server + plan_plugin("pi", _extension(), remove=remove)


def check() -> Finding:
    settings = _file("settings.json")
    rules = settings.data.get("extensions")
    # `pi config` turns an extension off with such a rule.
    rule = "-extensions/chillbi.js"
    switch = f'"{rule}" in {settings.path}' if isinstance(rules, list) and rule in rules else ""
    count = int(plugin_server(_extension()) is not None)
    server, is_outdated = server_in(_file("mcp.json").data), is_plugin_outdated("pi", _extension())
    return judge("pi", server, count, switch, kind="extension", is_outdated=is_outdated)


def _extension() -> Path:
    return config_folder() / "extensions" / "chillbi.js"


def _file(name: str) -> SettingsFile:
    return SettingsFile(config_folder() / name)
