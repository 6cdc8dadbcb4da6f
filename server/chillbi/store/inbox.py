"""The folder where each hook leaves its report, for whoever next holds the state's lock.

Leaving one takes no lock, so an agent never waits. This module imports little, since a hook's
process needs nothing else of the store while a hub runs.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.system import files
from chillbi.system.home import make_private_folder

FOLDER = "inbox"
MAX_REPORTS = 20_000  # reached only if the state stays locked or unwritable for many hours
_SUFFIX = ".1.json"  # with the format's version: a release leaves a later one's reports alone
_DRAFT_SECONDS = 60 * 60


class Inbox:
    def __init__(self, home: Path) -> None:
        self._folder = home / FOLDER

    def names(self) -> list[str]:
        """Return the names of the waiting reports, oldest first."""
        try:
            return sorted(name for name in os.listdir(self._folder) if name.endswith(_SUFFIX))
        except (FileNotFoundError, NotADirectoryError, PermissionError):
            return []

    def put(self, at: float, data: bytes) -> int:
        """Add a report, and return how many are waiting now."""
        if (waiting := len(self.names())) >= MAX_REPORTS:
            raise Refusal(f"{self._folder} is full, since the state cannot be changed.")
        name = f"{at:018.6f}-{time.perf_counter_ns():020}-{os.urandom(4).hex()}{_SUFFIX}"
        try:
            files.write_atomic(self._folder / name, data, sync=False)
        except FileNotFoundError:
            make_private_folder(self._folder.parent)
            make_private_folder(self._folder)
            files.write_atomic(self._folder / name, data, sync=False)
        return waiting + 1

    def read(self, name: str) -> bytes | None:
        return files.read_bytes(self._folder / name)

    def remove(self, names: list[str]) -> None:
        for name in names:
            with suppress(OSError):  # the state records it as applied
                files.remove(self._folder / name)

    def remove_old_drafts(self) -> None:
        """Delete what hooks left that were killed as they wrote."""
        for draft in self._folder.glob(".*"):
            with suppress(OSError):
                if abs(time.time() - draft.stat().st_mtime) > _DRAFT_SECONDS:
                    draft.unlink()
