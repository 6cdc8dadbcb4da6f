"""Where Claude Code gets the plugin from. It runs one from a local folder in place."""

import shutil
import subprocess
from pathlib import Path

from chillbi.agents.claude import config_folder
from chillbi.agents.claude.health import PLUGIN
from chillbi.agents.fields import part
from chillbi.errors import Refusal
from chillbi.system import files

_NAME = "chillbi"


def is_plugin_enabled() -> bool:
    settings = files.read_object(config_folder() / "settings.json")
    return part(settings, "enabledPlugins").get(PLUGIN) is True


def local_folder() -> Path | None:
    """Return the folder that the plugin runs from, or None if it came from a URL or is absent."""
    known = files.read_object(config_folder() / "plugins" / "known_marketplaces.json")
    source = part(known, _NAME, "source")
    return Path(str(source.get("path"))) if source.get("source") == "directory" else None


def require_claude() -> str:
    if (claude := shutil.which("claude")) is None:
        raise Refusal("The plugin needs Claude Code, and there is no `claude` on the PATH.")
    return claude


def point_at(folder: Path) -> None:
    """Have Claude Code take the plugin from this folder. One that is installed stays so."""
    _run("marketplace", "add", str(folder))


def install_plugin() -> None:
    _run("update" if is_plugin_enabled() else "install", PLUGIN)


def remove_plugin() -> None:
    """Remove the marketplace, the plugin, its libraries, and Claude Code's copies of it."""
    _run("marketplace", "remove", _NAME)
    for copy in (Path("cache", _NAME), Path("data", PLUGIN.replace("@", "-"))):
        shutil.rmtree(config_folder() / "plugins" / copy, ignore_errors=True)


def _run(*words: str) -> None:
    command = [require_claude(), "plugin", *words]
    try:
        subprocess.run(command, input=b"", capture_output=True, timeout=120, check=True)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        raise Refusal(f"`claude plugin {' '.join(words)}` failed: {said or error}") from None
