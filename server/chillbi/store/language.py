"""Which language the pet speaks."""

import os
import sys
from typing import Literal

from chillbi.store.preferences import read_preferences
from chillbi.system.home import StrPath

Language = Literal["en", "ko"]


def find_language(home: StrPath) -> Language:
    return choose_language(read_preferences(home).get("language"))


def choose_language(preference: object) -> Language:
    """`CHILLBI_LANG`, else the preference, else the locale."""
    for choice in (os.environ.get("CHILLBI_LANG"), preference):
        if language := _spoken(choice):
            return language
    return _spoken(_locale()) or "en"


def _spoken(name: object) -> Language | None:
    code = str(name).lower().replace("-", "_").replace(".", "_").partition("_")[0]
    return "ko" if code in ("ko", "korean") else "en" if code in ("en", "english") else None


def _locale() -> str:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return value
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
