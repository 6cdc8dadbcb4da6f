"""The folder that holds the installed program, and its record of what was added outside it."""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from chillbi import jsontext
from chillbi.errors import Refusal
from chillbi.system import files
from chillbi.system.home import DEFAULT_HOME, find_home, folder_from
from chillbi.system.spawn import AGENT_FOLDER_VARIABLES

# -E and -P keep the project's modules off the import path.
_MODULE = ("-E", "-P", "-m", "chillbi")
_RECEIPT = "receipt.json"
_FOLDER_VARIABLES = (*AGENT_FOLDER_VARIABLES, "CHILLBI_HOME", "XDG_CONFIG_HOME")
# `python` and `uv` are what install.sh downloads on a machine with no Python.
_NAMES = (
    *("bin", "draft", "icon.ico", "icon.png", "install.lock", "plugin", "plugin.old"),
    *("python", "releases", "uv", "venv", "venv.old", _RECEIPT),
)

# agents: those that the installer has offered to connect. created: files and folders that did not
# exist. profiles: shells' files that got a line. entries: the command's link and the launcher's
# entry. marketplaces: the folders that Claude Code read the plugin from before. unended: profiles
# that had no final line break. environments: the folder variables of each change, as JSON.
Topic = Literal[
    "agents", "created", "profiles", "unended", "entries", "marketplaces", "environments"
]


class AppFolder(NamedTuple):
    path: Path

    @property
    def venv(self) -> Path:
        return self.path / "venv"

    @property
    def python(self) -> Path:
        """The interpreter that agents' settings name. Its path is the same in every release."""
        return python_of(self.venv)

    @property
    def bin(self) -> Path:
        return self.path / "bin"

    @property
    def plugin(self) -> Path:
        return self.path / "plugin"

    @property
    def lock(self) -> Path:
        return self.path / "install.lock"

    @property
    def is_installed(self) -> bool:
        return self.python.exists()

    def require_ours(self) -> None:
        """Refuse to install into a folder that holds someone else's files."""
        names = os.listdir(self.path) if self.path.exists() else []
        if _RECEIPT not in names and (foreign := set(names) - {*_NAMES, ".DS_Store"}):
            raise Refusal(f"{self.path} holds {min(foreign)}, which is not Chillbi's. Move it.")

    def recorded(self, topic: Topic) -> list[str]:
        return list(files.read_object(self.path / _RECEIPT).get(topic, ()))

    def record(self, topic: Topic, *values: object) -> None:
        """Add to the receipt. Call it before the change, so that an interruption loses nothing."""
        kept = list(dict.fromkeys([*self.recorded(topic), *map(str, values)]))
        receipt = files.read_object(self.path / _RECEIPT) | {topic: kept}
        files.write_atomic(self.path / _RECEIPT, jsontext.encode(receipt, pretty=True))

    def record_environment(self) -> None:
        """Record the variables that move folders, since the shell that uninstalls may lack them."""
        if self.is_installed:
            self.record("environments", json.dumps(_folder_variables()))

    def environments(self) -> list[dict[str, str]]:
        """Return each recorded set of folder variables, and last this process's own."""
        own = _folder_variables()
        recorded = map(json.loads, self.recorded("environments"))
        return [*(each for each in recorded if each != own), own]

    def make_folder(self, folder: Path) -> None:
        """Make a folder and its parents, and record those that are new."""
        missing = [each for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        self.record("created", *missing)

    def contents(self) -> list[Path]:
        """Return each path in the folder that is Chillbi's, whether or not it exists."""
        return [self.path / name for name in _NAMES]

    def delete(self) -> None:
        """Delete the program, and the folders that were made for it if they are empty."""
        created = [Path(name) for name in self.recorded("created")]
        if (self.path / "python").exists():  # uv made the folders above it, and recorded none
            created += [folder for folder in self.path.parents if Path.home() in folder.parents]
        for path in self.contents():
            if path.is_dir():
                shutil.rmtree(path)
            else:
                files.remove(path)
        for folder in sorted([self.path, *created], reverse=True):
            with suppress(OSError):
                folder.rmdir()


def _folder_variables() -> dict[str, str]:
    return {name: str(folder_from(name, "")) for name in _FOLDER_VARIABLES if os.environ.get(name)}


@contextmanager
def folders_of(environment: Mapping[str, str]) -> Iterator[None]:
    """Have this process and its children use one of `AppFolder.environments` for a while."""

    def adopt(variables: Mapping[str, str]) -> None:
        for name in _FOLDER_VARIABLES:
            os.environ.pop(name, None)
        os.environ.update(variables)

    before = _folder_variables()
    adopt(environment)
    try:
        yield
    finally:
        adopt(before)


def find_app_folder() -> AppFolder:
    """Return the folder that this process runs from, or else the one that an install would use."""
    if (Path(sys.prefix).parent / _RECEIPT).is_file():
        return AppFolder(Path(sys.prefix).parent)
    if sys.platform == "win32":
        return AppFolder(folder_from("LOCALAPPDATA", "~/AppData/Local") / "chillbi-app")
    return AppFolder(data_folder() / "chillbi-app")


def data_folder() -> Path:
    return folder_from("XDG_DATA_HOME", "~/.local/share")


def python_of(venv: Path) -> Path:
    return venv / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def command_of(python: Path) -> list[str]:
    """Return the words that run `chillbi` on this interpreter."""
    return [str(python), *_MODULE]


def opening_words(command: Sequence[str]) -> list[str]:
    """Return the words that open the pet from the desktop, which has no terminal or profile."""
    if sys.platform == "win32":
        windowless = Path(command[0]).with_name("pythonw.exe")
        is_python = Path(command[0]).name == "python.exe" and windowless.exists()
        return [str(windowless) if is_python else command[0], *command[1:], "open"]
    is_usual = find_home() == Path(DEFAULT_HOME).expanduser()
    place = [] if is_usual else ["/usr/bin/env", f"CHILLBI_HOME={find_home()}"]
    return [*place, *command, "open"]
