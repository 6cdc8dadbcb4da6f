"""The languages that the user chose in the system's settings, on Windows and macOS."""

import ctypes
import locale
import plistlib
import sys
from pathlib import Path
from xml.parsers.expat import ExpatError


def system_languages() -> list[str]:
    """Return names such as "ko_KR" or "ko-KR", the most preferred first."""
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    path = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
    try:
        return [str(name) for name in plistlib.loads(path.read_bytes())["AppleLanguages"]]
    except (OSError, ValueError, LookupError, TypeError, ExpatError):
        return []
