"""Reading and writing files so that a crash leaves the old content or the new, never a mix."""

import os
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from chillbi import jsontext
from chillbi.jsontext import Json

_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
_DRAFT = ".draft"
T = TypeVar("T")


def read_bytes(path: Path) -> bytes | None:
    """Return the file's content, or None if there is no such file."""
    try:
        return _with_retries(path.read_bytes)
    except FileNotFoundError:
        return None


def read_object(path: Path) -> Json:
    """Return the JSON object in a file whose loss is harmless, or {} after any fault."""
    try:
        value = jsontext.decode(data) if (data := read_bytes(path)) else None
    except (OSError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}


def link_target(path: Path) -> Path:
    """Return the file to replace so that a symbolic link at `path` stays a link."""
    return path.resolve() if path.is_symlink() else path


def write_atomic(path: Path, data: bytes, *, sync: bool = True, mode: int = 0o600) -> None:
    write_together({path: data}, sync=sync, mode=mode)


def write_together(files: Mapping[Path, bytes], *, sync: bool = True, mode: int = 0o600) -> None:
    """Replace each file atomically. All are written first, so a full disk changes none."""
    writer = f"{os.getpid()}-{threading.get_native_id()}"
    drafts = {path: path.with_name(f".{path.name}.{writer}{_DRAFT}") for path in files}
    try:
        for path, data in files.items():
            with open(os.open(drafts[path], _WRITE | os.O_TRUNC, mode), "wb") as file:
                file.write(data)
                if sync:
                    file.flush()
                    _sync(file.fileno())
        for path, draft in drafts.items():
            replace(draft, path)
    except BaseException:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
        raise
    if sync:
        for folder in {path.parent for path in files}:
            _sync_folder(folder)


def find_drafts(path: Path) -> list[Path]:
    """Return the drafts of this file, which killed writers may have left."""
    named = (each for each in path.parent.iterdir() if each.name.startswith(f".{path.name}."))
    return [each for each in named if each.suffix == _DRAFT]


def remove_drafts(path: Path) -> None:
    """Delete the drafts that killed writers of this file left. The caller holds their lock."""
    for draft in find_drafts(path):
        with suppress(OSError):
            draft.unlink()


def write_in_place(path: Path, data: bytes) -> None:
    """Overwrite a small JSON file with one system call, unsynced.

    Renaming over a file makes ext4 and others flush it, at several times the cost.
    """
    fd = os.open(path, _WRITE, 0o600)
    try:
        # JSON allows trailing spaces. Writing them first reserves any new room, so that a full disk
        # fails before the old content is touched. They also overwrite the old content's tail.
        size = os.lseek(fd, 0, os.SEEK_END)
        if len(data) > size:
            _write_all(fd, b" " * (len(data) - size))
        os.lseek(fd, 0, os.SEEK_SET)
        _write_all(fd, data.ljust(size))
        if size - len(data) > 1024:
            os.ftruncate(fd, len(data))
    finally:
        os.close(fd)


def _write_all(fd: int, data: bytes) -> None:
    while data:
        data = data[os.write(fd, data) :]


def replace(source: Path, target: Path) -> None:
    _with_retries(lambda: source.replace(target))


def remove(path: Path) -> None:
    """Delete a file that others may be reading, if it is there."""
    with suppress(FileNotFoundError):
        _with_retries(path.unlink)


def _with_retries(action: Callable[[], T]) -> T:
    """Run the action, with retries on Windows, where an open file cannot be replaced or deleted."""
    if sys.platform == "win32":
        for _ in range(500):  # many short tries, to find a gap between readers
            with suppress(PermissionError):
                return action()
            time.sleep(0.002)
    return action()


def _sync(fd: int) -> None:
    if sys.platform == "darwin":  # its fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(fd, fcntl.F_FULLFSYNC)
            return
    os.fsync(fd)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network file systems cannot
        fd = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(fd)
        finally:
            os.close(fd)
