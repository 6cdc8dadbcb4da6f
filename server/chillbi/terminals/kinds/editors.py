"""Raises the window of VS Code or Cursor that has the agent's folder open.

It is written from their documents and source, and has not run. A tab would need an extension.
"""

import os
import shutil
import sys
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import ClassVar
from urllib.parse import unquote, urlsplit

from chillbi.system import files
from chillbi.terminals.programs import run
from chillbi.terminals.tab import TerminalTab, by_title
from chillbi.terminals.window_list import ListedWindow

_COMMAND_SECONDS = 10  # it starts Electron


class VsCodeTab(TerminalTab):
    NAME, PROGRAM = "VS Code", r"code|code helper.*"
    REACHES = "the window that has the session's folder open"
    COMMAND: ClassVar[str] = "code"
    DATA_FOLDER: ClassVar[str] = "Code"

    def select(self) -> bool:
        # On Windows the command is a batch file, which would read a folder's name as commands.
        if sys.platform == "win32" or self._folder is None:
            return False
        if not by_title(self.owned, self._folder.name):
            run(self._command(), str(self._folder), seconds=_COMMAND_SECONDS)
        return False

    def ask_focus(self) -> bool | None:
        # Without a tty, as on Windows, nothing tells how many terminals the window has.
        return None if self.lineage.tty else False

    def tell_apart(self) -> ListedWindow | None:
        return by_title(self.windows, self._folder.name if self._folder else self.lineage.project)

    def _command(self) -> str:
        """Return the editor's command, which on macOS is often only in its bundle."""
        bundle, found, _ = (self.lineage.executable() or "").partition(".app/")
        bundled = f"{bundle}.app/Contents/Resources/app/bin/{self.COMMAND}"
        return (shutil.which(bundled) if found else None) or self.COMMAND

    @cached_property
    def _folder(self) -> Path | None:
        """Return the open folder that the agent works in. Any other would open a new window."""
        import psutil  # the plugin may not have installed it yet

        with suppress(psutil.Error, OSError):
            own = Path(psutil.Process(self.lineage.family[0].pid).cwd())
            around = [each for each in self._open_folders() if own.is_relative_to(each.resolve())]
            return max(around, key=lambda folder: len(folder.parts), default=None)
        return None

    def _open_folders(self) -> list[Path]:
        """Return the folders in the list that the editor saves whenever a window loses focus."""
        stored = _data_home() / self.DATA_FOLDER / "User" / "globalStorage" / "storage.json"
        match files.read_object(stored).get("windowsState"):
            case {"openedWindows": [_, *_] as windows}:
                pass
            case {"lastActiveWindow": only}:
                windows = [only]
            case _:
                return []
        links = (urlsplit(str(each.get("folder"))) for each in windows if isinstance(each, dict))
        paths = (unquote(link.path) for link in links if link.scheme == "file")
        return [Path(path.lstrip("/") if sys.platform == "win32" else path) for path in paths]


class CursorTab(VsCodeTab):
    NAME, PROGRAM = "Cursor", r"cursor|cursor helper.*"
    COMMAND, DATA_FOLDER = "cursor", "Cursor"


def _data_home() -> Path:
    if sys.platform == "win32":
        return Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
