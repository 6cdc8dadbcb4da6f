"""Finding a pack's files without ever leaving its folder."""

import os
import re
import unicodedata
from pathlib import Path

from chillbi.errors import Refusal, quoted


def path_parts(path: str) -> list[str]:
    """Split a path at either kind of slash, and refuse one that leaves the pack."""
    steps = re.split(r"[/\\]", path)
    if ".." in steps or re.match(r"[/\\]", path) or any(re.match("[A-Za-z]:", s) for s in steps):
        raise Refusal(f"The path {quoted(path)} leaves the pack. Its files must lie inside it.")
    return [step for step in steps if step not in ("", ".")]


def locate(folder: Path, path: str) -> Path | None:
    """Return the regular file at `path` in a pack, in any letter case, or None."""
    # `os.path` answers False for a name that is too long, where `Path` would raise.
    found = folder
    for step in path_parts(path):
        if not os.path.lexists(found / step):
            names = [each.name for each in found.iterdir()] if os.path.isdir(found) else []
            step = next((name for name in names if folded(name) == folded(step)), step)
        found /= step
        if os.path.islink(found) and not _real(found).is_relative_to(_real(folder)):
            raise Refusal(
                f"{quoted(step)} is a link that leaves the pack. Put a copy in its place."
            )
    return found if os.path.isfile(found) else None


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
