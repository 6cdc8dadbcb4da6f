"""Unpacking a pack's zip."""

import posixpath
import sys
from pathlib import Path

from chillbi.errors import Refusal, quoted
from chillbi.packs.paths import is_clutter, steps_of
from chillbi.store.zips import open_zip
from chillbi.system.filenames import is_portable

MAX_BYTES = 100_000_000
MAX_ENTRIES = 5000


def is_zip(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(2) == b"PK"


def unpack(path: Path, folder: Path) -> None:
    """Write the zip's ordinary files into the folder."""
    name = quoted(path.name)
    try:
        with open_zip(path, name) as archive:
            archive.require_readable(archive.members, MAX_BYTES, MAX_ENTRIES)
            for member in archive.members:
                steps = steps_of(member.path)
                if member.is_link:
                    _require_inside(steps, archive.read(member)[:4096].decode(errors="replace"))
                elif steps and not member.is_folder and all(map(_is_wanted, steps)):
                    target = folder.joinpath(*steps)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    with open(target, "wb") as file:
                        file.writelines(archive.chunks(member))
    except OSError as error:
        raise Refusal(f"{name} cannot be unpacked: {error.strerror or error}.") from None
    except UnicodeEncodeError:
        raise Refusal(f"{name} has a name that this locale lacks. Set PYTHONUTF8=1.") from None


def _is_wanted(step: str) -> bool:
    """On Windows `what?.txt` cannot be written, and `COM1` would be a device."""
    return not is_clutter(step) and (sys.platform != "win32" or is_portable(step))


def _require_inside(link: list[str], target: str) -> None:
    if posixpath.normpath(posixpath.join(*link[:-1], target)).startswith(("/", "..")):
        raise Refusal(f"{quoted('/'.join(link))} is a link that leaves the pack.")
