"""Selects and raises a terminal of Tilix, by the action that its notifications use."""

from chillbi.terminals.bus import quoted, session_peer
from chillbi.terminals.vte import VteTab


class TilixTab(VteTab):
    NAME, PROGRAM = "Tilix", "tilix"

    def select(self) -> bool:
        # One that was started with --new-process has no name on the bus, so AT-SPI comes second.
        tilix = session_peer(self.lineage, "com.gexperts.Tilix")
        action = ("activate-terminal", f"[<{quoted(self.lineage.variable('TILIX_ID'))}>]")
        with self.launch_data() as data:
            is_asked = (
                tilix.owner() == self.lineage.terminal.pid
                and tilix.call("/com/gexperts/Tilix", "org.gtk.Actions.Activate", *action, data)
            ) or self.grab_focus()
            return bool(is_asked) and self.has_arrived()
