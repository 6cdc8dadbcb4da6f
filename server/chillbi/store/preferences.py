"""`window-prefs.json`: the user's settings, which the window writes and any process reads."""

import os
from typing import Literal, get_args

from chillbi import jsontext
from chillbi.jsontext import Json
from chillbi.system import files
from chillbi.system.home import PREFERENCES, StrPath

SCHEMA_VERSION = 1
ViewMode = Literal["normal", "compact", "debug"]
VIEW_MODES: tuple[ViewMode, ...] = get_args(ViewMode)


def read_preferences(home: StrPath) -> Json:
    """As stored, so check each value. A missing or damaged file gives none."""
    return files.read_object(os.path.join(home, PREFERENCES))


def save_preference(home: StrPath, name: str, value: object) -> None:
    """Change one setting, and leave the rest of the file as it is, unknown keys too."""
    stored = {"schema_version": SCHEMA_VERSION, **read_preferences(home), name: value}
    path = files.link_target(os.path.join(home, PREFERENCES))
    files.write_atomic(path, jsontext.encode(stored), sync=False)
