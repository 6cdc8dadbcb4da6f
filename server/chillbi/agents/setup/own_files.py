"""Files that Chillbi writes whole into an agent's folder, such as a JavaScript plugin.

They need no backup. A JSON file to which the user has added something is edited like any other.
"""

import json
from contextlib import suppress
from pathlib import Path

from chillbi.agents.setup.backups import Backup
from chillbi.agents.setup.hook_commands import hook_words
from chillbi.agents.setup.hooks import with_hooks
from chillbi.agents.setup.made_folders import make_folders_for, remove_folders_of
from chillbi.agents.setup.server import server_entry, with_server
from chillbi.agents.setup.settings import SettingsFile, Step
from chillbi.errors import Refusal
from chillbi.jsontext import Json
from chillbi.system import files

HEADING = "Written by `chillbi setup`, which overwrites it; `--remove` deletes it.\n"
# JSON has no place for that heading, but holds the hook's command or the server's arguments.
_SIGNS = (b" -m chillbi hook", b'"--auto-open"')
_SETUP = "const SETUP = "
_AGENTS = Path(__file__).parent.parent


def plan_file(path: Path, text: str, *, remove: bool, inside: Path) -> list[Step]:
    """Plan to write or delete a file. Deleting also removes the emptied folders below `inside`."""
    current = files.read_bytes(path)
    if path.suffix == ".json" and is_own_file(path):
        edits = _plan_edit(path, json.loads(text), remove=remove)
        if edits is not None:
            return edits
    if remove:
        step = Step(f"delete {path}", lambda: _delete(path, inside), Backup.of(path))
        return [step] if is_own_file(path) else []
    if current and not is_own_file(path):
        raise Refusal(f"{path} was left untouched: Chillbi did not write it. Move it away first.")
    data = text.encode()
    return [] if current == data else [Step(f"write {path}", lambda: _write(path, data))]


def _plan_edit(path: Path, ours: Json, *, remove: bool) -> list[Step] | None:
    """Plan an edit that keeps what the user has added, or return None if they added nothing."""
    file = SettingsFile(path)
    groups = {} if remove else {event: each[0] for event, each in ours.get("hooks", {}).items()}

    def edit(data: Json) -> Json:
        data = with_hooks(groups)(data)
        return with_server(data, remove=remove) if "mcpServers" in ours else data

    with file.naming_refusals():
        edited = edit(file.data)
    bare = {key: value for key, value in ours.items() if key not in ("hooks", "mcpServers")}
    if edited == (bare if remove else ours):
        return None
    return file.edit_json(f"{'remove' if remove else 'update'} Chillbi's entries", edit)


def as_json(value: Json) -> str:
    return json.dumps(value, indent=2) + "\n"


def plan_plugin(agent: str, path: Path, *, remove: bool) -> list[Step]:
    """Plan to write or delete the JavaScript plugin that reports from inside an agent."""
    entry = server_entry()
    setup = {"hook": hook_words(agent), "server": [entry["command"], *entry["args"]]}
    script = f"// {HEADING}{_SETUP}{json.dumps(setup)}\n\n{_plugin_code(agent)}"
    return plan_file(path, script, remove=remove, inside=path.parent.parent)


def is_plugin_outdated(agent: str, path: Path) -> bool:
    return not ends_with(files.read_bytes(path), _plugin_code(agent))


def ends_with(data: bytes | None, text: str) -> bool:
    """Return whether a file ends so, even if an editor or git has given it CRLF."""
    return (data or b"").replace(b"\r\n", b"\n").endswith(text.encode())


def _plugin_code(agent: str) -> str:
    sources = (_AGENTS / "relay.js", _AGENTS / agent / "plugin.js")
    return "\n".join(source.read_text(encoding="utf-8") for source in sources)


def plugin_server(path: Path) -> Json | None:
    """Return the server entry that the plugin was written with, or None if there is no plugin."""
    words = _plugin_setup(path).get("server")
    return {"command": words[0]} if isinstance(words, list) and words else None


def _plugin_setup(path: Path) -> Json:
    for line in (files.read_bytes(path) or b"").decode(errors="replace").splitlines():
        if line.startswith(_SETUP):
            with suppress(ValueError):
                return dict(json.loads(line.removeprefix(_SETUP)))
    return {}


def is_own_file(path: Path) -> bool:
    # A user's own script may run Chillbi's hook too.
    signs = (HEADING.rstrip().encode(), *(_SIGNS if path.suffix == ".json" else ()))
    data = files.read_bytes(path) or b""
    return any(sign in data for sign in signs)


def _write(path: Path, data: bytes) -> None:
    make_folders_for(path)
    files.write_atomic(path.resolve(), data)


def _delete(path: Path, inside: Path) -> None:
    files.remove(path)
    remove_folders_of(path, inside)
