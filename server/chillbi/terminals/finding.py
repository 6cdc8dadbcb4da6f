"""Which windows may be a process's terminal."""

import re
import sys
from collections.abc import Sequence

from chillbi.system.processes import Process
from chillbi.terminals.window_list import Layout, Window, WindowManager

# Behind one of these, `$WINDOWID` names whichever terminal first started it.
_MULTIPLEXERS = ("tmux", "screen", "zellij", "dtach", "abduco", "shpool")


def candidates(
    manager: WindowManager, layout: Layout, family: Sequence[Process], window_id: int | None
) -> list[Window]:
    """The windows of the nearest ancestor that has any, or the one that `$WINDOWID` names."""
    owned: dict[str, Window] = {}
    # On macOS an agent may run from a bundle that has no window, so it comes last.
    for process in (*family[1:], *family[:1]) if sys.platform == "darwin" else family:
        if owned := {w.handle: w for w in layout.windows if w.pid == process.pid}:
            break
    if window_id and not any(p.name.lower().startswith(_MULTIPLEXERS) for p in family[1:]):
        handle = manager.handle_of(window_id)
        named = [window for window in layout.windows if window.handle == handle][:1]
        # An editor that was started from a terminal passes on that terminal's `$WINDOWID`.
        if named and (not owned or handle in owned or named[0].pid is None):
            return named
    return list(owned.values())


def by_title(windows: Sequence[Window], text: str) -> Window | None:
    """The only one with this text in its title, and not as part of a longer name."""
    pattern = re.compile(rf"(?<![\w-]){re.escape(text)}(?![\w-])", re.IGNORECASE)
    found = [window for window in windows if text and pattern.search(window.title)]
    return found[0] if len(found) == 1 else None
