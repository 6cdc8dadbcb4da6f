"""Finds an agent's tmux pane, and the tmux clients that can show it."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from chillbi.system.processes import Process
from chillbi.terminals.programs import output_of

_PANE = "#{pane_pid} #{pane_id} #{window_id} #{session_id}"
_CLIENT = "#{client_activity} #{client_pid} #{session_id} #{pane_id} #{client_name}"


class TmuxClient(NamedTuple):
    pid: int
    name: str
    session: str
    pane: str  # the pane that it shows


class TmuxPane(NamedTuple):
    server_pid: int
    command: tuple[str, ...]
    id: str
    window: str
    sessions: tuple[str, ...]  # several, if its window is linked or its session is in a group

    def clients(self) -> list[TmuxClient]:
        """Return the clients: those on this pane, then on its session, then by last use."""
        lines = output_of(*self.command, "list-clients", "-F", _CLIENT).splitlines()
        rows = sorted((line.split(" ", 4) for line in lines), key=lambda row: -int(row[0]))
        clients = [
            TmuxClient(int(pid), name, session, pane) for _, pid, session, pane, name in rows
        ]
        return sorted(clients, key=lambda c: (c.pane != self.id, c.session not in self.sessions))

    def show(self, client: TmuxClient) -> None:
        session = client.session if client.session in self.sessions else self.sessions[0]
        select = ("select-window", "-t", f"{session}:{self.window}", ";", "select-pane", "-t")
        switch = ("switch-client", "-c", client.name, "-t", session)
        output_of(*self.command, *select, self.id, ";", *switch)


def find_pane(family: Sequence[Process]) -> TmuxPane | None:
    """Return the pane that the first of these processes runs in, or None outside tmux."""
    # The first process is skipped because it may be a client, which is named tmux too.
    server = next((p for p in family[1:] if p.name.startswith("tmux")), None)
    if server is None or (command := _command(server.pid)) is None:
        return None
    pids = {str(process.pid) for process in family}
    rows = [
        line.split() for line in output_of(*command, "list-panes", "-a", "-F", _PANE).splitlines()
    ]
    if not (rows := [row for row in rows if row[0] in pids]):
        return None
    return TmuxPane(server.pid, command, rows[0][1], rows[0][2], tuple(row[3] for row in rows))


def _command(pid: int) -> tuple[str, ...] | None:
    """Return the tmux command, with program and socket, that reaches the server with this pid."""
    import psutil  # the plugin may not have installed it yet

    with suppress(psutil.Error, OSError):
        server = psutil.Process(pid)
        sockets = [str(link.laddr) for link in server.net_connections("unix") if link.laddr]
        # An upgrade may have removed the program that it runs.
        return (shutil.which(server.exe()) or "tmux", *(("-S", sockets[0]) if sockets else ()))
    return None
