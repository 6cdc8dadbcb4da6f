"""Codex: the server in its `config.toml`, and the hooks in its `hooks.json`.

`codex mcp add` cannot set `env_vars`, without which the server has no display.
"""

import sys

from chillbi.agents.codex import config_folder
from chillbi.agents.fields import part
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_powershell_or_cmd, for_sh, hook_words
from chillbi.agents.setup.hooks import SERVER
from chillbi.agents.setup.server import is_our_entry, is_present, judge, server_in, with_server
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.jsontext import Json
from chillbi.rules.sessions.permissions import HOLD_SECONDS
from chillbi.system.spawn import passed_variables

AFTERWARDS = "Start Codex and trust the new hooks when it asks: until then they do not run."
EVENTS = (
    "SessionStart",
    "SessionEnd",
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "PermissionRequest",
    "Stop",
    "Interrupt",
    "SubagentStart",
    "SubagentStop",
    "PreCompact",
    "PostCompact",
)

_SERVERS = "mcp_servers"
# Codex allows SessionEnd and Interrupt 3 s at most.
_SECONDS = {"SessionEnd": 3, "Interrupt": 3, "PermissionRequest": HOLD_SECONDS + hooks.SECONDS}


def found() -> bool:
    return is_present("codex", config_folder())


def plan(*, remove: bool) -> list[Step]:
    config, events = _files()
    wanted = {} if remove else {event: _group(event) for event in EVENTS}
    verb = "remove" if remove else "add"
    hook_steps = events.edit_json(f"{verb} Chillbi's hooks", hooks.with_hooks(wanted))
    return _server_steps(config, remove) + hook_steps


def check() -> Finding:
    config, events = _files()
    features = part(config.data, "features")
    off = [name for name in ("hooks", "codex_hooks") if features.get(name) is False]
    switch = f"`{off[0]} = false` under [features] in {config.path}" if off else ""
    count = len(hooks.installed_hooks(events.data))
    return judge("codex", server_in(config.data, _SERVERS), count, switch)


def _files() -> tuple[SettingsFile, SettingsFile]:
    folder = config_folder()
    return SettingsFile(folder / "config.toml"), SettingsFile(folder / "hooks.json")


def _group(event: str) -> Json:
    # On Windows it uses PowerShell if it finds one. It goes on after any failure but exit 2.
    command = (for_powershell_or_cmd if sys.platform == "win32" else for_sh)(hook_words("codex"))
    return hooks.command_group(command, _SECONDS.get(event, hooks.SECONDS))


def _server_steps(config: SettingsFile, remove: bool) -> list[Step]:
    variables = ["CHILLBI_HOME", *passed_variables()]
    with config.naming_refusals():
        wanted = with_server(config.data, _SERVERS, remove=remove, env_vars=variables)
    current, entry = server_in(config.data, _SERVERS), server_in(wanted, _SERVERS)
    if not remove and is_our_entry(current) and isinstance(entry.get("env_vars"), list):
        # An earlier `setup` may have listed fewer variables.
        missing = [name for name in variables if name not in entry["env_vars"]]
        entry["env_vars"] = entry["env_vars"] + missing
    if current == entry:
        return []
    from chillbi.agents.setup import toml_text

    def edit(text: str) -> str:
        if entry is None:
            return toml_text.without_table(text, _SERVERS, SERVER)
        if current is None:
            return toml_text.with_table(text, _SERVERS, SERVER, entry)
        for key, value in entry.items():
            if value != current.get(key):
                text = toml_text.with_value(text, (_SERVERS, SERVER, key), value)
        return text

    summary = f"{'remove' if remove else 'add'} the server"
    return config.edit_toml(summary, edit, mcp_servers=wanted.get(_SERVERS))
