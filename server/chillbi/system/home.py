"""The folder that holds everything Chillbi stores."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

# What the server runs as it starts takes either kind and uses `os.path`: pathlib costs 8 ms.
StrPath = str | os.PathLike[str]

PREFERENCES = "window-prefs.json"


def home_path() -> str:
    """`$CHILLBI_HOME`, else `~/.chillbi`. Absolute, since detached processes start elsewhere."""
    return os.path.abspath(os.path.expanduser(os.environ.get("CHILLBI_HOME") or "~/.chillbi"))


def find_home() -> "Path":
    from pathlib import Path

    return Path(home_path())


def make_private_folder(folder: StrPath) -> None:
    os.makedirs(folder, mode=0o700, exist_ok=True)
