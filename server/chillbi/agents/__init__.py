"""The coding agents that Chillbi knows: one package each, with an `ADAPTER`.

No code outside this package depends on an agent's events, tools, files or variables, except
that `packs` also finds the pets in Codex's folder.
"""

import os
from importlib import import_module
from pathlib import Path

from chillbi.agents import caller
from chillbi.agents.adapter import Adapter, find_caller
from chillbi.agents.fields import text
from chillbi.jsontext import Json
from chillbi.system.files import read_bytes

IDS = (
    "claude",
    "cline",
    "codex",
    "copilot",
    "cursor",
    "droid",
    "gemini",
    "hermes",
    "kimi",
    "opencode",
    "pi",
    "qwen",
)
DEFAULT = "claude"  # whose format an event is in, if its hook names no agent
OTHER = "other"  # the id of a program that has no adapter of its own


def find_adapter(agent_id: str) -> Adapter:
    """Return the adapter of one of `IDS`. It is imported here, so a hook loads only its own."""
    adapter: Adapter = import_module(f"{__name__}.{agent_id}").ADAPTER
    return adapter


def named_adapter(agent_id: str | None, name: str) -> Adapter:
    """Return an adapter under another name. With no id, for a program in Claude's format."""
    if agent_id is not None:
        return find_adapter(agent_id)._replace(name=text(name, 20))
    from chillbi.agents import claude

    can = claude.ADAPTER.can._replace(extra_answers=())
    return claude.ADAPTER._replace(
        id=OTHER, name=text(name, 20), can=can, read=claude.read_format, locate=find_caller
    )


def identify(payload: Json) -> str | None:
    """Return the id of the agent that sent this payload, for a hook that names no agent.

    Return None if the event must be ignored.
    """
    # The plugin answers its slash commands by a hook, so no turn begins and no Stop follows.
    if str(payload.get("prompt")).startswith("/chillbi:"):
        return None
    # Cursor and Copilot also run Claude Code's hooks. If they have Chillbi hooks of their own, each
    # event would be reported twice.
    if "cursor_version" in payload:
        from chillbi.agents import cursor

        return None if _has_our_hooks(cursor.hooks_file()) else "cursor"
    if "COPILOT_PROJECT_DIR" in os.environ:  # set for its hooks, and not for its commands
        from chillbi.agents import copilot

        return None if _has_our_hooks(copilot.hooks_file()) else "copilot"
    # The `setup` of 1.0 installed hooks in Codex that do not name it.
    is_codex = "turn_id" in payload or "rollout-" in str(payload.get("transcript_path"))
    return "codex" if is_codex else DEFAULT


def is_headless() -> bool:
    """Return whether a script runs the agent that started this server, with nobody watching."""
    from chillbi.agents import claude

    # The server is not told which agent started it. Only in Codex does `-p` mean something else.
    program = os.path.basename("".join(caller.command_line()[:1]))
    if program.startswith("droid"):
        from chillbi.agents import droid

        return droid.is_headless()
    flags = ("exec", "e") if program.startswith("codex") else ("-p", "--prompt", "--print", "run")
    return claude.is_headless() or caller.was_given(flags)


def _has_our_hooks(path: Path) -> bool:
    return b" -m chillbi hook --agent " in (read_bytes(path) or b"")
