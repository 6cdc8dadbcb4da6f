"""Lists and raises whole applications on macOS, since single windows need a permission."""

import re
from collections.abc import Mapping

from chillbi.terminals import ttys
from chillbi.terminals.programs import output_of, succeeds
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager

# A bundle's own program or a helper's, and not a tool that it carries, such as Xcode's `make`.
_BUNDLED = re.compile(r"(/.*?\.app)/(.*\.app/)?Contents/MacOS/[^/]+")


class MacManager(WindowManager):
    """A handle is the pid of an application's first process and its bundle, as in "40 /A.app"."""

    def list_windows(self) -> WindowList:
        table = ttys.read_table()
        handles = _handles(table)
        windows = [
            ListedWindow(handle, pid, "")
            for pid, handle in handles.items()
            # A program that only runs inside a terminal has no window, wherever it is installed.
            if not table[pid].tty or ttys.count_opened(table, pid)
        ]
        front = output_of(
            "lsappinfo", "info", "-only", "pid", output_of("lsappinfo", "front").strip()
        )
        number = re.search(r'pid"?\s*=\s*(\d+)', front)
        return WindowList(windows, handles.get(int(number[1])) if number else None)

    def activate(self, handle: str) -> bool:
        bundle = _bundle_of(handle)
        listed = self.list_windows().windows
        running = {each.handle for each in listed if _bundle_of(each.handle) == bundle}
        # `open` would start an application that has quit, and chooses among several by itself.
        return handle in running and succeeds("open", "-a", bundle) and len(running) == 1


def _handles(table: Mapping[int, ttys.TtyRow]) -> dict[int, str]:
    """Return the handle of each process that is part of an application, by pid."""
    bundles = {
        pid: found[1]
        for pid, row in table.items()
        # Python runs from a bundle too, and is no terminal.
        if (found := _BUNDLED.fullmatch(row.path)) and "/Python.app/" not in row.path
    }

    def first_process(pid: int) -> int:
        parent = table[pid].parent
        return first_process(parent) if bundles.get(parent) == bundles[pid] else pid

    return {pid: f"{first_process(pid)} {bundle}" for pid, bundle in bundles.items()}


def _bundle_of(handle: str) -> str:
    return handle.partition(" ")[2]
