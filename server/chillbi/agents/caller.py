"""The command line of the agent that started this process, which tells how it is run."""

from collections.abc import Container
from contextvars import ContextVar

from chillbi.rules.sessions.events import STARTS, Event
from chillbi.system import processes

# True while an event from another machine is read. Local processes and files do not apply to it.
IS_REMOTE = ContextVar("is_remote", default=False)


def with_background(event: Event, flags: Container[str]) -> Event:
    """Mark a starting event as `background` if the agent has one of these headless flags."""
    return event._replace(background=was_given(flags)) if event.kind in STARTS else event


def was_given(flags: Container[str]) -> bool:
    return any(word.partition("=")[0] in flags for word in command_line())


def command_line() -> list[str]:
    return [] if IS_REMOTE.get() else processes.command_line(processes.find_agent().pid)
