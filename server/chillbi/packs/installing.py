"""Installs packs in Chillbi's home and removes them. A failure leaves no partial pack."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from chillbi.errors import Refusal, quoted
from chillbi.packs.finding import OURS, Found, copies, own_folder
from chillbi.packs.ids import id_of, plain_name
from chillbi.packs.manifest import Pack, read_pack
from chillbi.packs.staging import copy_files, copy_pack, pack_files
from chillbi.system import files
from chillbi.system.lock import FileLock

_SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini")  # of file managers


class Installed(NamedTuple):
    id: str
    outcome: Literal["added", "renumbered", "replaced", "unchanged"]


def install(home: Path, pack: Pack, *, replace: bool = False) -> Installed:
    """Copy a staged pack in. If its id is taken, number it, or with `replace` take the id over."""
    wanted = plain_name(pack.handle)
    with _work_folder(home) as work:
        names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        name = next(name for name in names if replace or _is_free(home, name, pack, work))
        target = own_folder(home) / name
        existed = os.path.lexists(target)
        if existed:
            if _holds(target, pack, work):
                return Installed(id_of(name), "unchanged")
            _require_no_other_files(target, pack)
        copy_files(pack.folder, work / "new")
        if existed:
            files.replace(target, work / "old")
        try:
            files.replace(work / "new", target)
        except BaseException:
            if existed:
                files.replace(work / "old", target)
            raise
    if existed:
        return Installed(id_of(name), "replaced")
    return Installed(id_of(name), "added" if name == wanted else "renumbered")


def uninstall(home: Path, pack_id: str) -> None:
    """Delete Chillbi's copy, valid or broken. Another app's folder is never touched."""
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
        files.replace(folder, work / "old")


@contextmanager
def _work_folder(home: Path) -> Iterator[Path]:
    """Yield a hidden folder among the packs, so that one rename adds or removes a pack."""
    work = own_folder(home) / ".bench"
    with FileLock(home / "packs.lock"):
        shutil.rmtree(work, ignore_errors=True)  # what a killed process left
        work.mkdir(parents=True)
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)


def _is_free(home: Path, name: str, pack: Pack, work: Path) -> bool:
    """Return whether the name is unused, or used by the same pet."""
    ours = own_folder(home) / name
    if os.path.lexists(ours):
        return _holds(ours, pack, work)
    others = [copy.pack for copy in copies(home, id_of(name)) if isinstance(copy, Found)]
    return not others or others[0].images[0].read_bytes() == pack.images[0].read_bytes()


def _holds(folder: Path, pack: Pack, work: Path) -> bool:
    """Return whether the folder holds the same pack, ignoring files that are no part of one."""
    with suppress(Refusal, OSError), TemporaryDirectory(dir=work) as tidy:
        copy_pack(read_pack(folder), Path(tidy))
        return _contents(Path(tidy)) == _contents(pack.folder)
    return False


def _require_no_other_files(folder: Path, successor: Pack) -> None:
    """Refuse to replace a folder in which the user keeps files of their own."""
    if folder.is_symlink():  # only the link is replaced
        return
    expendable = {folder / place for place in _files(successor.folder)}
    with suppress(Refusal):
        old = read_pack(folder)
        expendable |= {old.manifest or folder, *pack_files(old)}
    for place in _files(folder):
        if folder / place not in expendable and place.name not in _SYSTEM_FILES:
            raise Refusal(
                f"Replacing it would delete {folder / place}, which is no part of the pack. "
                "Move that away, or `chillbi pack remove` the whole folder."
            )


def _contents(folder: Path) -> dict[Path, bytes]:
    return {place: (folder / place).read_bytes() for place in _files(folder)}


def _files(folder: Path) -> list[Path]:
    return sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
