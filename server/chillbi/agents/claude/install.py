"""Claude Code: the server in its user scope, and hooks in its `settings.json`."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from chillbi.agents.claude import SHELL_TOOLS, config_folder, health
from chillbi.agents.setup import hooks
from chillbi.agents.setup.hook_commands import for_git_bash_or_powershell
from chillbi.agents.setup.hooks import SERVER
from chillbi.agents.setup.server import (
    MODULE,
    is_our_entry,
    is_present,
    judge,
    renewed,
    server_entry,
)
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.checkup import Finding
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.rules.sessions.permissions import HOOK_SECONDS
from chillbi.system.plugin import is_plugin

AFTERWARDS = "Start a new Claude Code session, and the pet appears."
# Interrupt is left out: before 2.1.335 it makes the plugin's hooks fail, or shows a dialog at each
# launch, and several versions may share the settings. The status file shows Esc in all versions.
EVENTS = (
    "SessionStart",
    "SessionEnd",
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
    "PostToolBatch",
    "PermissionRequest",
    "Notification",
    "Stop",
    "StopFailure",
    "SubagentStart",
    "SubagentStop",
    "PreCompact",
    "PostCompact",
)

_TOOL = ("tool_name", "tool_use_id", "tool_input.command", "tool_input.file_path")
_SHOWN = ("notebook_path", "description", "pattern", "query", "url", "skill", "questions")
# Only what the adapter reads.
_FIELDS = {
    "SessionStart": ("source",),
    "UserPromptSubmit": ("prompt",),
    "PreToolUse": (*_TOOL, *(f"tool_input.{name}" for name in _SHOWN)),
    "PostToolUse": (*_TOOL, "tool_input.notebook_path", "tool_input.run_in_background"),
    "PostToolUseFailure": (*_TOOL, "is_interrupt"),
    "PermissionRequest": ("tool_name", "tool_input", "permission_suggestions"),
    "Notification": ("notification_type", "message"),
    "Stop": ("background_tasks", "last_assistant_message"),
    "StopFailure": ("error", "last_assistant_message"),
}
# Only a shell's output reaches the server, which reads a test runner's summary from it.
_SHELL_OUTPUT = {
    "PostToolUse": tuple(
        f"tool_response.{key}" for key in ("stdout", "stderr", "backgroundTaskId")
    ),
    "PostToolUseFailure": ("error",),
}
# At launch and at exit there is no server, and an `mcp_tool` hook would fail visibly.
_MATCHERS = {"SessionStart": "clear|compact", "SessionEnd": "clear|resume"}


def claude_hooks(server: str) -> dict[str, list[Json]]:
    """Return each event's groups of hooks. They call the running server, so no process starts."""
    groups = {event: [_group(server, event, _MATCHERS.get(event))] for event in EVENTS}
    shells = "|".join(SHELL_TOOLS)
    for event, output in _SHELL_OUTPUT.items():
        others = _group(server, event, f"^(?!(?:{shells})$)")
        groups[event] = [others, _group(server, event, shells, output)]
    return groups


def _group(server: str, event: str, matcher: str | None, more: tuple[str, ...] = ()) -> Json:
    common = ("hook_event_name", "session_id", "cwd", "prompt_id", "agent_id")
    values = {f.rpartition(".")[2]: f"${{{f}}}" for f in common + _FIELDS.get(event, ()) + more}
    if event in ("PreCompact", "PostCompact"):
        values["reply"] = "blank"  # even `{}` would join the instructions for the summary
    hook = {
        "type": "mcp_tool",
        "server": server,
        "tool": "agent_event",
        "input": values,
        "timeout": HOOK_SECONDS if event == "PermissionRequest" else 2,
    }
    return {"matcher": matcher, "hooks": [hook]} if matcher else {"hooks": [hook]}


def found() -> bool:
    return is_present("claude", config_folder())


def plan(*, remove: bool, statusline: bool = False) -> list[Step]:
    settings, config = _files()
    if _has_plugin(settings) and not remove:
        # A plugin cannot set the status line.
        if statusline or _fails_in_git_bash(settings.data.get("statusLine")):
            return settings.edit_json("add Chillbi's status line", _with_statusline(True))
        raise Refusal("The Chillbi plugin is enabled, and does all this itself. Nothing changed.")
    if not remove and (old := health.too_old()):
        raise Refusal(f"{old.detail}. Nothing changed. Run `{old.fix}`, then try again.")
    with_hooks = hooks.with_hooks({} if remove else claude_hooks(SERVER))
    had_line = _is_our_statusline(settings.data.get("statusLine"))
    with_line = _with_statusline((statusline or had_line) and not remove)
    what = "hooks and status line" if statusline or had_line else "hooks"
    summary = f"{'remove' if remove else 'add'} Chillbi's {what}"
    hook_steps = settings.edit_json(summary, lambda data: with_line(with_hooks(data)))
    server_steps = _server_steps(config, remove)
    # In this order, a step that fails leaves no hook without its server.
    return hook_steps + server_steps if remove else server_steps + hook_steps


def check() -> Finding:
    settings, config = _files()
    installed = hooks.installed_hooks(settings.data)
    has_plugin = _has_plugin(settings) or is_plugin()
    if has_plugin or installed:
        if fault := _hooks_disabled(settings) or health.too_old():
            return fault
        if has_plugin and installed:
            detail = "both the plugin and `setup` give it a server"
            return Finding("claude", "warning", detail, "chillbi setup claude --remove")
    if has_plugin and (fault := health.plugin_fault()):
        return fault
    if _fails_in_git_bash(settings.data.get("statusLine")):
        detail = "Git Bash cannot run its status line, which then stays empty"
        return Finding("claude", "warning", detail, "chillbi setup claude")
    if has_plugin:
        return Finding("claude", "ok", "the plugin is enabled")
    interrupt = (settings.data.get("hooks") or {}).get("Interrupt", [])
    if hooks.installed_hooks({"hooks": {"Interrupt": interrupt}}):
        detail = "its Interrupt hook brings a dialog at each launch of Claude Code before 2.1.335"
        return Finding("claude", "warning", detail, "chillbi setup claude")
    inputs = [hook["input"] for hook in hooks.installed_hooks({"hooks": claude_hooks(SERVER)})]
    is_outdated = any("input" in hook and hook["input"] not in inputs for hook in installed)
    return judge("claude", _servers(config).get(SERVER), len(installed), is_outdated=is_outdated)


def _hooks_disabled(settings: SettingsFile) -> Finding | None:
    """Return a finding if hooks are disabled. The project's settings override the user's."""
    project = Path(os.environ.get("CLAUDE_PROJECT_DIR") or Path.cwd(), ".claude")
    for path in (project / "settings.local.json", project / "settings.json", settings.path):
        if (disabled := SettingsFile(path).data.get("disableAllHooks")) is True:
            detail = '"disableAllHooks" is true, so the pet cannot see what it does'
            return Finding("claude", "failure", detail, f"Remove that setting from {path}.")
        if disabled is False:
            break
    return None


def _with_statusline(wanted: bool) -> Callable[[Json], Json]:
    """Return an edit that adds or removes Chillbi's status line, and never replaces the user's."""

    def edit(settings: Json) -> Json:
        current = settings.get("statusLine")
        if current and not _is_our_statusline(current):
            if wanted:
                raise Refusal(
                    'it has a "statusLine" of your own, and Claude Code shows only one '
                    "(your command can pipe its input to `chillbi statusline`)"
                )
            return settings
        if not wanted:
            return {k: v for k, v in settings.items() if k != "statusLine" or not current}
        words = [server_entry()["command"], *MODULE, "statusline"]
        # On Windows, Claude Code uses Git Bash if it is installed, and otherwise PowerShell.
        line = for_git_bash_or_powershell(words) if sys.platform == "win32" else shlex.join(words)
        return {**settings, "statusLine": {**(current or {}), "type": "command", "command": line}}

    return edit


def _is_our_statusline(slot: object) -> bool:
    """Return whether the command is Chillbi's alone, and not a user's pipeline that ends in it."""
    line = str(slot.get("command")) if isinstance(slot, dict) else ""
    program = r"""(?:& )?(?:[^\s|;'"]|'[^']*'|"[^"]*")+"""
    return bool(re.fullmatch(program + "(?: -E)? -P -m chillbi statusline", line))


def _fails_in_git_bash(slot: Any) -> bool:
    """Return whether it is the status line that release 1.1 wrote on Windows."""
    return _is_our_statusline(slot) and bool(re.match(r"& |(?:\w:)?\\", slot["command"]))


def _files() -> tuple[SettingsFile, SettingsFile]:
    folder = config_folder()
    config = (folder if os.environ.get("CLAUDE_CONFIG_DIR") else Path.home()) / ".claude.json"
    return SettingsFile(folder / "settings.json"), SettingsFile(config)


def _has_plugin(settings: SettingsFile) -> bool:
    plugins = settings.data.get("enabledPlugins")
    return isinstance(plugins, dict) and plugins.get(health.PLUGIN) is True


def _servers(config: SettingsFile) -> Json:
    servers = config.data.get("mcpServers") or {}
    if not isinstance(servers, dict):
        raise config.refusal('its "mcpServers" is not an object')
    return servers


def _server_steps(config: SettingsFile, remove: bool) -> list[Step]:
    servers = _servers(config)
    current = servers.get(SERVER)
    if current is not None and not is_our_entry(current):
        return []
    # Flags and variables that the user added to our entry stay.
    wanted = renewed({"type": "stdio", **server_entry(), **(current or {})})
    if current == (None if remove else wanted):
        return []
    claude = shutil.which("claude")
    # npm's claude.cmd would pass the JSON through cmd.exe, which mangles it.
    if claude and not claude.lower().endswith((".cmd", ".bat")):
        steps = [_command(claude, "remove")] if current else []
        return steps if remove else [*steps, _command(claude, "add-json", json.dumps(wanted))]
    others = {name: entry for name, entry in servers.items() if name != SERVER}
    after = others if remove else {**servers, SERVER: wanted}
    summary = f"{'remove' if remove else 'add'} the server"
    return config.edit_json(summary, lambda data: {**data, "mcpServers": after})


def _command(claude: str, verb: str, *arguments: str) -> Step:
    """Plan a `claude mcp` command, which is safe while Claude Code rewrites `.claude.json`."""
    words = ["mcp", verb, "--scope", "user", SERVER]

    def run() -> None:
        try:
            command = [claude, *words, *arguments]
            subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True
            )
        except subprocess.SubprocessError as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
            raise Refusal(f"`claude {' '.join(words)}` failed: {said or error}") from None

    return Step(f"run `claude {' '.join(words)}`", run)
