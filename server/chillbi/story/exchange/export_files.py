"""Writing an export to a file. Only an earlier export is replaced, and it can be put back."""

import hashlib
import os
from pathlib import Path

from chillbi.errors import Refusal
from chillbi.story.exchange.story_files import is_story_file
from chillbi.story.folder import HISTORY, PRIVATE, write_file
from chillbi.story.library import Library
from chillbi.story.project import Project
from chillbi.system.files import read_bytes, write_atomic

# In the stories folder, with a line for each export. A card or a zip does not show who wrote it.
_DIGESTS = f"{PRIVATE}/exports.sha256"
# The two files of a replaced export's backup.
_CONTENT, _PLACE = f"{PRIVATE}/replaced-export", f"{PRIVATE}/replaced-export-path"


def require_writable(library: Library, target: Path, *, overwrite: bool) -> None:
    real = Path(os.path.realpath(target))
    for root in ((library.root / name).resolve() for name in library.names()):
        if real.is_relative_to(root) and is_story_file(real.relative_to(root).as_posix()):
            raise Refusal(f"{target} would be one of {root.name}'s own files. Choose another path.")
    if not os.path.lexists(target):
        return
    if not _is_export(library, target):
        raise Refusal(
            f"{target} exists, and is not an unchanged export from this stories folder, so it is "
            "never replaced. Choose another path."
        )
    if not overwrite:
        raise Refusal(
            f"{target} is an earlier export. Choose another path, or pass overwrite=true."
        )


def write_export(
    library: Library, project: Project, target: Path, data: bytes, now: float
) -> str | None:
    """Write to a path that `require_writable` has passed. Return the backup's id, if any."""
    digest, known = hashlib.sha256(data).hexdigest(), _digests(library)
    if digest not in known:
        write_atomic(library.root / _DIGESTS, "\n".join([*known, digest, ""]).encode())
    old = read_bytes(target)
    kept = {} if old is None else {_CONTENT: old, _PLACE: os.fsencode(target)}
    with project.keeping(kept, now) as backup:
        write_file(target, data)
    return backup


def place_of(project: Project, backup: str) -> str | None:
    """Return the path of the export that a backup holds, or None if it holds project files."""
    place = read_bytes(project.root / HISTORY / backup / _PLACE)
    return None if place is None else os.fsdecode(place)


def restore_export(
    library: Library, project: Project, backup: str, target: Path, now: float
) -> str | None:
    kept = project.root / HISTORY / backup / _CONTENT
    # A project from someone else may come with backups that name any path.
    if not _is_export(library, kept):
        raise Refusal(f"This backup is no export from this stories folder. Its file is {kept}.")
    require_writable(library, target, overwrite=True)
    return write_export(library, project, target, kept.read_bytes(), now)


def _is_export(library: Library, path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() in _digests(library)


def _digests(library: Library) -> list[str]:
    return (read_bytes(library.root / _DIGESTS) or b"").decode(errors="replace").split()
