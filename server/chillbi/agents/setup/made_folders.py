"""Records the folders that `setup` makes, so that `--remove` deletes those and no others."""

from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from chillbi import jsontext
from chillbi.system import files
from chillbi.system.home import find_home, make_private_folder

_RECORD = "setup-folders.json"


def make_folders_for(file: Path) -> None:
    missing = list(takewhile(lambda folder: not folder.exists(), file.parents))
    file.parent.mkdir(parents=True, exist_ok=True)
    if missing:
        _record(_recorded() | {str(folder.resolve()) for folder in missing})


def remove_folders_of(file: Path, inside: Path | None = None) -> None:
    """Delete the folders above a deleted file that `setup` made, as far as they are empty.

    Those below `inside` count as made, since 1.0 and 1.1 kept no record.
    """
    ours = made = _recorded()
    if inside:  # a link's own name is not resolved, so that its target stays
        below = (inside / folder for folder in file.relative_to(inside).parents[:-1])
        ours = made | {str(folder.parent.resolve() / folder.name) for folder in below}
    with suppress(OSError):
        for folder in takewhile(lambda folder: str(folder) in ours, file.resolve().parents):
            with suppress(FileNotFoundError):
                folder.rmdir()
    if (left := {name for name in made if Path(name).exists()}) != made:
        _record(left)


def _recorded() -> set[str]:
    names = files.read_object(find_home() / _RECORD).get("folders")
    return set(map(str, names)) if isinstance(names, list) else set()


def _record(names: set[str]) -> None:
    path = find_home() / _RECORD
    with suppress(OSError):  # without the record, only an empty folder is left behind
        if names:
            make_private_folder(path.parent)
            files.write_atomic(path, jsontext.encode({"folders": sorted(names)}))
        else:
            files.remove(path)
