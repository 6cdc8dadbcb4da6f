"""Changing a project's files: all or none, and keeping whatever is replaced or deleted."""

import os
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.story.text import MAX_TEXT_BYTES, Document, clean, read_document, storable
from chillbi.system.files import read_bytes, remove, replace, write_atomic

PRIVATE = ".chillbi"  # the workshop's own files, in a project and in the stories folder
HISTORY = f"{PRIVATE}/history"


def write_file(path: Path, data: bytes) -> None:
    """Write a file atomically. An existing file keeps its mode, and a link stays a link."""
    _change_all({path: data})


def _change_all(changes: Mapping[Path, bytes | None]) -> None:
    """Write each file, or delete it for None. All are drafted first: a full disk changes none."""
    real = {path if data is None else path.resolve(): data for path, data in changes.items()}
    before = {path: read_bytes(path) for path in real} if len(real) > 1 else {}
    drafts = {path: path.with_name(f".{path.name}.new") for path in real}
    with ExitStack() as undo:
        for path, data in real.items():
            if data is not None:
                for folder in reversed([each for each in path.parents if not each.exists()]):
                    folder.mkdir()
                    undo.callback(_remove_if_empty, folder)
                undo.callback(remove, drafts[path])
                _write_like(path, drafts[path], data)
        for path, data in real.items():
            if data is None:
                remove(path)
            else:
                replace(drafts[path], path)
            if path in before:  # a later rename may fail, as when Windows holds that file open
                undo.callback(_change_all, {path: before[path]})
        undo.pop_all()


def _write_like(model: Path, path: Path, data: bytes) -> None:
    mode = stat.S_IMODE(model.stat().st_mode) if model.exists() else None
    write_atomic(path, data, mode=0o666 if mode is None else mode)
    if mode is not None:
        path.chmod(mode)  # the umask may have narrowed it


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def files_under(root: Path, skip: tuple[str, ...] = ()) -> list[str]:
    """Return the files' relative paths, with forward slashes. Links are not followed."""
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


def free_stamp(parent: Path, now: float) -> str:
    """Return an unused name for a subfolder, which sorts by time."""
    stamp = f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S}"
    names = (f"{stamp}-{number:03}" for number in count(1))
    return next(name for name in names if not (parent / name).exists())


class Folder:
    """Reads and saves files by relative path. A caller that writes holds the library's lock."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.encoding_notes: dict[str, str] = {}  # by file, for those read so far

    def locate(self, file: str) -> str:
        """Return the name that the file has on disk."""
        return file

    def path_of(self, file: str) -> Path:
        """Return the path by which to read or write the file."""
        return self.root / self.locate(file)

    def has(self, file: str) -> bool:
        return (self.root / self.locate(file)).is_file()

    def document(self, file: str) -> Document:
        document = read_document(self.path_of(file))
        for note in document.notes(self.locate(file)):
            self.encoding_notes[file] = note
        return document

    def text(self, file: str) -> str:
        return clean(self.document(file).raw)

    def encode_texts(self, texts: Mapping[str, str]) -> dict[str, bytes]:
        """Return changes for `save`: each text in its file's current encoding and line ends."""
        return {self.locate(file): self._encoded(file, text) for file, text in texts.items()}

    def _encoded(self, file: str, text: str) -> bytes:
        try:
            document = self.document(file)
        except Refusal:  # saving over an unreadable file is one way to mend it
            document = Document()
        return within_limit(document.encode(storable(text).replace("\n", document.newline)))

    def save_texts(self, texts: Mapping[str, str], now: float) -> str | None:
        return self.save(self.encode_texts(texts), now)

    def save(self, changes: Mapping[str, bytes | None], now: float) -> str | None:
        """Write each file, or delete it for None. Return the backup's id, if one was made."""
        before = {file: read_bytes(self.root / file) for file in changes}
        changed = {file: data for file, data in changes.items() if data != before[file]}
        replaced = {file: old for file in changed if (old := before[file]) is not None}
        with self.keeping(replaced, now) as backup:
            _change_all({self.root / file: data for file, data in changed.items()})
        return backup

    @contextmanager
    def keeping(self, files: Mapping[str, bytes], now: float) -> Iterator[str | None]:
        """Back the files up, and delete that backup if the block fails before changing any."""
        before = {file: read_bytes(self.root / file) for file in files}
        backup = self.keep(files, now)
        try:
            yield backup
        except BaseException:
            if backup and all(read_bytes(self.root / file) == old for file, old in before.items()):
                shutil.rmtree(self.root / HISTORY / backup, ignore_errors=True)
                _remove_if_empty(self.root / HISTORY)
            raise

    def keep(self, files: Mapping[str, bytes], now: float) -> str | None:
        """Back the files up, and return the backup's id."""
        if not files:
            return None
        backup = free_stamp(self.root / HISTORY, now)
        (self.root / PRIVATE).mkdir(mode=0o700, exist_ok=True)
        _change_all({self.root / HISTORY / backup / file: data for file, data in files.items()})
        return backup

    def backups(self) -> list[str]:
        """Return the backups' ids, newest first."""
        return subfolders(self.root / HISTORY)[::-1]

    def backup_files(self, backup: str) -> list[str]:
        return files_under(self.root / HISTORY / backup)

    def restore(self, backup: str, now: float) -> str | None:
        parent = self.root / HISTORY / backup
        return self.save({file: (parent / file).read_bytes() for file in files_under(parent)}, now)


def within_limit(data: bytes) -> bytes:
    if len(data) > MAX_TEXT_BYTES:
        raise Refusal(f"Nothing was saved: the file would pass {MAX_TEXT_BYTES // 2**20} MB.")
    return data
