"""Hyprland, through `hyprctl`."""

from chillbi.terminals.programs import ask, parse
from chillbi.terminals.window_list import ListedWindow, WindowList


class HyprlandManager:
    def list_windows(self) -> WindowList:
        clients = parse(ask("hyprctl", "-j", "clients")) or ()
        active = parse(ask("hyprctl", "-j", "activewindow")) or {}
        windows = [ListedWindow(c["address"], c.get("pid"), c.get("title") or "") for c in clients]
        return WindowList(windows, active.get("address"))

    def handle_of(self, window_id: int) -> str | None:
        return None

    def activate(self, handle: str) -> bool:
        # With a Lua configuration (0.55 and later) only the second form is understood.
        if ask("hyprctl", "dispatch", "focuswindow", f"address:{handle}").strip() != "ok":
            ask("hyprctl", "dispatch", f'hl.dsp.focus({{ window = "address:{handle}" }})')
        return False
