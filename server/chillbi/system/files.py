"""Reading and writing files so that a crash leaves the old content or the new, never a mix."""

import _thread
import os
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.system.home import StrPath

_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_WRITE = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)
_DRAFT = ".draft"
T = TypeVar("T")


def read_bytes(path: StrPath) -> bytes | None:
    """The file's content, or None if there is no such file."""
    try:
        fd = _open_to_read(path)  # `open` makes three more system calls
    except FileNotFoundError:
        return None
    try:
        chunks = []
        while chunk := os.read(fd, 1 << 16):
            chunks.append(chunk)
        return b"".join(chunks)
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    finally:
        os.close(fd)


def _open_to_read(path: StrPath) -> int:
    if sys.platform == "win32":
        return _patiently(lambda: os.open(path, _READ))
    return os.open(path, _READ)


def read_object(path: StrPath) -> Json:
    """The JSON object in a file whose loss is harmless: any fault gives an empty one."""
    try:
        value = jsontext.decode_file(data) if (data := read_bytes(path)) else None
    except (OSError, ValueError):
        return {}
    return value if isinstance(value, dict) else {}


def link_target(path: StrPath) -> str:
    """The file to replace so that a symbolic link at `path`, if there is one, stays a link."""
    return os.path.realpath(path) if os.path.islink(path) else os.fspath(path)


def write_atomic(path: StrPath, data: bytes, *, sync: bool = True, mode: int = 0o600) -> None:
    write_together({os.fspath(path): data}, sync=sync, mode=mode)


def write_together(files: Mapping[str, bytes], *, sync: bool = True, mode: int = 0o600) -> None:
    """Replace each file atomically. All are written first, so a full disk changes none."""
    writer = f"{os.getpid()}-{_thread.get_native_id()}"
    drafts = {path: f"{_draft_prefix(path)}{writer}{_DRAFT}" for path in files}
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
                os.unlink(draft)
        raise
    if sync:
        for folder in {os.path.dirname(path) or "." for path in files}:
            _sync_folder(folder)


def remove_drafts(path: StrPath) -> None:
    """Delete what killed writers of this file left. Call it holding the writers' lock."""
    folder, prefix = os.path.split(_draft_prefix(path))
    for name in os.listdir(folder):
        if name.startswith(prefix) and name.endswith(_DRAFT):
            with suppress(OSError):
                os.unlink(os.path.join(folder, name))


def _draft_prefix(path: StrPath) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.")


def write_in_place(path: StrPath, data: bytes) -> None:
    """Overwrite a small JSON file with one system call, unsynced.

    Renaming over a file makes ext4 and others flush it, at several times the cost.
    """
    fd = os.open(path, _WRITE, 0o600)
    try:
        # JSON allows trailing spaces. They claim any new room first, so that a full disk fails
        # before the old content is touched; and they cover the old tail until it is cut.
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


def replace(source: StrPath, target: StrPath) -> None:
    _patiently(lambda: os.replace(source, target))


def remove(path: StrPath) -> None:
    """Delete a file that others may be reading, if it is there."""
    with suppress(FileNotFoundError):
        _patiently(lambda: os.unlink(path))


def _patiently(action: Callable[[], T]) -> T:
    """On Windows an open file cannot be replaced or deleted, nor opened while it is replaced."""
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


def _sync_folder(folder: StrPath) -> None:
    with suppress(OSError):  # Windows and some network file systems cannot
        fd = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(fd)
        finally:
            os.close(fd)
