"""Installing a JavaScript plugin that reports from inside an agent."""

from pathlib import Path

from chillbi.agents.setup.hook_commands import hook_words
from chillbi.agents.setup.own_files import as_script, plan_file, script_setup
from chillbi.agents.setup.server import server_entry
from chillbi.agents.setup.settings import Step
from chillbi.jsontext import Json

_AGENTS = Path(__file__).parent.parent


def plan_plugin(agent: str, path: Path, *, remove: bool) -> list[Step]:
    entry = server_entry()
    setup = {"hook": hook_words(agent), "server": [entry["command"], *entry["args"]]}
    script = as_script(setup, _AGENTS / "relay.js", _AGENTS / agent / "plugin.js")
    return plan_file(path, script, remove=remove, inside=path.parent.parent)


def plugin_server(path: Path) -> Json | None:
    """The server that the plugin there was written with; None if there is no plugin."""
    words = script_setup(path).get("server")
    return {"command": words[0]} if isinstance(words, list) and words else None
