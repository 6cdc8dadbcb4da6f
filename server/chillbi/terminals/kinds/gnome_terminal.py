"""Selects and raises a tab of GNOME Terminal, by its search provider or else by AT-SPI."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from chillbi.terminals.bus import BusPeer, advise_on_gdbus, quoted, session_peer, strings_in
from chillbi.terminals.programs import poll
from chillbi.terminals.tab import Advice
from chillbi.terminals.ttys import TITLE_SECONDS
from chillbi.terminals.vte import VteTab
from chillbi.terminals.window_list import ListedWindow

_PATH = "/org/gnome/Terminal"
_SETTING = "gsettings set org.gnome.Terminal.Legacy.Settings shell-integration-enabled true"


class GnomeTerminalTab(VteTab):
    NAME, PROGRAM = "GNOME Terminal", "gnome-terminal-.*"

    def select(self) -> bool:
        with self.launch_data() as data:
            if data != "{}":  # this opens nothing, and GTK uses the launch for the next raising
                self._server.call(_PATH, "org.gtk.Application.Activate", data)
            is_asked = self._activate_result() or self.grab_focus() or self._raise_by_spare_tab()
            return is_asked and self.has_arrived()

    def tell_apart(self) -> ListedWindow | None:
        mark = self.lineage.probe_mark
        if window := self.lineage.probe(lambda: self.window_titled(mark)):
            return window
        with self._spare_tab(f"'title': <{quoted(mark)}>, 'active': <true>") as is_open:
            return poll(lambda: self.window_titled(mark), TITLE_SECONDS) if is_open else None

    def advise(self) -> Advice | None:
        advice = super().advise()
        if advice and not advise_on_gdbus() and not self._has_search_provider():
            fix = f"{advice.fix} Or run `{_SETTING}`, and restart it."
            return Advice("a click raises its window, but selects no tab", fix)
        return advice

    def _has_search_provider(self) -> bool:
        return f"{_PATH}/SearchProvider" in self._server.children(_PATH)

    def _activate_result(self) -> bool:
        uuid = quoted(self._screen.rpartition("/")[2].replace("_", "-"))
        method = "org.gnome.Shell.SearchProvider2.ActivateResult"
        return self._server.call(f"{_PATH}/SearchProvider", method, uuid, "[]", "0") is not None

    def _raise_by_spare_tab(self) -> bool:
        if self.owned:  # a window that can be listed is raised without one
            return False
        with self._spare_tab("'present-window': <true>") as is_open:
            return is_open

    @contextmanager
    def _spare_tab(self, options: str) -> Iterator[bool]:
        """Open an empty tab in the same window for a moment, as the last way to reach that."""
        options = f"{{'window-from-screen': <objectpath {quoted(self._screen)}>, {options}}}"
        method = "org.gnome.Terminal.Factory0.CreateInstance"
        tabs = strings_in(self._server.call(f"{_PATH}/Factory0", method, options))
        try:
            yield bool(tabs)
        finally:
            for tab in tabs:  # it closes when its command ends
                self._server.call(tab, "org.gnome.Terminal.Terminal0.Exec", "{}", "[b'true']")

    @cached_property
    def _screen(self) -> str:
        return self.lineage.variable("GNOME_TERMINAL_SCREEN")

    @cached_property
    def _server(self) -> BusPeer:
        return session_peer(self.lineage, self.lineage.variable("GNOME_TERMINAL_SERVICE"))
