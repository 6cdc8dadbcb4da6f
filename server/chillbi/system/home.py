"""The folder that holds everything Chillbi stores."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

DEFAULT_HOME = "~/.chillbi"


def folder_from(variable: str, default: str) -> Path:
    """Return the folder that an environment variable names, or the default. `~` is expanded."""
    return Path(os.path.abspath(os.path.expanduser(os.environ.get(variable) or default)))


def find_home() -> Path:
    return folder_from("CHILLBI_HOME", DEFAULT_HOME)


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def keep_private(home: Path) -> None:
    """Close an existing home to other users, unless the folder must stay open to them."""
    with suppress(OSError, RuntimeError):
        mode = home.stat().st_mode
        if sys.platform == "win32" or not stat.S_ISDIR(mode) or not mode & 0o077:
            return
        # Such as /tmp, or the user's own folder and those above it.
        if not (mode & stat.S_ISVTX or Path.home().resolve().is_relative_to(home.resolve())):
            home.chmod(mode & 0o700)
