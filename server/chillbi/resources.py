"""Where the shipped pictures and sounds are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its root.
_ROOT = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parent.parent
ASSETS = _ROOT / "assets"
SOUNDS = _ROOT / "sounds"
