"""Changing a project's files: atomically, and keeping whatever is replaced or deleted."""

import os
import stat
import time
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.host.files import read_bytes, write_atomic
from chillbi.story.text import MAX_TEXT_BYTES, Document, read_document, read_text, storable

PRIVATE = ".chillbi"  # the workshop's own files, in a project and in the stories folder
HISTORY = f"{PRIVATE}/history"


def write_file(path: Path, data: bytes) -> None:
    """An existing file keeps its mode, and a link stays a link."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    write_atomic(path, data, mode=0o666 if mode is None else mode)
    if mode is not None:
        path.chmod(mode)  # the umask may have narrowed it


def files_under(root: Path, skip: tuple[str, ...] = ()) -> list[str]:
    """Relative paths with forward slashes. Links are not followed."""
    return _paths_under(root, skip, stat.S_ISREG)


def links_under(root: Path, skip: tuple[str, ...]) -> list[str]:
    return _paths_under(root, skip, stat.S_ISLNK)


def _paths_under(root: Path, skip: tuple[str, ...], is_wanted: Callable[[int], bool]) -> list[str]:
    found = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name not in skip]
        paths = [Path(folder, name) for name in (*subfolders, *names) if name not in skip]
        found += [p.relative_to(root).as_posix() for p in paths if is_wanted(p.lstat().st_mode)]
    return sorted(found)


def subfolders(root: Path) -> list[str]:
    paths = root.iterdir() if root.is_dir() else ()
    return sorted(path.name for path in paths if path.is_dir() and not path.name.startswith("."))


def free_stamp(shelf: Path, now: float) -> str:
    """A new folder name on the shelf, which sorts by time."""
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(now))
    names = (f"{stamp}-{number:03}" for number in count(1))
    return next(name for name in names if not (shelf / name).exists())


class Folder:
    """Files by relative path. Whoever writes holds the library's lock."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def has(self, file: str) -> bool:
        return (self.root / file).is_file()

    def document(self, file: str) -> Document:
        return read_document(self.root / file)

    def text(self, file: str) -> str:
        return read_text(self.root / file)

    def _encoded(self, file: str, text: str) -> bytes:
        """Text in the encoding and line ends that the file has now."""
        try:
            document = self.document(file)
        except Refusal:  # saving over an unreadable file is one way to mend it
            document = Document()
        return within_limit(document.encode(storable(text).replace("\n", document.newline)))

    def save_texts(self, texts: Mapping[str, str], now: float) -> str | None:
        return self.save({file: self._encoded(file, text) for file, text in texts.items()}, now)

    def save(self, changes: Mapping[str, bytes | None], now: float) -> str | None:
        """Write each file, or delete it for None. Returns the id of the backup, if one was made."""
        before = {file: read_bytes(self.root / file) for file in changes}
        changed = {file: data for file, data in changes.items() if data != before[file]}
        backup = self.keep({f: old for f in changed if (old := before[f]) is not None}, now)
        for file, data in changed.items():
            if data is None:
                (self.root / file).unlink(missing_ok=True)
            else:
                write_file(self.root / file, data)
        return backup

    def keep(self, files: Mapping[str, bytes], now: float) -> str | None:
        if not files:
            return None
        backup = free_stamp(self.root / HISTORY, now)
        (self.root / PRIVATE).mkdir(mode=0o700, exist_ok=True)
        for file, data in files.items():
            write_file(self.root / HISTORY / backup / file, data)
        return backup

    def backups(self) -> list[str]:
        """Newest first."""
        return subfolders(self.root / HISTORY)[::-1]

    def backup_files(self, backup: str) -> list[str]:
        return files_under(self.root / HISTORY / backup)

    def restore(self, backup: str, now: float) -> str | None:
        shelf = self.root / HISTORY / backup
        return self.save({file: (shelf / file).read_bytes() for file in files_under(shelf)}, now)


def within_limit(data: bytes) -> bytes:
    if len(data) > MAX_TEXT_BYTES:
        raise Refusal(f"Nothing was saved: the file would pass {MAX_TEXT_BYTES // 2**20} MB.")
    return data
