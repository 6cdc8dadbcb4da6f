"""The packs on this machine: Chillbi's own, then those of Codex and Petdex, read in place."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal
from chillbi.packs import PACK_PREFIX
from chillbi.packs.ids import folder_name_of, id_of
from chillbi.packs.manifest import Pack, marks_a_pack, read_pack
from chillbi.packs.paths import is_clutter
from chillbi.packs.receipts import has_receipt

OURS = "chillbi"

Stamp = tuple[tuple[int, int], ...]  # each file's time of change in ns, and its size


class Found(NamedTuple):
    id: str
    origin: str
    pack: Pack
    stamp: Stamp


class Broken(NamedTuple):
    id: str
    origin: str
    folder: Path
    reason: str


_known: dict[Path, Found] = {}  # a cache; an entry is valid while its files' stamp is unchanged


def own_folder(home: Path) -> Path:
    return home / "packs"


def search_folders(home: Path) -> list[tuple[str, Path]]:
    """Return each folder of packs with the app that owns it. The first valid copy of an id wins."""
    codex = Path(os.path.abspath(os.path.expanduser(os.environ.get("CODEX_HOME") or "~/.codex")))
    return [
        (OURS, own_folder(home)),
        ("codex", codex / "pets"),
        ("petdex", Path(os.path.expanduser("~/.petdex/pets"))),
        ("codex", codex / "avatars"),
    ]


def find(home: Path, pack_id: str) -> Found | None:
    """Return the first valid pack with this id. The cost does not grow with the number of packs."""
    return next((copy for copy in copies(home, pack_id) if isinstance(copy, Found)), None)


def copies(home: Path, pack_id: str) -> Iterator[Found | Broken]:
    """Yield every folder that has this id, valid or broken."""
    if not pack_id.startswith(PACK_PREFIX):
        return
    plain = folder_name_of(pack_id)
    for origin, parent in search_folders(home):
        if (name := plain or _folder_with_id(parent, pack_id)) and (
            copy := _read_copy(pack_id, origin, parent / name)
        ):
            yield copy


def survey(home: Path) -> tuple[list[Found], list[Broken]]:
    """Return every valid pack, sorted by name, and every folder that holds a broken one."""
    found: dict[str, Found] = {}
    broken = []
    for origin, parent in search_folders(home):
        for pack_id, name in _names(parent).items():
            copy = None if pack_id in found else _read_copy(pack_id, origin, parent / name)
            if isinstance(copy, Found):
                found[pack_id] = copy
            elif copy:
                broken.append(copy)
    return sorted(found.values(), key=lambda one: (one.pack.name.casefold(), one.id)), broken


def holds_no_pack(folder: Path) -> bool:
    """Return whether this is a folder with only other files, such as those that `remove` left."""
    try:
        return not folder.is_symlink() and not any(map(marks_a_pack, folder.iterdir()))
    except OSError:
        return False


def _read_copy(pack_id: str, origin: str, folder: Path) -> Found | Broken | None:
    if (known := _known.get(folder)) and known.stamp == _stamp(known.pack):
        return known
    _known.pop(folder, None)
    if not os.path.isdir(folder):
        return None
    try:
        pack = read_pack(folder)
    except Refusal as refusal:
        is_known = origin == OURS and has_receipt(folder.parent.parent, folder.name)
        is_leftover = is_known and holds_no_pack(folder)
        return None if is_leftover else Broken(pack_id, origin, folder, refusal.reason)
    if not (stamp := _stamp(pack)):  # deleted since it was read
        return None
    _known[folder] = found = Found(pack_id, origin, pack, stamp)
    return found


def _stamp(pack: Pack) -> Stamp:
    """Return the stamp of the manifest and the main image, or () if either is gone."""
    image = pack.art["calm"] if isinstance(pack.art, dict) else pack.art.path
    try:
        stats = [path.stat() for path in (pack.manifest or pack.folder, image)]
    except OSError:
        return ()
    return tuple((stat.st_mtime_ns, stat.st_size) for stat in stats)


def _names(parent: Path) -> dict[str, str]:
    try:
        names = sorted(path.name for path in parent.iterdir())
    except OSError:
        return {}
    return {id_of(name): name for name in names if not is_clutter(name)}


def _folder_with_id(parent: Path, pack_id: str) -> str | None:
    """Find the folder for an id with a checksum, from which no name can be derived."""
    try:
        stat = parent.stat()
    except OSError:
        return None
    return _names_as_of(parent, stat.st_mtime_ns, stat.st_nlink).get(pack_id)


@lru_cache(maxsize=8)
def _names_as_of(parent: Path, *version: int) -> dict[str, str]:
    """Return `_names`, cached for as long as the folder's `version` stays the same."""
    return _names(parent)
