"""Selects a terminal of Ghostty 1.3 on macOS. It is written from documents, and has not run."""

from chillbi.system.processes import Process
from chillbi.terminals import ttys
from chillbi.terminals.applescript import ScriptedTab

# A line for each terminal: its id, its tty or "-" in a release without that, and its title.
_LIST = """
set found to ""
tell application id "com.mitchellh.ghostty"
    repeat with eachTerminal in terminals
        set device to "-"
        try
            set device to tty of eachTerminal
        end try
        set found to found & (id of eachTerminal) & " " & device & " "
        set found to found & (name of eachTerminal) & linefeed
    end repeat
end tell
return found
"""

# Each terminal's id, by its first process, so that its title is borrowed only once.
_known: dict[Process, str] = {}


class GhosttyTab(ScriptedTab):
    NAME, PROGRAM = "Ghostty", "ghostty"
    REACHES = f"on macOS, {ScriptedTab.REACHES}; elsewhere the window"

    SELECT = """
on run argv
    set wanted to item 1 of argv
    tell application id "com.mitchellh.ghostty"
        focus (first terminal whose id is wanted)
        activate
    end tell
    return "selected"
end run
"""
    FOCUSED = """
tell application id "com.mitchellh.ghostty"
    if frontmost and (count of windows) > 0 then
        return id of focused terminal of selected tab of front window
    end if
end tell
return ""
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
        rows = (line.split(" ", 2) for line in (self.tell(_LIST) or "").split("\n"))
        return [row for row in rows if len(row) == 3]
