"""Defines what a multiplexer provides: the clients attached to it, and a way to show one pane."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from chillbi.system.processes import Process
from chillbi.terminals.finding import Lineage


class Pane(ABC):
    PROGRAM: ClassVar[str]  # a pattern for the whole name of its server's process, in any case

    def __init__(self, lineage: Lineage) -> None:
        self.lineage, self.server = lineage, lineage.terminal
        self.inner_servers: tuple[Process, ...] = ()  # of the multiplexers on the way here

    @abstractmethod
    def clients(self) -> list[int] | None:
        """Return the pids of the attached clients, the best first, or None if they are unknown."""

    @abstractmethod
    def is_shown(self, client: int) -> bool:
        """Return whether the pane certainly has that client's keyboard."""

    @abstractmethod
    def show(self, client: int) -> bool:
        """Switch that client to the pane, and return whether that worked."""

    def holds_caller(self) -> bool:
        """Return whether this process was started in the multiplexer, as `chillbi next` may be."""
        return False

    def possible_clients(self) -> dict[int, str]:
        """Return the tty of each foreground process of this multiplexer's program, by pid."""
        return {
            pid: row.tty
            for pid, row in self.lineage.survey.ttys.items()
            if row.tty and row.is_foreground and row.program.lower() == self.server.name.lower()
        }

    def clients_of_only_server(self) -> list[int] | None:
        """Return every possible client, or None if another server runs, which may have some."""
        rows = self.lineage.survey.ttys.values()
        if sum(not row.tty and row.program.lower() == self.server.name.lower() for row in rows) > 1:
            return None
        return self.by_last_use(self.possible_clients())

    def by_last_use(self, clients: Iterable[int]) -> list[int]:
        """Sort possible clients by the last key that each one read, the latest first."""
        ttys = self.possible_clients()

        def last_read(client: int) -> float:
            with suppress(OSError):
                return os.stat(ttys[client]).st_atime
            return 0

        return sorted(clients, key=last_read, reverse=True)
