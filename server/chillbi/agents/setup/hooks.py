"""Adding Chillbi's hooks to an agent's settings and removing them, without touching the user's."""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy

from chillbi.agents.setup.settings import SettingsFile
from chillbi.errors import Refusal
from chillbi.jsontext import Json

SERVER = "chillbi"
SECONDS = 10  # a command hook's timeout: a busy machine may be slow to start Python
_COMMAND = re.compile(r" -P -m chillbi hook(?:\s|$)")


def command_group(command: str, timeout: int, **more: object) -> Json:
    return {"hooks": [{"type": "command", "command": command, "timeout": timeout, **more}]}


def all_disabled(*files: SettingsFile) -> str:
    """Describe the setting that turns every hook off, or return "" if none of the files has it."""
    found = [file.path for file in files if file.data.get("disableAllHooks") is True]
    return f'"disableAllHooks": true in {found[0]}' if found else ""


def is_ours(hook: object) -> bool:
    if not isinstance(hook, dict):
        return False
    if hook.get("type") == "mcp_tool":
        return (hook.get("server"), hook.get("tool")) == (SERVER, "agent_event")
    return bool(_COMMAND.search(str(hook.get("command") or hook.get("bash"))))


def installed_hooks(settings: Json) -> list[Json]:
    events = _events(settings).values()
    return [
        hook for groups in events for group in groups for hook in _hooks(group) if is_ours(hook)
    ]


def with_hooks(ours: Mapping[str, Json | list[Json]]) -> Callable[[Json], Json]:
    """Return an edit that replaces Chillbi's hooks with these, and keeps the user's own.

    An event has one group of hooks, or a list of them.
    """
    wanted = {event: new if isinstance(new, list) else [new] for event, new in ours.items()}

    def edit(settings: Json) -> Json:
        settings = deepcopy(settings)
        events = _events(settings)
        had_events = bool(events)
        for event, groups in list(events.items()):
            kept = [_without_ours(group) for group in groups]
            if event in ours and None in kept:
                # In the place of the old one, since Codex trusts the user's hooks by position.
                kept[kept.index(None)] = wanted[event][0]
            events[event] = [group for group in kept if group is not None]
            if groups and not events[event]:
                del events[event]
        for event, groups in wanted.items():
            present = events.setdefault(event, [])
            present += [group for group in groups if group not in present]
        if events:
            settings["hooks"] = events
        elif had_events:
            del settings["hooks"]
        return settings

    return edit


def _events(settings: Json) -> Json:
    events = settings.get("hooks") or {}
    if not isinstance(events, dict) or not all(isinstance(g, list) for g in events.values()):
        raise Refusal('its "hooks" is not an object of lists')
    return events


def _hooks(group: object) -> list[Json]:
    """Return a group's hooks. Some agents have no groups, and list each hook by itself."""
    hooks = group.get("hooks", [group]) if isinstance(group, dict) else None
    return hooks if isinstance(hooks, list) else []


def _without_ours(group: Json) -> Json | None:
    theirs = [hook for hook in _hooks(group) if not is_ours(hook)]
    if len(theirs) == len(_hooks(group)):
        return group
    return {**group, "hooks": theirs} if theirs else None
