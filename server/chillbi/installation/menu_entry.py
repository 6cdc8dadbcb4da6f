"""The entry in the system's launcher: a `.desktop` file, an app bundle or a Start-menu shortcut."""

import os
import plistlib
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from chillbi import __version__
from chillbi.installation.app_folder import AppFolder, command_of, data_folder, opening_words
from chillbi.resources import PACKAGE
from chillbi.system import files
from chillbi.system.home import folder_from

BUNDLE_ID = "app.chillbi.pet"
_ICON = PACKAGE.parent.parent / ".claude-plugin" / "icon.png"


def entry_path() -> Path:
    if sys.platform == "win32":
        start_menu = folder_from("APPDATA", "~/AppData/Roaming") / "Microsoft/Windows/Start Menu"
        return start_menu / "Programs" / "Chillbi.lnk"
    if sys.platform == "darwin":
        return Path.home() / "Applications" / "Chillbi.app"
    return data_folder() / "applications" / "chillbi.desktop"


def is_taken(app: AppFolder) -> bool:
    """Return whether the user has an entry of their own by that name."""
    return os.path.lexists(entry_path()) and str(entry_path()) not in app.recorded("entries")


def add(app: AppFolder) -> None:
    if is_taken(app):
        return
    path, words = entry_path(), opening_words(command_of(app.python))
    app.make_folder(path.parent)
    app.record("entries", path)
    if sys.platform == "win32":
        from chillbi.installation.windows import write_shortcut

        write_shortcut(path, words, _save_icon(app.path / "icon.ico"))
    elif sys.platform == "darwin":
        write_bundle(path, words)
    else:
        icon = _save_icon(app.path / "icon.png")
        files.write_atomic(path, desktop_file(words, icon), mode=0o644)


def remove(app: AppFolder) -> None:
    for path in map(Path, app.recorded("entries")):
        if path.suffix == ".app" and path.exists():
            shutil.rmtree(path)
        elif path.suffix in (".desktop", ".lnk"):
            files.remove(path)


def desktop_file(words: Sequence[str], icon: Path | None = None) -> bytes:
    # GLib looks for the program before it reads `%%` as `%`, so `env` stands in front.
    quoted = (re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") for word in words)
    keys = {
        "Type": "Application",
        "Name": "Chillbi",
        "Name[ko]": "칠비",
        "Comment": "Shows what your coding agents are doing",
        "Comment[ko]": "코딩 에이전트가 무엇을 하는지 보여 줍니다",
        "Exec": " ".join(["env", *(f'"{word}"' for word in quoted)]),
        **({"Icon": str(icon)} if icon else {}),
        "Categories": "Development;",
        "StartupNotify": "false",
        "StartupWMClass": "Chillbi",
    }
    lines = [f"{key}={value}".replace("\\", "\\\\") for key, value in keys.items()]
    return "\n".join(["[Desktop Entry]", *lines, ""]).encode(errors="surrogateescape")


def write_bundle(bundle: Path, words: Sequence[str]) -> None:
    contents = bundle / "Contents"
    for name in ("MacOS", "Resources"):
        (contents / name).mkdir(parents=True, exist_ok=True)
    about = {
        "CFBundleName": "Chillbi",
        "CFBundleIdentifier": BUNDLE_ID,
        "CFBundlePackageType": "APPL",
        "CFBundleExecutable": "chillbi",
        "CFBundleIconFile": "chillbi.icns",
        "CFBundleShortVersionString": __version__,
        "LSUIElement": True,  # it exits once the pet is open, so it needs no place in the Dock
        # Without this, macOS runs a bundle whose program is a script under Rosetta.
        "LSArchitecturePriority": ["arm64", "x86_64"],
    }
    files.write_atomic(contents / "Info.plist", plistlib.dumps(about), mode=0o644)
    script = os.fsencode(f"#!/bin/sh\nexec {shlex.join(words)}\n")
    files.write_atomic(contents / "MacOS" / "chillbi", script, mode=0o755)
    _save_icon(contents / "Resources" / "chillbi.icns")


def _save_icon(path: Path) -> Path:
    from PIL import Image  # the installer shows its plan before it has any library

    with Image.open(_ICON) as icon:
        icon.save(path)
    return path
