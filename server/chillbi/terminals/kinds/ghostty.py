"""Selects a terminal of Ghostty 1.3 on macOS. It is written from documents, and has not run."""

from chillbi.system.processes import Process
from chillbi.terminals import ttys
from chillbi.terminals.applescript import ScriptedTab

# Each terminal's id, by its first process, so that its title is borrowed only once.
_known: dict[Process, str] = {}


class GhosttyTab(ScriptedTab):
    NAME, PROGRAM = "Ghostty", "ghostty"
    REACHES = f"on macOS, {ScriptedTab.REACHES}; elsewhere the window"
    APPLICATION = "com.mitchellh.ghostty"

    # A line for each terminal: its id, its tty or "-" in a release without that, and its title.
    LIST = """
set found to ""
repeat with eachTerminal in (get terminals)
    set device to "-"
    try
        set device to tty of eachTerminal
    end try
    set found to found & (id of eachTerminal) & " " & device & " "
    set found to found & (name of eachTerminal) & linefeed
end repeat
return found
"""
    SELECT = """
set wanted to item 1 of argv
focus (first terminal whose id is wanted)
activate
return "selected"
"""
    FOCUSED = """
if frontmost then return id of focused terminal of selected tab of front window
"""

    def key(self) -> str | None:
        first = self.lineage.inside[-1]
        if first not in _known and (found := self._find()):
            _known[first] = found
        return _known.get(first)

    def _find(self) -> str | None:
        def find_marked() -> str | None:
            mark = self.lineage.probe_mark
            return next((key for key, _, title in self._list() if mark in title), None)

        before, own = self._list(), self.lineage.tty
        if not before:
            return None
        if found := next((key for key, tty, _ in before if tty == own), None):
            return found
        found = self.lineage.probe(find_marked)
        for key, _, title in before:
            if key == found:  # Ghostty does not restore a title by itself
                ttys.set_title(own, title)
        return found

    def _list(self) -> list[list[str]]:
        rows = (line.split(" ", 2) for line in (self.tell(self.LIST) or "").split("\n"))
        return [row for row in rows if len(row) == 3]
