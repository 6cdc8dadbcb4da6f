"""Selects a pane of zellij, and finds the clients that are attached to it now."""

import os
import re
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from chillbi.system.processes import command_line
from chillbi.terminals.pane import Pane
from chillbi.terminals.programs import output_of, poll, run

_MAX_PANES = 32  # in one tab
# In a line from `ss -xp`: a socket's inode, its peer's, and the process that holds it.
_LINK = re.compile(r" (\d+) +\* (\d+) +users:.*?pid=(\d+)")


class ZellijPane(Pane):
    PROGRAM = "zellij"

    def clients(self) -> list[int] | None:
        links = [tuple(map(int, link)) for link in _LINK.findall(output_of("ss", "-xp"))]
        if not links:  # macOS has no `ss`
            return self.clients_of_only_server()
        peers = {peer for _, peer, pid in links if pid == self.server.pid}
        attached = {pid for inode, _, pid in links if inode in peers}
        return self.by_last_use(attached & self.possible_clients().keys())

    def is_shown(self, client: int) -> bool:
        return set(self._focused_panes()) == {self._pane}

    def show(self, client: int) -> bool:
        if self._pane not in self._focused_panes():
            self._move_a_client()
        # An action moves one client of zellij's choice, so among several it may be another.
        return self.is_shown(client)

    def _move_a_client(self) -> None:
        if self._act("focus-pane-id", self._pane) is not None:  # from 0.44.1 on
            poll(lambda: self._pane in self._focused_panes(), 1)
            return
        for tab, _ in enumerate((self._act("query-tab-names") or "").splitlines(), 1):
            self._act("go-to-tab", str(tab))
            # A whole round of a tab's panes leaves its focus where it was.
            seen: list[list[str]] = []
            while (panes := self._focused_panes()) not in seen and len(seen) < _MAX_PANES:
                if self._pane in panes:
                    return
                seen.append(panes)
                self._act("focus-next-pane")

    def holds_caller(self) -> bool:
        return os.environ.get("ZELLIJ_SESSION_NAME") == self._socket.name

    def _focused_panes(self) -> list[str]:
        """Return the pane that each client is in."""
        lines = (self._act("list-clients") or "").splitlines()
        return sorted(row[1] for row in map(str.split, lines) if row[1:] and row[0].isdecimal())

    def _act(self, *action: str) -> str | None:
        command = (self.lineage.executable() or "zellij", f"--session={self._socket.name}")
        folder = str(self._socket.parent.parent)
        return run(*command, "action", *action, variables={"ZELLIJ_SOCKET_DIR": folder})

    @cached_property
    def _pane(self) -> str:
        return f"terminal_{self.lineage.variable('ZELLIJ_PANE_ID')}"

    @cached_property
    def _socket(self) -> Path:
        """Return the server's socket, whose name is the session's, even after a renaming."""
        words = command_line(self.server.pid)
        first = Path(words[words.index("--server") + 1] if "--server" in words[:-1] else "")
        listening = re.search(rf"pid={self.server.pid},.* ino:(\d+)", output_of("ss", "-xlpe"))
        with suppress(OSError):
            for socket in first.parent.iterdir():
                if listening and socket.stat().st_ino == int(listening[1]):
                    return socket
        return first
