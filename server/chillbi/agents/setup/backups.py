"""Copies of users' settings from before `setup`. They may hold keys, so they are in the home."""

import hashlib
import os
import re
import shutil
from pathlib import Path
from typing import NamedTuple, Self

from chillbi.system import files
from chillbi.system.home import DEFAULT_HOME, find_home, make_private_folder

FOLDER = "setup-backups"
_SOURCE = "source"  # holds the path of the user's file
_KEY = re.compile("[0-9a-f]{16}")
_IGNORE = ".gitignore"


class Backup(NamedTuple):
    """A folder that holds a file's path, and its earlier content unless there was no such file."""

    folder: Path

    @classmethod
    def of(cls, path: Path) -> Self:
        """Return the file's backup from whichever home has it, or else a new one in this home."""
        key = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()[:16]
        choices = [cls(parent / key) for parent in _parents()]
        return next((backup for backup in choices if backup.source()), choices[0])

    def source(self) -> Path | None:
        """Return the file that this is a backup of, or None if none has been saved."""
        try:
            return Path(os.fsdecode((self.folder / _SOURCE).read_bytes()))
        except OSError:
            return None

    def content(self) -> bytes | None:
        """Return the earlier content, or None if there was no file."""
        source = self.source()
        return files.read_bytes(self.folder / source.name) if source else None

    def save(self, path: Path, content: bytes | None) -> None:
        source = path.resolve()
        self.delete()
        self.make_folder()
        if content is not None:
            files.write_atomic(self.folder / source.name, content)
        files.write_atomic(self.folder / _SOURCE, os.fsencode(source))

    def make_folder(self) -> None:
        parent = self.folder.parent
        for folder in (parent.parent, parent, self.folder):
            make_private_folder(folder)
        (parent / _IGNORE).write_bytes(b"*\n")  # the home itself may lie in a dotfiles repository

    def delete(self) -> None:
        parent = self.folder.parent
        if self.folder.exists():
            shutil.rmtree(self.folder)
            if os.listdir(parent) == [_IGNORE]:
                shutil.rmtree(parent, ignore_errors=True)


def all_backups() -> list[Backup]:
    folders = (folder for parent in _parents() for folder in sorted(parent.glob("*")))
    return [Backup(folder) for folder in folders if _KEY.fullmatch(folder.name)]


def _parents() -> list[Path]:
    """Return the folders of backups. `setup` may have run before CHILLBI_HOME was set."""
    homes = dict.fromkeys((find_home(), Path(os.path.expanduser(DEFAULT_HOME))))
    return [home / FOLDER for home in homes]
