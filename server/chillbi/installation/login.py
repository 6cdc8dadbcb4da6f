"""*Start at login.* The system's own entry is the only record of whether it is on."""

import plistlib
import sys
from collections.abc import Sequence
from pathlib import Path

from chillbi.installation.app_folder import find_app_folder, opening_words
from chillbi.installation.menu_entry import BUNDLE_ID, desktop_file
from chillbi.system import files
from chillbi.system.home import folder_from

if sys.platform == "win32":
    from chillbi.installation import windows


def is_on() -> bool:
    if sys.platform == "win32":
        return windows.starts_at_login()
    # A desktop's own settings turn an entry off with one of these lines.
    lines = (files.read_bytes(_entry()) or b"").splitlines()
    return bool(lines) and not {b"Hidden=true", b"X-GNOME-Autostart-enabled=false"} & set(lines)


def has_entry() -> bool:
    """Return whether there is an entry to remove, even one that the desktop has turned off."""
    return is_on() or _entry().exists()


def turn_on(command: Sequence[str]) -> None:
    """Have the pet opened at each login, by the words that run `chillbi`."""
    words = opening_words(command)
    if sys.platform == "win32":
        windows.run_at_login(words)
        return
    if (app := find_app_folder()).is_installed:
        app.record_environment()
        app.make_folder(_entry().parent)
    _entry().parent.mkdir(parents=True, exist_ok=True)
    content = launch_agent(words) if sys.platform == "darwin" else desktop_file(words)
    files.write_atomic(_entry(), content, mode=0o644)


def turn_off() -> None:
    if sys.platform == "win32":
        windows.run_at_login([])
    else:
        files.remove(_entry())


def launch_agent(words: Sequence[str]) -> bytes:
    job = {
        "Label": BUNDLE_ID,
        "ProgramArguments": list(words),
        "RunAtLoad": True,
        "LimitLoadToSessionType": "Aqua",
        "ProcessType": "Interactive",  # or launchd would throttle the pet's animation
        "AbandonProcessGroup": True,  # the pet outlives the command that opens it
    }
    return plistlib.dumps(job)


def _entry() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{BUNDLE_ID}.plist"
    # Not `chillbi.desktop`, which is what a desktop's settings or the user would call their own.
    return folder_from("XDG_CONFIG_HOME", "~/.config") / "autostart" / f"{BUNDLE_ID}.desktop"
