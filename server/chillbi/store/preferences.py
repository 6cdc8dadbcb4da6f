"""The user's settings in `window-prefs.json`, which the window writes and any process reads."""

import os
import sys
from pathlib import Path
from typing import Literal, get_args

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.system import files

PREFERENCES = "window-prefs.json"
SCHEMA_VERSION = 1

Language = Literal["en", "ko"]
ViewMode = Literal["normal", "compact", "debug"]
VIEW_MODES: tuple[ViewMode, ...] = get_args(ViewMode)


def read_preferences(home: Path) -> Json:
    """Return the stored values, unchecked. A missing or damaged file gives none."""
    return files.read_object(home / PREFERENCES)


def save_preference(home: Path, name: str, value: object) -> None:
    """Change one setting, and leave the rest of the file as it is, unknown keys too."""
    stored = {"schema_version": SCHEMA_VERSION, **read_preferences(home), name: value}
    files.write_atomic(files.link_target(home / PREFERENCES), jsontext.encode(stored), sync=False)


def find_language(home: Path) -> Language:
    return choose_language(read_preferences(home).get("language"))


def choose_language(preference: object) -> Language:
    """Return the language of `CHILLBI_LANG`, else of the preference, else of the locale."""
    for choice in (os.environ.get("CHILLBI_LANG"), preference):
        if language := _language_of(choice):
            return language
    return next(filter(None, map(_language_of, _locales())), "en")


def _language_of(name: object) -> Language | None:
    code = str(name).lower().replace("-", "_").replace(".", "_").partition("_")[0]
    return "ko" if code in ("ko", "korean") else "en" if code in ("en", "english") else None


def _locales() -> list[str]:
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(name):
            return [value]
    if sys.platform in ("win32", "darwin"):  # a program that no terminal started has no LANG
        from chillbi.system.language import system_languages

        return system_languages()
    return []
