"""Selects a tab of Warp by the link that it gives each one. It is from source, and has not run."""

import os
import re
import sys
from contextlib import suppress

from chillbi.terminals.programs import succeeds
from chillbi.terminals.tab import Advice, TerminalTab

_LINK = re.compile(r"warp[a-z]*://session/[0-9a-fA-F]{32}")


class WarpTab(TerminalTab):
    NAME, PROGRAM = "Warp", "warp|warp-(terminal|preview|oss).*|stable|preview"  # two are macOS's

    def select(self) -> bool:
        if (link := self._link()) is None:
            return False
        if sys.platform == "win32":
            with suppress(OSError):  # no program is registered for the link
                os.startfile(link)
        else:
            succeeds("open" if sys.platform == "darwin" else "xdg-open", link)
        return False

    def advise(self) -> Advice | None:
        obstacle = "it gave this tab no link, so a click selects no tab"
        return None if self._link() else Advice(obstacle, "Update Warp.")

    def _link(self) -> str | None:
        link = self.lineage.variable("WARP_FOCUS_URL")
        return link if _LINK.fullmatch(link) else None
