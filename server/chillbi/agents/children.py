"""Detecting from an agent's child processes that the user allowed a shell command."""

import os
from collections.abc import Callable, Container
from functools import partial

from chillbi.rules.sessions.session import Session, ToolCall
from chillbi.system import processes

_HELPERS = ("chillbi hook", "chillbi statusline", "--auto-open", "caffeinate", "systemd-inhibit")


def seen_to_run(
    session: Session,
    shell_tools: Container[str],
    count_commands: Callable[[float], int] | None = None,
) -> ToolCall | None:
    """Return the pending request for a shell command, if its process has already started.

    `count_commands` counts those that began after a time, for a client that marks its commands.
    """
    request = next((each for each in session["requests"] if each["tool"] in shell_tools), None)
    if request is None:
        return None
    asking = [each["input_hash"] for each in session["requests"]]
    # A shell command that began after the request and needed no permission also has a child.
    unasked = sum(
        call["tool"] in shell_tools
        and call["input_hash"] not in asking
        and call["process_time"] > request["process_time"] - 1
        for call in session["tools"].values()
    )
    count = count_commands or partial(_count_children, session)
    return request if count(request["process_time"]) > unasked else None


def _count_children(session: Session, since: float) -> int:
    found = processes.children(session["process"].pid) if session["process"] else []
    return sum(_is_command(child, line, since) for child, line in found)


def _is_command(child: processes.Process, line: str, since: float) -> bool:
    delay = child.started - since
    if delay < 0 or child.pid == os.getpid() or any(helper in line for helper in _HELPERS):
        return False
    if " eval " in line:  # how Claude Code's shell runs a command
        return True
    # Ignore other hooks, which start with the prompt, and status line commands, which end soon.
    return delay > 0.5 and processes.process_time() - child.started > 2
