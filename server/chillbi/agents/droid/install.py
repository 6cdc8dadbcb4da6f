"""Droid: the hooks in its `settings.json`, and the server in its `mcp.json`.

An event in the user's `hooks.json` hides the same event in `settings.json`. So Chillbi's hook goes
into `hooks.json` for exactly those events, and neither file hides a hook that ran before.
"""

from chillbi.agents.droid import config_folder
from chillbi.agents.fields import part
from chillbi.agents.setup import hooks
from chillbi.agents.setup.server import judge, server_in
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.agents.setup.standard import StandardInstaller, plain_group
from chillbi.checkup import Finding
from chillbi.jsontext import Json

AFTERWARDS = "Start a new Droid session to use it."
# PreCompact and SubagentStop are left out: nothing reports the other end of either.
EVENTS = (
    "SessionStart",
    "SessionEnd",
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "Notification",
    "Stop",
)
_STANDARD = StandardInstaller("droid", config_folder, EVENTS, servers_file="mcp.json")
found = _STANDARD.found


def plan(*, remove: bool) -> list[Step]:
    file = _hooks_file()
    hidden = [event for event in EVENTS if event in file.data]
    change = hooks.with_hooks(
        {} if remove else {each: plain_group("droid", each) for each in hidden}
    )

    def edit(data: Json) -> Json:
        events = part(change({"hooks": {event: data[event] for event in hidden}}), "hooks")
        return {key: value for key, value in data.items() if key not in hidden} | events

    standard = _STANDARD._replace(events=[event for event in EVENTS if event not in hidden])
    summary = f"{'remove' if remove else 'add'} Chillbi's hooks"
    return standard.plan(remove=remove) + file.edit_json(summary, edit)


def check() -> Finding:
    file, settings = _hooks_file(), _STANDARD.file("settings.json")
    merged = part(settings.data, "hooks") | file.data
    count = len(hooks.installed_hooks({"hooks": {each: merged.get(each, []) for each in EVENTS}}))
    holder = file if "hooksDisabled" in file.data else settings
    switch = f'"hooksDisabled": true in {holder.path}' if merged.get("hooksDisabled") else ""
    finding = judge("droid", server_in(_STANDARD.file("mcp.json").data), count, switch)
    if finding.level == "ok" and 0 < count < len(EVENTS):
        detail = "some of its hooks are gone or hidden, so the pet sees less than it could"
        return Finding("droid", "warning", detail, "chillbi setup droid")
    return finding


def _hooks_file() -> SettingsFile:
    """Return `hooks.json`, which Droid also reads from the folder that it once kept it in."""
    is_new = (config_folder() / "hooks.json").exists()
    return _STANDARD.file("hooks.json" if is_new else "hooks/hooks.json")
