"""Files of Chillbi's own in an agent's folder. They need no backup, and go whole."""

import json
from contextlib import suppress
from pathlib import Path

from chillbi.agents.setup.settings import Step
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.system import files

# What each of them holds: the hook's command, or the server's arguments, or both.
_SIGNS = (b" -m chillbi hook", b'"--auto-open"')
_SETUP = "const SETUP = "


def plan_file(path: Path, text: str, *, remove: bool, inside: Path) -> list[Step]:
    """Write or delete one. Deleting takes the folders that it leaves empty, up to `inside`."""
    current = files.read_bytes(path)
    if remove:
        is_ours = _is_ours(current)
        return [Step(f"delete {path}", lambda: _delete(path, inside))] if is_ours else []
    if current and not _is_ours(current):
        raise Refusal(f"{path} was left untouched: Chillbi did not write it. Move it away first.")
    data = text.encode()
    return [] if current == data else [Step(f"write {path}", lambda: _write(path, data))]


def as_json(value: Json) -> str:
    return json.dumps(value, indent=2) + "\n"


def as_script(setup: Json, *sources: Path) -> str:
    """JavaScript from the sources, which find the values in `SETUP`."""
    heading = "// Written by `chillbi setup`, which overwrites it; `--remove` deletes it.\n"
    parts = [source.read_text(encoding="utf-8") for source in sources]
    return "\n".join([f"{heading}{_SETUP}{json.dumps(setup)}\n", *parts])


def script_setup(path: Path) -> Json:
    """The values that a script was written with."""
    for line in (files.read_bytes(path) or b"").decode(errors="replace").splitlines():
        if line.startswith(_SETUP):
            with suppress(ValueError):
                return dict(json.loads(line.removeprefix(_SETUP)))
    return {}


def _is_ours(data: bytes | None) -> bool:
    return any(sign in (data or b"") for sign in _SIGNS)


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write_atomic(path.resolve(), data)


def _delete(path: Path, inside: Path) -> None:
    files.remove(path)
    with suppress(OSError):
        for folder in path.relative_to(inside).parents[:-1]:
            (inside / folder).rmdir()
