"""macOS, where a whole application counts as one window: reaching more needs a permission."""

import re

from chillbi.terminals.programs import ask, succeeds
from chillbi.terminals.window_list import ListedWindow, WindowList


class MacManager:
    def list_windows(self) -> WindowList:
        windows = []
        for line in ask("ps", "-A", "-ww", "-o", "pid=", "-o", "comm=").splitlines():
            pid, _, program = line.strip().partition(" ")
            bundle, found, _ = program.strip().partition(".app/")
            # Python runs from a bundle too, and is no terminal.
            if found and bundle.startswith("/") and not bundle.endswith("/Python"):
                windows.append(ListedWindow(f"{bundle}.app", int(pid), ""))
        front = ask("lsappinfo", "info", "-only", "pid", ask("lsappinfo", "front").strip())
        number = re.search(r'pid"?\s*=\s*(\d+)', front)
        focus = (w.handle for w in windows if number and w.pid == int(number[1]))
        return WindowList(windows, next(focus, None))

    def handle_of(self, window_id: int) -> str | None:
        return None

    def activate(self, handle: str) -> bool:
        return succeeds("open", "-a", handle)
