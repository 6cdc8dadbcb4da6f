"""Changing someone else's settings file with care: parsed first, backed up, its style kept."""

import codecs
import json
import re
import stat
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from chillbi.errors import Refusal
from chillbi.host import files
from chillbi.jsontext import Json

BACKUP = ".before-chillbi"
_OURS = re.compile(r'"agent_event"|"--auto-open"|-m chillbi hook')


class Step(NamedTuple):
    """One change. All are planned before any is made, so a bad file stops the lot."""

    summary: str
    make: Callable[[], None]


class SettingsFile:
    """A JSON or TOML file, by its suffix. One that does not parse raises Refusal."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._raw = files.read_bytes(path)
        try:
            self.text = (self._raw or b"").decode("utf-8-sig").replace("\r\n", "\n")
            self.data = self.parse(self.text)
        except (ValueError, RecursionError) as error:
            raise self.refusal(str(error)) from None

    def parse(self, text: str) -> Json:
        if not text.strip():
            return {}
        data = tomllib.loads(text) if self.path.suffix == ".toml" else json.loads(text)
        if not isinstance(data, dict):
            raise ValueError("it is not a JSON object")
        return data

    def refusal(self, cause: str) -> Refusal:
        return Refusal(f"{self.path} was left untouched: {cause}. Mend it, then try again.")

    def edit_json(self, summary: str, edit: Callable[[Json], Json]) -> list[Step]:
        try:
            data = edit(self.data)
        except Refusal as refusal:
            raise self.refusal(refusal.reason) from None
        indent = re.search(r'^([ \t]+)"', self.text, re.MULTILINE)
        text = json.dumps(data, ensure_ascii=False, indent=indent[1] if indent else 2)
        return self.rewrite(summary, text + "\n")

    def rewrite(self, summary: str, text: str) -> list[Step]:
        if self.parse(text) == self.data:
            return []
        return [Step(f"{summary} in {self.path}", lambda: self._write(text))]

    def _write(self, text: str) -> None:
        if files.read_bytes(self.path) != self._raw:
            raise self.refusal("another program changed it just now")
        target = self.path.resolve()  # through a symlink, which stays one
        backup = self.path.with_name(self.path.name + BACKUP)
        if (original := self._original(backup, text)) == b"" and not self.path.is_symlink():
            self.path.unlink()
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            # Once the file holds our entries, the backup from before them is the one to keep.
            if original is None and not (backup.exists() and _OURS.search(self.text)):
                files.write_atomic(backup, self._raw or b"")
            mode = 0o600 if self._raw is None else stat.S_IMODE(target.stat().st_mode)
            files.write_atomic(target, original or self._in_its_style(text))
            target.chmod(mode)
        if original is not None:
            backup.unlink()

    def _original(self, backup: Path, text: str) -> bytes | None:
        """The user's own bytes, if the change leads back to them. Empty: there was no file."""
        with suppress(OSError, ValueError):
            data = backup.read_bytes()
            before = data.decode("utf-8-sig").replace("\r\n", "\n")
            if self.path.suffix == ".toml":  # by text, for comments may have been added since
                return data if before.strip() == text.strip() else None
            return data if _filled(self.parse(before)) == _filled(self.parse(text)) else None
        return None

    def _in_its_style(self, text: str) -> bytes:
        raw = self._raw or b""
        data = text.replace("\n", "\r\n" if b"\r\n" in raw else "\n").encode(
            errors="backslashreplace"
        )
        return codecs.BOM_UTF8 + data if raw.startswith(codecs.BOM_UTF8) else data


def _filled(settings: Json) -> Json:
    """Without the empty containers that adding and removing our entries cannot bring back."""
    ours = {name: settings.get(name) or {} for name in ("hooks", "mcpServers")}
    return settings | {
        name: {k: v for k, v in part.items() if v != []} if isinstance(part, dict) else part
        for name, part in ours.items()
    }
