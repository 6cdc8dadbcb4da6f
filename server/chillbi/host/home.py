"""The folder that holds everything Chillbi stores."""

import os
from pathlib import Path

PREFERENCES = "window-prefs.json"


def find_home() -> Path:
    """`$CHILLBI_HOME`, else `~/.chillbi`. Absolute, since detached processes start elsewhere."""
    return Path(os.path.abspath(os.path.expanduser(os.environ.get("CHILLBI_HOME") or "~/.chillbi")))


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
