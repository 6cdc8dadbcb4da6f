"""A command under `chillbi run`, as a session with one tool."""

import os
import shlex
from collections.abc import Sequence
from contextlib import suppress

from chillbi.agents.adapter import find_caller
from chillbi.agents.fields import folder_name, text
from chillbi.agents.runners import find_tests, identity_of, scopes_of
from chillbi.core.context import Context
from chillbi.core.reporting import make_report
from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.events import Event, EventKind, Place
from chillbi.system import lifelines, processes
from chillbi.system.home import find_home

AGENT, AGENT_NAME = "run", "Command"
_SUCCESS = EventKind.TOOL_END, EventKind.TURN_END
_FAILURE = EventKind.TOOL_FAILURE, EventKind.TURN_FAILURE


def report_command(
    session: str, name: str | None, command: Sequence[str], status: int | None
) -> None:
    """Record that a command has started (`status` is None) or ended. No argument is stored."""
    tests, program, folder = find_tests(shlex.join(command)), folder_name(command[0]), ""
    with suppress(OSError):  # the command may have deleted it
        folder = os.getcwd()
    event = Event(
        kind=EventKind.TOOL_START,
        session_id=session,
        tool_id="command",
        tool=program,
        test_hash=identity_of(tests) if tests else "",
        has_test_status=bool(tests and tests.has_own_status),
        test_scopes=scopes_of(tests) if tests else (),
        work=Work.TESTING if tests else Work.RUNNING,
        folder=folder,
        title=text(name, 60) or program,
    )
    ctx = Context(find_home())
    if status is None:
        lifelines.hold(ctx.home, processes.identify(os.getpid()))
        events, pid = [event], os.getpid()
    else:  # from now on, its terminal is found through the shell that started it
        kinds = _FAILURE if status else _SUCCESS
        events, pid = [event._replace(kind=kind, has_exited=True) for kind in kinds], os.getppid()
    place = Place(processes.identify(pid), find_caller({}).window_id)
    ctx.submit(make_report(AGENT, AGENT_NAME, events, place, ctx.moment()))
