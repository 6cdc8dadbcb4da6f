"""Selects a pane of WezTerm by `wezterm cli`. It is written from documents, and has not run."""

import os
import shutil

from chillbi.terminals import ttys
from chillbi.terminals.programs import parse_json, run
from chillbi.terminals.tab import TerminalTab
from chillbi.terminals.window_list import ListedWindow


class WezTermTab(TerminalTab):
    NAME, PROGRAM = "WezTerm", "wezterm-gui"

    def select(self) -> bool:
        if (pane := self.lineage.variable("WEZTERM_PANE")).isdecimal():
            self._send("activate-pane", "--pane-id", pane)
        return False

    def ask_focus(self) -> bool | None:
        if not self.owned:  # it names the pane that had the focus last, even while it is inactive
            return None
        for client in parse_json(self._send("list-clients", "--format", "json") or "") or ():
            if client.get("pid") == self.lineage.terminal.pid:
                return str(client.get("focused_pane_id")) == self.lineage.variable("WEZTERM_PANE")
        return None

    def tell_apart(self) -> ListedWindow | None:
        panes = parse_json(self._send("list", "--format", "json") or "") or ()
        window = super().tell_apart()
        for pane in panes:  # WezTerm does not restore a title by itself
            if str(pane.get("pane_id")) == self.lineage.variable("WEZTERM_PANE"):
                ttys.set_title(self.lineage.tty, pane.get("title", ""))
        return window

    def _send(self, *command: str) -> str | None:
        if not (socket := self.lineage.variable("WEZTERM_UNIX_SOCKET")):
            return None  # another instance might answer
        gui = self.lineage.executable()
        program = (gui and shutil.which("wezterm", path=os.path.dirname(gui))) or "wezterm"
        variables = {"WEZTERM_UNIX_SOCKET": socket}
        return run(program, "cli", "--no-auto-start", *command, variables=variables)
