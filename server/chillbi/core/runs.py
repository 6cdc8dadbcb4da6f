"""A command under `chillbi run`, as a session with one tool."""

import os
from collections.abc import Sequence
from contextlib import suppress

from chillbi.agents.adapter import Place, find_caller
from chillbi.agents.hook_format import checksum, folder_name, text
from chillbi.agents.runners import runs_tests, test_command
from chillbi.core.context import Context
from chillbi.core.events import apply_events
from chillbi.rules.sessions.session import Event
from chillbi.system import processes
from chillbi.system.home import find_home

AGENT, AGENT_NAME = "run", "Command"


def report_command(
    session: str, name: str | None, command: Sequence[str], status: int | None
) -> None:
    """It has started (with no status), or ended. Only its program's name is stored."""
    line, program, folder = " ".join(command), folder_name(command[0]), ""
    with suppress(OSError):  # the command may have deleted it
        folder = os.getcwd()
    event = Event(
        name="PreToolUse",
        session=session,
        project=folder_name(folder),
        tool_id="command",
        tool=program,
        test=checksum(test_command(line))[:5],
        work="testing" if runs_tests(line) else "running",
        folder=folder,
        title=text(name, 60) or program,
    )
    if status is None:
        events, pid = [event], os.getpid()
    else:  # the shell that it was typed in leads to its terminal from here on
        names = ("PostToolUseFailure", "StopFailure") if status else ("PostToolUse", "Stop")
        events, pid = [event._replace(name=name) for name in names], os.getppid()
    place = Place(pid, processes.start_time(pid), find_caller({}).window_id)
    with Context(find_home()).change(timeout=1) as change:
        stored = apply_events(change, events, AGENT, AGENT_NAME, place)
        stored["kept"] = True
