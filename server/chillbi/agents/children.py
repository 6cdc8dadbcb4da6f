"""Detecting from an agent's child processes that the user allowed a shell command."""

from collections.abc import Container

from chillbi.rules.sessions.session import Session, ToolCall
from chillbi.system import processes

_HELPERS = ("chillbi hook", "chillbi statusline", "caffeinate", "systemd-inhibit")


def seen_to_run(session: Session, shell_tools: Container[str]) -> ToolCall | None:
    """Return the pending request for a shell command, if its process has already started."""
    request = next((each for each in session["requests"] if each["tool"] in shell_tools), None)
    if request is None or session["process"] is None:
        return None
    asking = [each["input_hash"] for each in session["requests"]]
    # A shell command that began after the request and needed no permission also has a child.
    unasked = sum(
        call["tool"] in shell_tools
        and call["input_hash"] not in asking
        and call["process_time"] > request["process_time"] - 1
        for call in session["tools"].values()
    )
    commands = sum(
        _is_command(child.started - request["process_time"], child.started, line)
        for child, line in processes.children(session["process"].pid)
    )
    return request if commands > unasked else None


def _is_command(delay: float, started: float, line: str) -> bool:
    if delay < 0 or any(helper in line for helper in _HELPERS):
        return False
    if " eval " in line:  # how Claude Code's shell runs a command
        return True
    # Ignore other hooks, which start with the prompt, and status line commands, which end soon.
    return delay > 0.5 and processes.process_time() - started > 2
