"""Lists and raises windows on Hyprland, through `hyprctl`."""

from chillbi.terminals.programs import output_of, parse_json
from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager


class HyprlandManager(WindowManager):
    def list_windows(self) -> WindowList:
        clients = parse_json(output_of("hyprctl", "-j", "clients")) or ()
        active = parse_json(output_of("hyprctl", "-j", "activewindow")) or {}
        windows = [ListedWindow(c["address"], c.get("pid"), c.get("title") or "") for c in clients]
        return WindowList(windows, active.get("address"))

    def activate(self, handle: str) -> bool:
        # With a Lua configuration (0.55 and later) only the second form is understood.
        if output_of("hyprctl", "dispatch", "focuswindow", f"address:{handle}").strip() != "ok":
            output_of("hyprctl", "dispatch", f'hl.dsp.focus({{ window = "address:{handle}" }})')
        return False
