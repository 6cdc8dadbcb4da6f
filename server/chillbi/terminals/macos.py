"""Lists and raises whole applications on macOS, since single windows need a permission."""

import re

from chillbi.terminals.programs import output_of, succeeds
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager


class MacManager(WindowManager):
    def list_windows(self) -> WindowList:
        windows = []
        for line in output_of("ps", "-A", "-ww", "-o", "pid=", "-o", "comm=").splitlines():
            pid, _, program = line.strip().partition(" ")
            bundle, found, _ = program.strip().partition(".app/")
            # Python runs from a bundle too, and is no terminal.
            if found and bundle.startswith("/") and not bundle.endswith("/Python"):
                windows.append(ListedWindow(f"{bundle}.app", int(pid), ""))
        front = output_of(
            "lsappinfo", "info", "-only", "pid", output_of("lsappinfo", "front").strip()
        )
        number = re.search(r'pid"?\s*=\s*(\d+)', front)
        focus = (w.handle for w in windows if number and w.pid == int(number[1]))
        return WindowList(windows, next(focus, None))

    def activate(self, handle: str) -> bool:
        return succeeds("open", "-a", handle)
