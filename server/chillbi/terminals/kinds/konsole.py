"""Selects a tab of Konsole, which calls it a session, over D-Bus."""

from functools import cached_property

from chillbi.terminals.bus import (
    BusPeer,
    advise_on_gdbus,
    number_in,
    quoted,
    session_peer,
    strings_in,
)
from chillbi.terminals.programs import poll
from chillbi.terminals.tab import Advice, TerminalTab
from chillbi.terminals.ttys import TITLE_SECONDS
from chillbi.terminals.window_list import ListedWindow

_DISPLAYED_TITLE = "1"
_TITLE_FORMATS = ("0", "1")  # for a local shell and a remote one


class KonsoleTab(TerminalTab):
    NAME, PROGRAM = "Konsole", "konsole"

    def select(self) -> bool:
        if self._window:
            self._ask_window(self._window, "setCurrentSession", self._number)
        return False

    def ask_focus(self) -> bool | None:
        if not (self.owned and self._window):
            return None
        if self._current() != self._number:
            return False
        window = self._find_by_tab_title() if self.windows[1:] else self.windows[0]
        return window is not None and self.is_active([window])

    def advise(self) -> Advice | None:
        return advise_on_gdbus()

    def window_id(self) -> int | None:
        has_moved = self._window not in (None, self.lineage.variable("KONSOLE_DBUS_WINDOW"))
        return None if has_moved else super().window_id()

    def tell_apart(self) -> ListedWindow | None:
        return self._find_by_tab_title() or super().tell_apart()

    def _find_by_tab_title(self) -> ListedWindow | None:
        """Find the window by marking the title of the tab that it shows, for a moment."""
        # An inactive window keeps the title of the tab that had the focus last.
        if (number := self._current()) is None:
            return None

        def ask(method: str, *arguments: str) -> str:
            path, member = f"/Sessions/{number}", f"org.kde.konsole.Session.{method}"
            return "".join(strings_in(self._konsole.call(path, member, *arguments)))

        title, mark = ask("title", _DISPLAYED_TITLE), self.lineage.probe_mark
        formats = {context: ask("tabTitleFormat", context) for context in _TITLE_FORMATS}
        if not all(formats.values()):  # they could not be put back
            return None
        ask("setTitle", _DISPLAYED_TITLE, quoted(f"{title} {mark}"))
        try:
            return poll(lambda: self.window_titled(mark), TITLE_SECONDS)
        finally:
            ask("setTitle", _DISPLAYED_TITLE, quoted(title))
            for context, text in formats.items():  # `setTitle` has replaced both
                ask("setTabTitleFormat", context, quoted(text))

    def _current(self) -> str | None:
        number = number_in(self._window and self._ask_window(self._window, "currentSession"))
        return None if number is None else str(number)

    def _ask_window(self, path: str, method: str, *arguments: str) -> str | None:
        return self._konsole.call(path, f"org.kde.konsole.Window.{method}", *arguments)

    @cached_property
    def _window(self) -> str | None:
        """Return the path of the window that has the tab now, since it may have been detached."""
        for path in self._konsole.children("/Windows"):
            if self._number in strings_in(self._ask_window(path, "sessionList")):
                return path
        return None

    @cached_property
    def _number(self) -> str:
        return self.lineage.variable("KONSOLE_DBUS_SESSION").rpartition("/")[2]

    @cached_property
    def _konsole(self) -> BusPeer:
        return session_peer(self.lineage, self.lineage.variable("KONSOLE_DBUS_SERVICE"))
