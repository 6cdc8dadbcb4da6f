"""Hermes: a plugin, which its `config.yaml` must enable, and the server in the same file."""

import shutil
from pathlib import Path
from typing import Any

from chillbi.agents.fields import part
from chillbi.agents.hermes import config_folder
from chillbi.agents.setup.hook_commands import hook_words
from chillbi.agents.setup.hooks import SERVER
from chillbi.agents.setup.own_files import HEADING, ends_with, plan_file
from chillbi.agents.setup.server import is_present, judge, server_in, with_server
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.system.files import read_bytes
from chillbi.system.spawn import DESKTOP_VARIABLES, passed_variables

AFTERWARDS = "Start Hermes again to use it."
_SERVERS = "mcp_servers"
_COMMAND = "COMMAND: list[str] = "
_MANIFEST = f"name: {SERVER}\ndescription: Tells the desktop pet what Hermes does.\n"


def found() -> bool:
    return is_present("hermes", config_folder())


def plan(*, remove: bool) -> list[Step]:
    before, after = _code()
    code = f"{before}{_COMMAND}{hook_words('hermes')!a}{after}"
    steps, cache = [], _plugin() / "__pycache__"
    for name, text in {"__init__.py": code, "plugin.yaml": _MANIFEST}.items():
        path = _plugin() / name
        steps += plan_file(path, f"# {HEADING}{text}", remove=remove, inside=config_folder())
    if remove and steps and cache.is_dir():
        steps.insert(0, Step(f"delete {cache}", lambda: shutil.rmtree(cache)))
    if remove and not _names_chillbi():
        return steps

    def edit(settings: Json) -> Json:
        # Hermes gives a server only a few variables, and the display is not among them.
        needed = (n for n in passed_variables() if n in DESKTOP_VARIABLES or "CHILLBI" in n)
        variables = {name: f"${{{name}}}" for name in (*needed, "CHILLBI_HOME")}
        settings = with_server(settings, _SERVERS, remove=remove, env=variables)
        return _with_plugin(settings, remove=remove)

    summary = f"{'remove' if remove else 'add'} the server and the plugin's name"
    return _config().edit_json(summary, edit) + steps


def check() -> Finding:
    code = read_bytes(_plugin() / "__init__.py")
    if not code and not _names_chillbi():
        return judge("hermes", None, 0)
    config = _config()
    with config.naming_refusals():
        count = int(bool(code) and SERVER in _plugins(config.data, "enabled"))
        is_off = SERVER in _plugins(config.data, "disabled")
    switch = f'"{SERVER}" from plugins.disabled in {config.path}' if is_off else ""
    server = server_in(config.data, _SERVERS)
    is_outdated = not ends_with(code, _code()[-1])
    return judge("hermes", server, count or is_off, switch, kind="plugin", is_outdated=is_outdated)


def _with_plugin(settings: Json, *, remove: bool) -> Json:
    names = _plugins(settings, "enabled")
    if (SERVER in names) != remove:
        return settings
    names = [name for name in names if name != SERVER] if remove else [*names, SERVER]
    plugins = part(settings, "plugins") | {"enabled": names}
    if plugins == {"enabled": []}:
        return {key: value for key, value in settings.items() if key != "plugins"}
    return settings | {"plugins": plugins}


def _plugins(settings: Json, key: str) -> list[Any]:
    plugins = settings.get("plugins") or {}
    if not isinstance(plugins, dict) or not isinstance(names := plugins.get(key) or [], list):
        raise Refusal(f'its "plugins.{key}" is not a list')
    return names


def _names_chillbi() -> bool:
    """Look without parsing, so that only a user who connects Hermes needs the YAML library."""
    return SERVER.encode() in (read_bytes(config_folder() / "config.yaml") or b"")


def _code() -> list[str]:
    """Return the plugin's text before and after the line that gets the hook's command."""
    return Path(__file__).with_name("plugin.py").read_text("utf-8").split(f"{_COMMAND}[]")


def _plugin() -> Path:
    return config_folder() / "plugins" / SERVER


def _config() -> SettingsFile:
    return SettingsFile(config_folder() / "config.yaml")
