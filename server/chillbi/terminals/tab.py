"""Finds and raises the window of any terminal. A subclass adds what one terminal knows of tabs."""

import re
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from chillbi.system.processes import environment, look_up
from chillbi.terminals import ttys
from chillbi.terminals.finding import Lineage
from chillbi.terminals.programs import poll
from chillbi.terminals.window_list import ListedWindow

FOCUS_SECONDS = 1.5

# Behind one of these, `$WINDOWID` names whichever terminal first started it.
_MULTIPLEXERS = ("tmux", "screen", "zellij", "dtach", "abduco", "shpool")

RaiseFailure = Literal["not_found", "ambiguous", "unsupported", "refused"]


class Advice(NamedTuple):
    """What keeps a click from reaching the exact tab, and how the user can change that."""

    obstacle: str
    fix: str


class TerminalTab:
    NAME: ClassVar[str] = ""
    PROGRAM: ClassVar[str] = ""  # a pattern for the whole name of its process, in any case
    REACHES: ClassVar[str] = "the exact tab"  # in `doctor`'s report
    RAISES_ITSELF: ClassVar[bool] = False  # even where the desktop lists none of its windows

    def __init__(self, lineage: Lineage) -> None:
        self.lineage, self.survey = lineage, lineage.survey

    def select(self) -> bool:
        """Bring the tab to the front of its window. Return True if it now has the focus too."""
        return False

    def ask_focus(self) -> bool | None:
        """Ask the terminal whether the tab has the focus. Return None if it cannot tell."""
        return None

    def advise(self) -> Advice | None:
        return None

    def window_id(self) -> int | None:
        return self.lineage.window_id

    def tell_apart(self) -> ListedWindow | None:
        """Pick one of several `windows`, by setting the tab's title and seeing which changes."""
        found = self.lineage.probe(lambda: self.window_titled(self.lineage.probe_mark))
        # An editor, or a tab in the background, ignores the title.
        return found or by_title(self.windows, self.lineage.project)

    def visit(self) -> RaiseFailure | None:
        if self.select():
            return None
        if (manager := self.survey.manager) is None or not self.windows:
            return "unsupported" if self.survey.hides_windows else "not_found"
        if (window := self.tell_apart() if self.windows[1:] else self.windows[0]) is None:
            return "ambiguous"
        if manager.activate(window.handle):
            return None
        has_focus = poll(lambda: manager.list_windows().focus == window.handle, FOCUS_SECONDS)
        return None if has_focus else "refused"

    def has_focus(self) -> bool:
        """Return whether the tab certainly has the keyboard."""
        # The terminal is asked only if one of its windows is active, or none can be listed.
        may_be_active = self.is_active(self.owned) or not self.owned
        if may_be_active and (answer := self.ask_focus()) is not None:
            return answer
        windows = self.windows if may_be_active else self._windows_by(self.lineage.window_id)
        is_only_and_active = len(windows) == 1 and self.is_active(windows)
        return is_only_and_active and not self._may_have_other_tabs(windows[0])

    def await_focus(self) -> bool:
        """Wait for a terminal that was asked to raise itself, and return whether it did."""
        if (answer := self.ask_focus()) is None:
            return False
        # A window that can be listed is raised next anyway, so it gets less time.
        return answer or bool(poll(self.ask_focus, 0.3 if self.owned else FOCUS_SECONDS))

    def is_active(self, windows: Sequence[ListedWindow]) -> bool:
        return any(window.handle == self.survey.listed.focus for window in windows)

    def window_titled(self, text: str) -> ListedWindow | None:
        """Return the only one of `windows` whose title now holds the text."""
        handles = {window.handle for window in self.windows}
        listed = self.survey.list_again().windows
        found = [window for window in listed if window.handle in handles and text in window.title]
        return found[0] if len(found) == 1 else None

    @cached_property
    def owned(self) -> list[ListedWindow]:
        """Return the windows of the nearest ancestor that has any."""
        family = self.lineage.family
        # On macOS an agent may run from a bundle that has no window, so it comes last.
        for process in (*family[1:], *family[:1]) if sys.platform == "darwin" else family:
            if owned := {w.handle: w for w in self.survey.listed.windows if w.pid == process.pid}:
                return list(owned.values())
        return []

    @cached_property
    def windows(self) -> list[ListedWindow]:
        """Return the windows that may hold the tab."""
        return self._windows_by(self.window_id())

    def _windows_by(self, window_id: int | None) -> list[ListedWindow]:
        manager, listed = self.survey.manager, self.survey.listed
        handle = manager.handle_of(window_id) if manager and window_id else None
        named = next((window for window in listed.windows if window.handle == handle), None)
        return [named] if named and self._can_trust(named) else self.owned

    def _can_trust(self, named: ListedWindow) -> bool:
        """Return whether the window that `$WINDOWID` names can be the one that shows the tab."""
        family = self.lineage.family
        if any(process.name.lower().startswith(_MULTIPLEXERS) for process in family[1:]):
            return False
        if self.owned:  # an editor that was started from a terminal passes on that one's id
            return named in self.owned or named.pid is None
        if not family:
            return True
        owner = look_up(named.pid) if named.pid else None
        if owner and owner.started > family[0].started:  # the id has passed to a newer window
            return False
        return not (self.survey.hides_windows and self._has_inherited_window_id())

    def _has_inherited_window_id(self) -> bool:
        """Return whether the terminal itself was started with this `$WINDOWID`."""
        table, own = self.survey.ttys, self.lineage.tty
        outer = next((p for p in self.lineage.family[1:] if ttys.tty_of(table, p) != own), None)
        inherited = environment(outer.pid).get("WINDOWID") if outer else None
        return inherited == str(self.lineage.window_id)

    def _may_have_other_tabs(self, window: ListedWindow) -> bool:
        """Return whether something other than this tab may be in front in the window."""
        listed = self.survey.listed.windows
        # On Windows, the window itself and each of its consoles are entries with one handle.
        # On macOS an application's helpers are, and one with several may have many windows.
        if sum(each.handle == window.handle for each in listed) > 2:
            return True
        is_in_another_program = self.owned and window.pid != self.lineage.family[0].pid
        if is_in_another_program and self.survey.ttys and self.lineage.tty is None:
            return True  # it is in a panel of an editor or a chat, which may be hidden
        if self.owned or window.pid is None:
            tabs = ttys.count_tabs(self.survey.ttys, self.lineage.family)
        else:  # only `$WINDOWID` leads to it, as from a sandbox
            tabs = ttys.count_opened(self.survey.ttys, window.pid)
        return tabs > sum(each.pid == window.pid for each in listed)


def by_title(windows: Sequence[ListedWindow], text: str) -> ListedWindow | None:
    """Return the window whose title has `text` as a whole word, unless there are several."""
    pattern = re.compile(rf"(?<![\w-]){re.escape(text)}(?![\w-])", re.IGNORECASE)
    found = [window for window in windows if text and pattern.search(window.title)]
    return found[0] if len(found) == 1 else None
