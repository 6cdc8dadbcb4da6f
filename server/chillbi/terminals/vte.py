"""Finds a tab of a GTK terminal through AT-SPI, the accessibility bus, and tells if it has focus.

Each tab is an object there, whose description is its title, even in the background.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from chillbi.system.processes import Process
from chillbi.terminals.bus import (
    BusPeer,
    advise_on_gdbus,
    number_in,
    quoted,
    session_peer,
    strings_in,
)
from chillbi.terminals.tab import Advice, TerminalTab
from chillbi.terminals.x11 import X11Manager

_ROOT, _ACCESSIBLE = "/org/a11y/atspi/accessible/root", "org.a11y.atspi.Accessible"
_FOCUSED, _SHOWING = 1 << 12, 1 << 25
_PAGE_ROLE, _TERMINAL_ROLE = 37, 60
_MAX_DEPTH = 16

# Each tab's object, by the tab's first process, so that its title is borrowed only once.
_known: dict[Process, str] = {}
_applications: dict[Process, BusPeer] = {}  # by the terminal's process


class VteTab(TerminalTab):
    RAISES_ITSELF = True

    def ask_focus(self) -> bool | None:
        if self._application is None:
            return None
        focused = self._find_tabs(_FOCUSED | _SHOWING)
        return bool(focused) and self._object() in focused

    def advise(self) -> Advice | None:
        if self._application is not None:
            return None
        obstacle = "it is not on the accessibility bus, so the tab that you watch sounds too"
        fix = "Install at-spi2-core, unset NO_AT_BRIDGE, and restart the terminal."
        return advise_on_gdbus() or Advice(obstacle, fix)

    def grab_focus(self) -> bool:
        """Select the tab and ask it to take the focus, which raises its window."""
        if self._application is None or (path := self._object()) is None:
            return False
        page = path
        for _ in range(_MAX_DEPTH):
            parent = "".join(self._property(page, "Parent")[1:])
            if number_in(self._ask(page, "Accessible.GetRole")) == _PAGE_ROLE:
                index = number_in(self._ask(page, "Accessible.GetIndexInParent"))
                self._ask(parent, "Selection.SelectChild", str(index))
                break
            if (page := parent) in ("", _ROOT):
                break
        # GTK would give the keyboard even to a tab that stays hidden.
        is_showing = path in self._find_tabs(_SHOWING)
        return is_showing and self._ask(path, "Component.GrabFocus") is not None

    def has_arrived(self) -> bool:
        """Return whether the tab got the focus, or True if there is no way to check that."""
        return self.await_focus() or (self._application is None and not self.owned)

    @contextmanager
    def launch_data(self) -> Iterator[str]:
        """Yield GTK's platform data for a request to raise a window.

        GNOME on Wayland lets a window come forward only for a launch that was announced to it.
        """
        manager = self.survey.manager
        if self.owned or not (self.survey.hides_windows and isinstance(manager, X11Manager)):
            yield "{}"
            return
        # The compositor dates the user's input by this clock, and refuses an older launch.
        launch = f"chillbi-{os.getpid()}_TIME{int(time.monotonic() * 1000) % 2**32}"
        manager.announce_startup(f"new: ID={launch} NAME=Chillbi SCREEN=0")
        try:
            yield f"{{'desktop-startup-id': <{quoted(launch)}>}}"
        finally:
            manager.announce_startup(f"remove: ID={launch}")

    def _object(self) -> str | None:
        first, mark = self.lineage.inside[-1], self.lineage.probe_mark
        if first not in _known:
            tabs = self._find_tabs()

            def find_titled() -> str | None:
                return next((path for path in tabs if mark in self._title_of(path)), None)

            if path := self.lineage.probe(find_titled):
                _known[first] = path
        return _known.get(first)

    def _title_of(self, path: str) -> str:
        return "".join(self._property(path, "Description"))

    def _find_tabs(self, states: int = 0) -> list[str]:
        """Return the objects of the program's tabs that have all these states."""
        roles = [0, 1 << _TERMINAL_ROLE - 32, 0, 0]
        rule = f"([{states}, 0], 1, {{}}, 1, {roles}, 2, [], 1, false)"  # 1 matches all, 2 any
        return strings_in(self._ask(_ROOT, "Collection.GetMatches", rule, "1", "0", "true"))[1::2]

    def _ask(self, path: str, method: str, *arguments: str) -> str | None:
        assert self._application is not None
        return self._application.call(path, f"org.a11y.atspi.{method}", *arguments)

    def _property(self, path: str, name: str) -> list[str]:
        assert self._application is not None
        getter = "org.freedesktop.DBus.Properties.Get"
        return strings_in(self._application.call(path, getter, _ACCESSIBLE, name))

    @cached_property
    def _application(self) -> BusPeer | None:
        terminal = self.lineage.terminal
        if terminal not in _applications and (found := self._find_application()):
            _applications[terminal] = found
        return _applications.get(terminal)

    def _find_application(self) -> BusPeer | None:
        launcher = session_peer(self.lineage, "org.a11y.Bus")
        for address in strings_in(launcher.call("/org/a11y/bus", "org.a11y.Bus.GetAddress")):
            registry = BusPeer(address, "org.a11y.atspi.Registry")
            names = strings_in(registry.call(_ROOT, f"{_ACCESSIBLE}.GetChildren"))[::2]
            for name in reversed(names):  # the desktop's own programs come first
                if BusPeer(address, name).owner() == self.lineage.terminal.pid:
                    return BusPeer(address, name)
        return None
