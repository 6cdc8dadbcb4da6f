"""Finds an agent's tmux pane, and the tmux clients that can show it."""

import os
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from chillbi.terminals.pane import Pane
from chillbi.terminals.programs import output_of, succeeds

_PANE = "#{pane_pid} #{pane_id} #{window_id} #{session_id}"
_CLIENT = "#{client_activity} #{client_pid} #{session_id} #{pane_id} #{client_name}"


class _Client(NamedTuple):
    session: str
    pane: str  # the pane that it shows
    name: str


class _Address(NamedTuple):
    pane: str
    window: str
    sessions: tuple[str, ...]  # several, if its window is linked or its session is in a group


class TmuxPane(Pane):
    PROGRAM = "tmux.*"

    def clients(self) -> list[int] | None:
        """Return the clients: those on this pane, then on its session, then by last use."""
        if (address := self._address) is None:
            return None
        known = self._clients
        return sorted(
            known,
            key=lambda pid: (not self.is_shown(pid), known[pid].session not in address.sessions),
        )

    def is_shown(self, client: int) -> bool:
        return self._address is not None and self._clients[client].pane == self._address.pane

    def show(self, client: int) -> bool:
        assert self._address is not None  # or it would have no clients
        (pane, window, sessions), (session, _, name) = self._address, self._clients[client]
        session = session if session in sessions else sessions[0]
        select = ("select-window", "-t", f"{session}:{window}", ";", "select-pane", "-t", pane)
        return succeeds(*self._command, *select, ";", "switch-client", "-c", name, "-t", session)

    def holds_caller(self) -> bool:
        return f",{self.server.pid}," in os.environ.get("TMUX", "")

    @cached_property
    def _address(self) -> _Address | None:
        pids = {str(process.pid) for process in self.lineage.inside}
        lines = output_of(*self._command, "list-panes", "-a", "-F", _PANE).splitlines()
        rows = [row for row in map(str.split, lines) if row[0] in pids]
        return _Address(rows[0][1], rows[0][2], tuple(row[3] for row in rows)) if rows else None

    @cached_property
    def _clients(self) -> dict[int, _Client]:
        lines = output_of(*self._command, "list-clients", "-F", _CLIENT).splitlines()
        rows = sorted((line.split(" ", 4) for line in lines), key=lambda row: -int(row[0]))
        return {int(row[1]): _Client(*row[2:]) for row in rows}

    @cached_property
    def _command(self) -> tuple[str, ...]:
        """Return the tmux command, with program and socket, that reaches this server."""
        import psutil  # the plugin may not have installed it yet

        sockets = []
        with suppress(psutil.Error, OSError):
            server = psutil.Process(self.server.pid)
            sockets = [str(link.laddr) for link in server.net_connections("unix") if link.laddr]
            sockets = [os.path.join(server.cwd(), path) for path in sockets]  # it may be relative
        return (self.lineage.executable() or "tmux", *(("-S", sockets[0]) if sockets else ()))
