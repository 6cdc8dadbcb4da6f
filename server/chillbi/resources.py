"""The installed files: where the pictures and sounds are, and whether they were replaced."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its root.
_ROOT = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parent.parent
ASSETS = _ROOT / "assets"
SOUNDS = _ROOT / "sounds"


def _stamp() -> tuple[int, int] | None:
    try:
        status = (PACKAGE / "__init__.py").stat()  # it holds the version, so a release changes it
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


_STAMP_AT_START = _stamp()


def was_reinstalled() -> bool:
    """Return whether Chillbi's files have been replaced or removed since this process started."""
    return _stamp() != _STAMP_AT_START
