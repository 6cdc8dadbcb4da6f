"""Lists and raises windows on Sway."""

from chillbi.system.sway import SwayClient
from chillbi.terminals.programs import PATIENCE_SECONDS
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager


class SwayManager(WindowManager):
    def __init__(self, socket_path: str) -> None:
        self._client = SwayClient(socket_path, PATIENCE_SECONDS)
        self._by_x11_id: dict[int | None, str] = {}

    def list_windows(self) -> WindowList:
        views = [node for node in self._client.nodes() if "pid" in node]
        self._by_x11_id = {view.get("window"): str(view["id"]) for view in views}
        return WindowList(
            [ListedWindow(str(view["id"]), view["pid"], view.get("name") or "") for view in views],
            next((str(view["id"]) for view in views if view.get("focused")), None),
        )

    def handle_of(self, window_id: int) -> str | None:
        return self._by_x11_id.get(window_id)

    def activate(self, handle: str) -> bool:
        return self._client.run(f"[con_id={handle}] focus")
