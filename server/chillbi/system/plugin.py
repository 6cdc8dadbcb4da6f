"""Whether this process is the plugin's, and the record of which Python its start script chose."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from chillbi.system import files, lifelines
from chillbi.system.home import make_private_folder
from chillbi.system.lock import FileLock, is_held
from chillbi.system.processes import find_agent

FOLDER_VARIABLE = "CHILLBI_LIBRARIES"  # set by plugin.py
_RECORD = "python"


def is_plugin() -> bool:
    return bool(os.environ.get(FOLDER_VARIABLE))


def command(name: str) -> str:
    """Return how the user runs `open` or `doctor`. The plugin's user may have no `chillbi`."""
    return f"/chillbi:{name}" if is_plugin() else f"`chillbi {name}`"


def claim_agent(home: Path) -> None:
    """Mark the agent that started this server as one that the plugin reports on."""
    with suppress(OSError):
        make_private_folder(home)
        FileLock(_claim(home), timeout=0.1).acquire()  # it is held until this process ends


def is_agent_claimed(home: Path) -> bool:
    """Return whether this server's agent also runs the plugin, and so sends each event twice."""
    return not is_plugin() and is_held(_claim(home))


def _claim(home: Path) -> Path:
    # On Windows a shell or a launcher stands between the agent and its servers.
    agent = find_agent().pid if sys.platform == "win32" else os.getppid()
    return home / lifelines.FOLDER / f"plugin-{agent}.lock"


def remember_python() -> None:
    """Record this Python for the start script, until it or `CHILLBI_PYTHON` changes."""
    line = f"{sys.executable}|{os.environ.get('CHILLBI_PYTHON', '')}{os.linesep}"
    with suppress(OSError, UnicodeError):  # the next start searches again
        make_private_folder(_record().parent)
        data = line.encode("oem") if sys.platform == "win32" else os.fsencode(line)
        files.write_atomic(_record(), data, sync=False)
        changed = Path(sys.executable).stat().st_mtime_ns
        os.utime(_record(), ns=(changed, changed))


def forget_python() -> None:
    """Have the next start search again, since the user may install a better one."""
    if is_plugin():
        with suppress(OSError):
            files.remove(_record())


def _record() -> Path:
    return Path(os.environ[FOLDER_VARIABLE]).with_name(_RECORD)
