"""Seeing from an agent's child processes that a shell command was allowed, when no hook says so."""

from collections.abc import Container

from chillbi.rules.sessions.session import Session, ToolCall
from chillbi.system import processes

_HELPERS = ("chillbi hook", "chillbi statusline", "caffeinate", "systemd-inhibit")


def seen_to_run(session: Session, shell_tools: Container[str]) -> ToolCall | None:
    """The request for a shell command whose process has started since."""
    ask = next((ask for ask in session["requests"] if ask["tool"] in shell_tools), None)
    if ask is None or session["process"] is None:
        return None
    asking = [each["input_hash"] for each in session["requests"]]
    # Shell commands that began since, and needed no permission, have a child each too.
    unasked = sum(
        use["tool"] in shell_tools
        and use["input_hash"] not in asking
        and use["process_time"] > ask["process_time"] - 1
        for use in session["tools"].values()
    )
    commands = sum(
        _is_command(child.started - ask["process_time"], child.started, line)
        for child, line in processes.children(session["process"].pid)
    )
    return ask if commands > unasked else None


def _is_command(delay: float, started: float, line: str) -> bool:
    if delay < 0 or any(helper in line for helper in _HELPERS):
        return False
    if " eval " in line:  # how Claude Code's shell runs a command
        return True
    # Other hooks start with the prompt, and a status line's command is soon over.
    return delay > 0.5 and processes.process_time() - started > 2
