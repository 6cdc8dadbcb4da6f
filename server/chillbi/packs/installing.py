"""Installs packs in Chillbi's home and removes them. Only what it installed is ever deleted."""

import errno
import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.packs.finding import OURS, Found, copies, holds_no_pack, own_folder
from chillbi.packs.ids import id_of, plain_name
from chillbi.packs.manifest import Pack, marks_a_pack, read_pack
from chillbi.packs.receipts import delete_receipt, read_receipt, write_receipt
from chillbi.packs.staging import copy_files, copy_pack, pack_files
from chillbi.system import files
from chillbi.system.home import make_private_folder
from chillbi.system.lock import FileLock

_KEPT_FOLDER = "removed-packs"
_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")  # of file managers


class Installed(NamedTuple):
    id: str
    outcome: Literal["added", "renumbered", "replaced", "unchanged"]
    kept: Path | None = None  # where the replaced pack went, if any of it may be the user's work


class Removed(NamedTuple):
    kept: Path | None  # where the pack's files went that may be the user's work
    left: Path | None  # the pack's folder, if other files remain in it


class _Contents(NamedTuple):
    """The files in a pack's folder, by their paths in it."""

    installed: list[Path]  # exactly as `add` wrote them
    doubtful: list[Path]  # part of the pack, but edited since, or with no receipt
    others: list[Path]


def install(home: Path, pack: Pack, *, replace: bool = False) -> Installed:
    """Copy a staged pack in. If its id is taken, number it, or with `replace` take the id over."""
    wanted = plain_name(pack.handle)
    with _work_folder(home) as work:
        names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        name = next(name for name in names if replace or _is_free(home, name, pack, work))
        target, new = own_folder(home) / name, work / "new"
        if _holds(target, pack, work):
            return Installed(id_of(name), "unchanged")
        copy_files(pack.folder, new)
        receipt = {place.as_posix(): _digest_of(new / place) for place in _files(new)}
        installed = Installed(id_of(name), "added" if name == wanted else "renumbered")
        if not os.path.lexists(target):
            files.replace(new, target)
        elif _has_room(target, pack):
            for path in sorted(new.iterdir(), key=marks_a_pack):
                files.replace(path, target / path.name)
        else:
            installed = Installed(id_of(name), "replaced", _swap(home, target, new))
        write_receipt(home, name, receipt)
    return installed


def _swap(home: Path, target: Path, new: Path) -> Path | None:
    """Put a new pack in an old one's place. Return where the old one is kept, if it is."""
    if not (target.is_dir() or target.is_symlink()):
        raise Refusal(f"{target} is a file of yours. Move it away, then try again.")
    contents = _sort_out(home, target)
    if strays := [place for place in contents.others if not (new / place).is_file()]:
        raise Refusal(
            f"{target / strays[0]} is no part of the installed pack, so nothing was replaced. "
            "Move that file away, or leave out --replace."
        )
    kept = _unused_place(home, target.name) if contents.doubtful or contents.others else None
    old = kept or new.with_name("old")
    _move(target, old)
    try:
        files.replace(new, target)
    except BaseException:
        _move(old, target)
        raise
    return kept


def uninstall(home: Path, pack_id: str) -> Removed:
    """Remove Chillbi's copy, valid or broken. Another app's folder is never touched."""
    copy = next(copies(home, pack_id), None)
    if copy is None:
        raise Refusal(f"There is no pack {quoted(pack_id)}. `chillbi pack list` shows them.")
    folder = copy.pack.folder if isinstance(copy, Found) else copy.folder
    if copy.origin != OURS:
        raise Refusal(
            f"{pack_id} belongs to {copy.origin.title()}, and Chillbi only reads it. "
            f"Remove it there, or delete {folder}."
        )
    with _work_folder(home) as work:
        installed, doubtful, others = _sort_out(home, folder)
        kept = _unused_place(home, folder.name) if doubtful else None
        if not others and not (installed and doubtful):
            _move(folder, kept or work / "old")
        else:
            # The manifest goes last, so that a removal which was cut short can be finished.
            for place in sorted([*installed, *doubtful], key=marks_a_pack):
                _move(folder / place, (kept if kept and place in doubtful else work) / place)
                _remove_emptied(folder, place)
        if folder.exists():  # an empty receipt keeps what remains from being listed as broken
            write_receipt(home, folder.name, {})
        else:
            delete_receipt(home, folder.name)
    return Removed(kept, folder if others else None)


def _sort_out(home: Path, folder: Path) -> _Contents:
    contents = _Contents([], [], [])
    if folder.is_symlink():  # only the link goes
        return contents
    receipt = read_receipt(home, folder.name)
    parts = {folder / place for place in receipt} | set(filter(marks_a_pack, folder.iterdir()))
    if not receipt:  # the user made the folder, or 1.0 or 1.1 installed it
        with suppress(Refusal):
            parts |= set(pack_files(read_pack(folder)))
    for place in _files(folder):
        if folder / place in parts:
            is_ours = receipt.get(place.as_posix()) == _digest_of(folder / place)
            (contents.installed if is_ours else contents.doubtful).append(place)
        elif place.name not in _SYSTEM_FILES:
            contents.others.append(place)
    return contents


def _unused_place(home: Path, name: str) -> Path:
    make_private_folder(home / _KEPT_FOLDER)
    places = (home / _KEPT_FOLDER / (f"{name}-{n}" if n > 1 else name) for n in count(1))
    return next(place for place in places if not os.path.lexists(place))


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        files.replace(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # `packs/` may be a link to another disk
            raise
        shutil.move(source, target)


def _remove_emptied(folder: Path, place: Path) -> None:
    with suppress(OSError):
        for parent in place.parents:
            (folder / parent).rmdir()


@contextmanager
def _work_folder(home: Path) -> Iterator[Path]:
    """Yield a hidden folder among the packs, so that one rename adds or removes a pack."""
    work = own_folder(home) / ".bench"
    with FileLock(home / "packs.lock"):
        shutil.rmtree(work, ignore_errors=True)  # what a killed process left
        make_private_folder(work.parent)
        work.mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)


def _is_free(home: Path, name: str, pack: Pack, work: Path) -> bool:
    """Return whether the name is unused, or used by the same pet."""
    ours = own_folder(home) / name
    if os.path.lexists(ours) and not _has_room(ours, pack):
        return _holds(ours, pack, work)
    others = [copy.pack for copy in copies(home, id_of(name)) if isinstance(copy, Found)]
    return not others or others[0].images[0].read_bytes() == pack.images[0].read_bytes()


def _holds(folder: Path, pack: Pack, work: Path) -> bool:
    """Return whether the folder holds the same pack, ignoring files that are no part of one."""
    with suppress(Refusal, OSError), TemporaryDirectory(dir=work) as tidy:
        copy_pack(read_pack(folder), Path(tidy))
        return _bytes_in(Path(tidy)) == _bytes_in(pack.folder)
    return False


def _has_room(folder: Path, pack: Pack) -> bool:
    """Return whether the pack can join the files that a removed one left, and replace none."""
    taken = (os.path.lexists(folder / path.name) for path in pack.folder.iterdir())
    return holds_no_pack(folder) and not any(taken)


def _bytes_in(folder: Path) -> dict[Path, bytes]:
    return {place: (folder / place).read_bytes() for place in _files(folder)}


def _files(folder: Path) -> list[Path]:
    """Return the relative path of all but the folders. A link is listed, and not followed."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(path.relative_to(folder) for path in paths)


def _digest_of(path: Path) -> str:
    """Return a regular file's digest, or "" for a link or anything else that `add` never writes."""
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
