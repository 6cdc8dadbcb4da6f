"""Lists and raises windows on X11, through any window manager that follows EWMH."""

from chillbi.system.xlib import ALL_DESKTOPS, FROM_PAGER, XConnection
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager


class X11Manager(WindowManager):
    def __init__(self, connection: XConnection) -> None:
        self._x = connection

    def list_windows(self) -> WindowList:
        windows = [self._describe(window) for window in self._clients()]
        active = self._x.numbers(self._x.root, "_NET_ACTIVE_WINDOW")
        return WindowList(windows, str(active[0]) if any(active) else None)

    def handle_of(self, window_id: int) -> str | None:
        clients = self._clients()
        # Some terminals put the id of an inner window in `$WINDOWID`.
        while 0 < window_id < 2**32 and window_id not in clients:
            window_id = self._x.parent(window_id)
        return str(window_id) if window_id in clients else None

    def activate(self, handle: str) -> bool:
        desktop = self._x.numbers(int(handle), "_NET_WM_DESKTOP")
        if desktop and desktop[0] != ALL_DESKTOPS:
            self._x.ask_window_manager(self._x.root, "_NET_CURRENT_DESKTOP", desktop[0])
        self._x.ask_window_manager(int(handle), "_NET_ACTIVE_WINDOW", FROM_PAGER)
        return False

    def announce_startup(self, message: str) -> None:
        """Send a message of the startup notification protocol, such as `new: ID=...`."""
        self._x.broadcast_text("_NET_STARTUP_INFO_BEGIN", "_NET_STARTUP_INFO", message)

    def _clients(self) -> list[int]:
        return self._x.numbers(self._x.root, "_NET_CLIENT_LIST")

    def _describe(self, window: int) -> ListedWindow:
        pid = next(iter(self._x.numbers(window, "_NET_WM_PID")), None)
        title = self._x.text(window, "_NET_WM_NAME") or self._x.text(window, "WM_NAME")
        return ListedWindow(str(window), pid, title)
