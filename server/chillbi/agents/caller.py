"""The command line of the agent that started this process, which tells how it is run."""

import sys
from collections.abc import Container
from contextvars import ContextVar

from chillbi.rules.sessions.events import STARTS, Event
from chillbi.system import processes

# Set while another machine's event is read: this one's processes and files say nothing of it.
IS_REMOTE = ContextVar("is_remote", default=False)


def with_background(event: Event, flags: Container[str]) -> Event:
    """Mark the start of a run whose agent was given one of the flags of its headless mode."""
    return event._replace(background=was_given(flags)) if event.kind in STARTS else event


def was_given(flags: Container[str]) -> bool:
    return any(word.partition("=")[0] in flags for word in command_line())


def command_line() -> list[str]:
    """Empty if it cannot be read."""
    if IS_REMOTE.get():
        return []
    pid = processes.find_agent().pid
    if sys.platform == "linux":
        try:
            with open(f"/proc/{pid}/cmdline", "rb") as file:
                return file.read().decode(errors="replace").rstrip("\0").split("\0")
        except OSError:
            return []
    try:
        import psutil
    except ImportError:
        return []
    try:
        return psutil.Process(pid).cmdline()
    except (psutil.Error, OSError):
        return []
