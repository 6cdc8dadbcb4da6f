"""Reading the rules and modes that Claude Code suggests for *Always allow*."""

import re

from chillbi.agents.claude import SHELL_TOOLS
from chillbi.agents.fields import string
from chillbi.agents.requests import command_grant
from chillbi.rules.sessions.permissions import Grant, GrantKind, GrantScope

_DESTINATIONS: dict[str, tuple[GrantScope, str]] = {
    "session": ("session", ""),
    "localSettings": ("own_project", ".claude/settings.local.json"),
    "projectSettings": ("shared_project", ".claude/settings.json"),
    "userSettings": ("everywhere", "settings.json"),
}
_WHOLE_FOLDER = re.compile(r"(?:/(?=/)|(?=~/))([^*?\[\]\\]+)/\*\*")  # //srv/data/** or ~/data/**
_DOMAIN = re.compile(r"domain:([\w.-]+)")
_MCP_TOOL = re.compile(r"mcp__[\w-]+__[\w-]+")  # with no tool's name, a rule covers a whole server


def read_grants(suggestions: object) -> tuple[Grant, ...]:
    """Return all that these suggestions would set, or nothing if any part cannot be described."""
    if not isinstance(suggestions, list):
        return ()
    grants = [grant for suggestion in suggestions for grant in _grants(suggestion) or [None]]
    return tuple(filter(None, grants)) if all(grants) else ()


def _grants(suggestion: object) -> list[Grant | None]:
    if not isinstance(suggestion, dict):
        return []
    if (destination := _DESTINATIONS.get(string(suggestion.get("destination")))) is None:
        return []
    scope, file = destination
    match {key: value for key, value in suggestion.items() if key != "destination"}:
        case {"type": "setMode", "mode": "acceptEdits", **unknown} if not unknown:
            return [Grant("accept_edits", scope, "", "acceptEdits", file)]
        case {"type": "addDirectories", "directories": [*folders], **unknown} if not unknown:
            return [
                Grant("add_folder", scope, folder, "", file) if string(folder) else None
                for folder in folders
            ]
        case {"type": "addRules", "behavior": "allow", "rules": [*rules], **unknown} if not unknown:
            return [_rule_grant(rule, scope, file) for rule in rules]
    return []


def _rule_grant(rule: object, scope: GrantScope, file: str) -> Grant | None:
    match rule:
        case {"toolName": str(tool), "ruleContent": str(content), **unknown} if not unknown:
            meaning = _meaning(tool, content)
            return meaning and Grant(meaning[0], scope, meaning[1], f"{tool}({content})", file)
        case {"toolName": str(tool), **unknown} if not unknown:
            if tool == "WebSearch" or _MCP_TOOL.fullmatch(tool):
                return Grant("use_tool", scope, tool, tool, file)
    return None


def _meaning(tool: str, content: str) -> tuple[GrantKind, str] | None:
    if tool in SHELL_TOOLS:
        return command_grant(re.sub(r":\*\Z", " *", content))  # the older way to write a prefix
    if tool in ("Read", "Edit") and (folder := _WHOLE_FOLDER.fullmatch(content)):
        return "read_folder" if tool == "Read" else "edit_folder", folder[1]
    if tool == "WebFetch" and (domain := _DOMAIN.fullmatch(content)):
        return "fetch_domain", domain[1]
    return None
