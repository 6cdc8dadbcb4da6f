"""The folder that holds everything Chillbi stores."""

import os
from pathlib import Path

DEFAULT_HOME = "~/.chillbi"


def folder_from(variable: str, default: str) -> Path:
    """Return the folder that an environment variable names, or the default. `~` is expanded."""
    return Path(os.path.abspath(os.path.expanduser(os.environ.get(variable) or default)))


def find_home() -> Path:
    return folder_from("CHILLBI_HOME", DEFAULT_HOME)


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
