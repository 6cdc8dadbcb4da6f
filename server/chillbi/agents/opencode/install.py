"""OpenCode: one plugin file, which also gives it the server."""

from pathlib import Path

from chillbi.agents.opencode import config_folder
from chillbi.agents.setup.own_files import is_plugin_outdated, plan_plugin, plugin_server
from chillbi.agents.setup.server import is_present, judge
from chillbi.agents.setup.settings import Step
from chillbi.checkup import Finding

AFTERWARDS = "Start OpenCode again to use it."


def found() -> bool:
    return is_present("opencode", config_folder())


def plan(*, remove: bool) -> list[Step]:
    return plan_plugin("opencode", _plugin(), remove=remove)


def check() -> Finding:
    server = plugin_server(_plugin())
    is_outdated = is_plugin_outdated("opencode", _plugin())
    return judge(
        "opencode", server, int(server is not None), kind="plugin", is_outdated=is_outdated
    )


def _plugin() -> Path:
    return config_folder() / "plugins" / "chillbi.js"
