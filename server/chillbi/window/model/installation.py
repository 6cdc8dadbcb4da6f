"""What the settings know and change of the installation: agents, the command, and the login.

All of it runs on a worker, and the agents' settings are read and edited by the `chillbi` command.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple, TypeVar

from chillbi.errors import Refusal
from chillbi.installation import login, shells
from chillbi.installation.app_folder import command_of, find_app_folder
from chillbi.installation.found_agent import FoundAgent
from chillbi.resources import PACKAGE
from chillbi.system.plugin import is_plugin
from chillbi.window.desktop.timers import Worker
from chillbi.window.model.context import NOT_SAVED, WindowContext

_SECONDS = 900  # an install downloads libraries

T = TypeVar("T")


class Proposal(NamedTuple):
    """What connecting or disconnecting an agent would change, for the user to confirm."""

    agent: FoundAgent
    steps: tuple[str, ...]


class Outcome(NamedTuple):
    has_failed: bool
    lines: tuple[str, ...]
    title: str = ""


class Installation:
    def __init__(self, context: WindowContext) -> None:
        self._context = context
        self.agents: tuple[FoundAgent, ...] | None = None  # None until they have been read
        self.has_command = True
        self.starts_at_login = False
        self._login_clicks = 0
        self.busy_with: str | None = None  # an agent's id, or "command"
        self.shown: Proposal | Outcome | None = None  # in place of the list

    @cached_property
    def _worker(self) -> Worker:
        """A thread of its own, so that drawing never waits for a command."""
        return Worker(self._context.loop)

    def facts(self) -> object:
        return self.agents, self.has_command, self.starts_at_login, self.busy_with, self.shown

    def read_switches(self) -> None:
        clicks = self._login_clicks

        def store(found: tuple[bool, bool]) -> None:
            self.has_command = found[0]
            if clicks == self._login_clicks:  # or it was read before the latest click
                self.starts_at_login = found[1]

        self._start("switches", lambda: (bool(_find_command()), login.is_on()), store)

    def read_agents(self) -> None:
        def read() -> tuple[FoundAgent, ...]:
            # Only the installed Python is sure to have the libraries for every agent's settings.
            app, own = find_app_folder(), [sys.executable, "-P", "-m", "chillbi"]
            listing = _run(
                [*(command_of(app.python) if app.is_installed else own), "setup", "--json"]
            )
            return tuple(FoundAgent(**each) for each in json.loads("\n".join(listing)))

        self._start("agents", read, lambda agents: setattr(self, "agents", agents))

    def propose(self, agent: FoundAgent) -> None:
        def show(lines: tuple[str, ...]) -> None:
            self.shown = Proposal(agent, tuple(line.removeprefix("Would ") for line in lines))

        self._work_on(agent.id, lambda: _set_up(agent, "--dry-run"), show)

    def accept(self, proposal: Proposal) -> None:
        self._work_on(proposal.agent.id, lambda: _set_up(proposal.agent), self._report)

    def install_command(self) -> None:
        installer = [sys.executable, str(PACKAGE.parent / "plugin.py"), "--install"]

        def install() -> tuple[str, ...]:
            # The window inherits no proxy, whose URL may hold a password.
            network = {} if sys.platform == "win32" else shells.network_variables()
            lines = _run([*installer, "--yes", "--command-only"], **network)
            return tuple(dropwhile(lambda line: not line.startswith("Installing"), lines))[1:]

        self._work_on("command", install, self._report)

    def toggle_login(self) -> None:
        self.starts_at_login = is_wanted = not self.starts_at_login
        self._login_clicks += 1

        def change() -> None:
            login.turn_on(_require_command()) if is_wanted else login.turn_off()

        self._start("login", change, lambda nothing: None)
        self.read_switches()

    def dismiss(self) -> None:
        self.shown = None

    def _report(self, lines: tuple[str, ...]) -> None:
        self.shown = Outcome(False, tuple(line.removeprefix("Done: ") for line in lines))
        self.read_switches()
        self.read_agents()

    def _fail(self, job: str, failure: Outcome) -> None:
        if job == "login":  # its switch is on a page that has no list
            self._context.voice.explain(self._context.words(NOT_SAVED), " ".join(failure.lines))
        else:
            self.shown = failure

    def _work_on(self, subject: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        self.busy_with, self.shown = subject, None
        self._start("work", job, then)

    def _start(self, name: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """Run a job on the worker. Its failure is shown in place of the list."""

        def attempt() -> Callable[[], object]:
            try:
                result = job()
            except (Refusal, OSError, ValueError, subprocess.TimeoutExpired) as error:
                failure = Outcome(True, tuple(str(error).splitlines()))
                return partial(self._fail, name, failure)
            return lambda: then(result)

        def finish(conclude: Callable[[], object]) -> None:
            if name == "work":
                self.busy_with = None
            conclude()
            self._context.changed()

        self._worker.submit(name, attempt, finish)


def _find_command() -> list[str] | None:
    """Return the words that run `chillbi`. The plugin's Python lacks the libraries."""
    if (app := find_app_folder()).is_installed:
        return command_of(app.python)
    if not is_plugin():
        return command_of(Path(sys.executable.replace("pythonw.exe", "python.exe")))
    return [command] if (command := shutil.which("chillbi")) else None


def _require_command() -> list[str]:
    if (command := _find_command()) is None:
        raise Refusal("This needs the `chillbi` command, which is not installed.")
    return command


def _set_up(agent: FoundAgent, *flags: str) -> tuple[str, ...]:
    removal = ["--remove"] if agent.is_connected else []
    return _run([*_require_command(), "setup", agent.id, *removal, *flags])


def _run(command: Sequence[str], /, **variables: str) -> tuple[str, ...]:
    """Run a command and return its lines, or raise what it said as it failed."""
    done = subprocess.run(
        command,
        env=os.environ | variables,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_SECONDS,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).splitlines()[-3:]
        raise Refusal("\n".join(line.removeprefix("chillbi: ") for line in said))
    return tuple(done.stdout.splitlines())
