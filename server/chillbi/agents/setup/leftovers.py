"""Clearing away the copies of users' settings that an earlier `setup` left."""

import stat
import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from chillbi.agents import IDS
from chillbi.agents.setup.backups import FOLDER, Backup, all_backups
from chillbi.agents.setup.settings import SettingsFile, Step, has_our_entries
from chillbi.errors import Refusal
from chillbi.system import files
from chillbi.system.home import find_home

# Releases 1.0 and 1.1 kept each backup beside the user's file, under this suffix.
_OLD_SUFFIX = ".before-chillbi"
_CLAUDE_CONFIG = ".claude.json"
_EDITED = ("settings.json", "hooks.json", "config.toml", "mcp.json", "mcp-config.json")


def plan_clearing() -> list[Step]:
    """Plan to move old backups into the home, and to delete drafts and needless backups."""
    steps = [step for path in _settings_paths() for step in _beside(path)]
    for backup in all_backups():
        source = backup.source()
        if source is None or not _needs_backup(source):
            steps.append(Step(f"delete the needless backup {backup.folder}", backup.delete))
    return list({step.summary: step for step in steps}.values())


def _settings_paths() -> Iterator[Path]:
    yield Path.home() / _CLAUDE_CONFIG
    for agent in IDS:
        folder: Path = import_module(f"chillbi.agents.{agent}").config_folder()
        yield from (folder / name for name in (*_EDITED, _CLAUDE_CONFIG))


def _beside(path: Path) -> Iterator[Step]:
    try:
        places = (path, files.link_target(path))
        drafts = [draft for place in places for draft in files.find_drafts(place)]
        old = path.with_name(path.name + _OLD_SUFFIX)
        has_old = old.is_file()
    except (OSError, RuntimeError):  # no such folder, another user's, or a loop of links
        return
    for draft in drafts:
        yield Step(f"delete the unfinished copy {draft}", partial(files.remove, draft))
    if has_old and _needs_backup(path):
        yield Step(f"move {old} into {find_home() / FOLDER}", partial(_move, old, path))
    elif has_old:
        yield Step(f"delete the needless backup {old}", partial(files.remove, old))


def _needs_backup(path: Path) -> bool:
    """Return whether the file has entries to remove, or is damaged so that a backup could help."""
    try:
        return has_our_entries(SettingsFile(path).text)
    except (Refusal, OSError):
        return True


def _move(old: Path, path: Path) -> None:
    backup, content = Backup.of(path), files.read_bytes(old)
    # An empty one stood for an empty file or for none. A link's target is never deleted.
    if not backup.source():
        if content or _has_a_mode_of_its_own(path):
            backup.save(path, content)
        elif not path.is_symlink():
            backup.save(path, None)
    files.remove(old)


def _has_a_mode_of_its_own(path: Path) -> bool:
    """Return whether the file was there before `setup`, which makes a new one with mode 0600."""
    return sys.platform != "win32" and stat.S_IMODE(path.stat().st_mode) != 0o600
