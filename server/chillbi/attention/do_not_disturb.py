"""Reads the system's Do Not Disturb. Where it cannot be read, it counts as off."""

import ctypes
import os
import sys
from pathlib import Path

from chillbi.attention import bus
from chillbi.system.files import read_object
from chillbi.terminals.programs import output_of

_NOTIFICATIONS, _PATH = "org.freedesktop.Notifications", "/org/freedesktop/Notifications"
_GET = "org.freedesktop.DBus.Properties.Get"


def is_on() -> bool:
    """Return whether Do Not Disturb is on. This may run programs, and so may block."""
    if sys.platform == "win32":
        return _on_windows()
    elif sys.platform == "darwin":
        return _on_macos()
    else:
        return _on_linux()


def _on_linux() -> bool:
    desktop = os.environ.get("XDG_CURRENT_DESKTOP", "").lower()
    if "gnome" in desktop:
        setting = "org.gnome.desktop.notifications", "show-banners"
        return "false" in output_of("gsettings", "get", *setting)
    if not bus.is_running(_NOTIFICATIONS):
        return False
    server = bus.call(_NOTIFICATIONS, _PATH, f"{_NOTIFICATIONS}.GetServerInformation").lower()
    if "dunst" in server:
        answer = bus.call(_NOTIFICATIONS, _PATH, _GET, "org.dunstproject.cmd0", "paused")
    elif "mako" in server:
        return not {"do-not-disturb", "dnd"}.isdisjoint(output_of("makoctl", "mode").split())
    elif "swaynotificationcenter" in server:
        answer = output_of("swaync-client", "--get-dnd", "--skip-wait")
    elif "xfce" in server:
        answer = output_of("xfconf-query", "-c", "xfce4-notifyd", "-p", "/do-not-disturb")
    else:  # KDE's, which others have copied
        answer = bus.call(_NOTIFICATIONS, _PATH, _GET, _NOTIFICATIONS, "Inhibited")
    return "true" in answer


def _on_macos() -> bool:
    """Return whether a Focus was turned on by hand. macOS may refuse to let the file be read."""
    stores = read_object(Path.home() / "Library/DoNotDisturb/DB/Assertions.json").get("data")
    return isinstance(stores, list) and any(
        isinstance(store, dict) and store.get("storeAssertionRecords") for store in stores
    )


if sys.platform == "win32":

    def _on_windows() -> bool:
        """Return whether a quiet hours profile is active. No documented call tells that."""
        query = getattr(ctypes.WinDLL("ntdll"), "NtQueryWnfStateData", None)
        name = ctypes.c_uint64(0x0D83063EA3BF1C75)  # WNF_SHEL_QUIETHOURS_ACTIVE_PROFILE_CHANGED
        stamp, profile, size = ctypes.c_uint32(), ctypes.c_uint32(), ctypes.c_uint32(4)
        answers = map(ctypes.byref, (stamp, profile, size))
        if query is None or query(ctypes.byref(name), None, None, *answers):
            return False
        return profile.value != 0
