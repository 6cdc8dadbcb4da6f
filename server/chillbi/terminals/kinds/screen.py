"""Selects a window of GNU screen, and finds the clients that are attached to it now."""

import os
import re
from contextlib import suppress
from pathlib import Path

from chillbi.system.processes import Process
from chillbi.terminals import ttys
from chillbi.terminals.pane import Pane
from chillbi.terminals.programs import run

# Each window's number at the last visit, by its first process.
_numbers: dict[Process, str] = {}


class ScreenPane(Pane):
    PROGRAM = r"screen(-[\d.]+)?"

    def clients(self) -> list[int] | None:
        possible = self.possible_clients()
        try:
            descriptors = list(Path(f"/proc/{self.server.pid}/fd").iterdir())
        except OSError:  # on macOS, and where screen is setgid
            is_first_attached = self.server.parent in possible
            return [self.server.parent] if is_first_attached else self.clients_of_only_server()
        held = set()  # the server writes to each client's tty itself
        for descriptor in descriptors:
            with suppress(OSError):
                held.add(os.readlink(descriptor))
        return self.by_last_use(pid for pid, tty in possible.items() if tty in held)

    def is_shown(self, client: int) -> bool:
        if self.clients() != [client]:  # a query cannot name the client that it is about
            return False
        return self._expand("%n") == self._last_number()

    def show(self, client: int) -> bool:
        self._find_number()
        if not (number := self._last_number()).isdecimal():
            return False
        display = f"{self.possible_clients()[client]}%"
        return self._send("-X", "at", display, "@select", number) is not None

    def holds_caller(self) -> bool:
        return os.environ.get("STY", "").startswith(f"{self.server.pid}.")

    def _last_number(self) -> str:
        return _numbers.get(self.lineage.inside[-1]) or self.lineage.variable("WINDOW")

    def _find_number(self) -> None:
        """Learn the window's number by marking its status text, since it may be renumbered."""
        numbers = re.findall(r"(?:^|  )(\d+)", self._expand("%w") or "")
        if not (before := {number: self._expand("%h", number) for number in numbers}):
            return  # macOS's own screen answers no query
        tty, mark = self.lineage.tty, self.lineage.probe_mark

        def find_marked() -> str | None:
            return next((each for each in before if self._expand("%h", each) == mark), None)

        if found := ttys.probe(tty, mark, find_marked):
            _numbers[self.lineage.inside[-1]] = found
        ttys.set_title(tty, before.get(found or self._last_number()) or "")

    def _expand(self, escape: str, window: str | None = None) -> str | None:
        """Return the value of a string escape for a window, or for the one that is shown."""
        # `@` keeps the answer off the user's screen.
        return self._send(*(("-p", window) if window else ()), "-Q", "@echo", "-p", escape)

    def _send(self, *arguments: str) -> str | None:
        folder = self.lineage.variable("SCREENDIR")
        # By its pid alone, since the session may have been renamed.
        command = (self.lineage.executable() or "screen", "-S", f"{self.server.pid}.")
        return run(*command, *arguments, variables={"SCREENDIR": folder} if folder else None)
