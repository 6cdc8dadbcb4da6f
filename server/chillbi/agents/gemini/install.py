"""Gemini CLI: an extension, whose hooks also run in a folder that the user does not trust."""

from pathlib import Path

from chillbi.agents.fields import part
from chillbi.agents.gemini import EVENTS, config_folder
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_sh_or_powershell, hook_words
from chillbi.agents.setup.hooks import SERVER
from chillbi.agents.setup.own_files import as_json, plan_file
from chillbi.agents.setup.server import is_present, judge, server_entry, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.jsontext import Json
from chillbi.system import files

AFTERWARDS = "Start a new Gemini session to use it."


def found() -> bool:
    return is_present("gemini", config_folder())


def plan(*, remove: bool) -> list[Step]:
    manifest, events = _files()
    command = for_sh_or_powershell(hook_words("gemini"))
    group = hooks.command_group(command, hooks.SECONDS * 1000, name=SERVER)
    contents: dict[Path, Json] = {
        events: {"hooks": {event: [group] for event in EVENTS}},
        manifest: {"name": SERVER, "version": "1.0.0", "mcpServers": {SERVER: server_entry()}},
    }
    return [
        step
        for path, content in contents.items()
        for step in plan_file(path, as_json(content), remove=remove, inside=config_folder())
    ]


def check() -> Finding:
    manifest, events = (SettingsFile(path).data for path in _files())
    return judge("gemini", server_in(manifest), len(hooks.installed_hooks(events)), _switched_off())


def _files() -> tuple[Path, Path]:
    folder = config_folder() / "extensions" / SERVER
    return folder / "gemini-extension.json", folder / "hooks" / "hooks.json"


def _switched_off() -> str:
    settings = SettingsFile(config_folder() / "settings.json")
    switches = part(settings.data, "hooksConfig")
    if switches.get("enabled") is False:
        return f'"enabled": false under "hooksConfig" in {settings.path}'
    if isinstance(disabled := switches.get("disabled"), list) and SERVER in disabled:
        return f'"{SERVER}" among the disabled hooks in {settings.path}'
    # `gemini extensions disable` writes a rule for the user's whole folder.
    path = config_folder() / "extensions" / "extension-enablement.json"
    rules = part(files.read_object(path), SERVER).get("overrides")
    everywhere = f"!/{config_folder().parent.as_posix().strip('/')}/*"
    is_disabled = isinstance(rules, list) and everywhere in rules
    return f'the rule for "{SERVER}" in {path}' if is_disabled else ""
