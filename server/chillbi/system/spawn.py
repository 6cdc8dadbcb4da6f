"""Starting a process that outlives its caller and inherits none of its secrets."""

import os
import site
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from chillbi.resources import PACKAGE
from chillbi.system.logs import OWN_LOG_VARIABLE

# What says where agents keep their settings.
AGENT_FOLDER_VARIABLES = (
    *("CLAUDE_CONFIG_DIR", "CLINE_DATA_DIR", "CLINE_DIR", "CLINE_MCP_SETTINGS_PATH", "CODEX_HOME"),
    *("COPILOT_HOME", "FACTORY_HOME_OVERRIDE", "GEMINI_CLI_HOME", "HERMES_HOME", "KIMI_CODE_HOME"),
    *("PI_CODING_AGENT_DIR", "QWEN_HOME"),
)
# An agent's environment holds API keys, so a variable passes only by name.
_NEEDED = {
    "home": "HOME USER LOGNAME USERNAME USERPROFILE HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA "
    "XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME XDG_DATA_DIRS XDG_CONFIG_DIRS",
    "path": "PATH PATHEXT LD_LIBRARY_PATH DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH "
    "PYTHONHOME PYTHONUSERBASE PYTHONPYCACHEPREFIX TCL_LIBRARY TK_LIBRARY",
    "locale": "LANG LANGUAGE LC_ALL LC_CTYPE LC_MESSAGES LC_TIME TZ XMODIFIERS "
    "__CF_USER_TEXT_ENCODING",
    "display": "DISPLAY XAUTHORITY WAYLAND_DISPLAY XDG_SESSION_TYPE XDG_CURRENT_DESKTOP GDK_SCALE "
    "FONTCONFIG_FILE FONTCONFIG_PATH SWAYSOCK HYPRLAND_INSTANCE_SIGNATURE",
    "sound": "XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS PULSE_SERVER PIPEWIRE_REMOTE",
    "system": "TMPDIR TEMP TMP SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PROGRAMDATA "
    "WINEPREFIX WINEPATH WINEDLLOVERRIDES WINEDEBUG",
    "ours": "CHILLBI_LANG CHILLBI_SCALE CHILLBI_WS_HOST CHILLBI_WS_PORT CHIBI_WS_HOST "
    "CHIBI_WS_PORT CHIBI_RUNTIME_DIR CHILLBI_LIBRARIES",
    # The settings connect agents and install the command. Packs are also found in Codex's folder.
    "settings": " ".join([*AGENT_FOLDER_VARIABLES, "SHELL", "ZDOTDIR"]),
}
# What decides where the window shows, and how it looks and sounds.
DESKTOP_VARIABLES = (
    *" ".join(_NEEDED[group] for group in ("locale", "display", "sound")).split(),
    *("CHILLBI_LANG", "CHILLBI_SCALE"),
)


class Detached(Protocol):
    def poll(self) -> int | None: ...


def passed_variables() -> list[str]:
    return " ".join(_NEEDED.values()).split()


def desktop_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in DESKTOP_VARIABLES if name in os.environ}


def adopt_desktop(variables: Mapping[str, object]) -> None:
    """Replace this process's desktop variables, so that its children use that desktop."""
    for name in DESKTOP_VARIABLES:
        if isinstance(value := variables.get(name), str):
            os.environ[name] = value
        else:
            os.environ.pop(name, None)


def child_environment(home: Path) -> dict[str, str]:
    environment = {name: os.environ[name] for name in passed_variables() if name in os.environ}
    # The package's own folder comes first, so that an uninstalled checkout starts too.
    installed = (*site.getsitepackages(), site.getusersitepackages())
    paths = [] if PACKAGE.parent in map(Path, installed) else [str(PACKAGE.parent)]
    paths += filter(None, [os.environ.get("CHILLBI_LIBRARIES")])
    if paths:
        environment["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(paths))
    return {**environment, "CHILLBI_HOME": str(home), "PYTHONUTF8": "1"}


def detach_module(
    module: str, arguments: Sequence[str], home: Path, log: Path, **variables: str
) -> Detached:
    """Run `python -m module` with a fresh log, so that it outlives this process's whole tree."""
    command = [sys.executable, "-P", "-m", module, *arguments]
    environment = {**child_environment(home), **variables}
    if sys.platform == "win32":
        from chillbi.system import jobs, orphans

        if jobs.children_stay_in_a_job():
            with jobs.started_outside(command, log, {**environment, OWN_LOG_VARIABLE: "1"}) as pid:
                if pid is not None:
                    return orphans.Orphan(pid)
        start = partial(_start, log=log, environment=environment)
        return orphans.start_by_go_between(command, start)
    return spawn(command, log, environment)


def spawn(
    command: Sequence[str], log: Path, environment: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    # With /dev/null for its input, Tk on macOS opens a console, which fails in some venvs.
    process = _start(command, log, environment, stdin=subprocess.PIPE)
    assert process.stdin is not None
    process.stdin.close()
    threading.Thread(target=process.wait, daemon=True).start()  # or it would stay a zombie
    return process


def _start(
    command: Sequence[str], log: Path, environment: Mapping[str, str], **pipes: int
) -> subprocess.Popen[bytes]:
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_APPEND
    with open(os.open(log, flags, 0o600), "ab") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output, **pipes}
        variables = {**environment, OWN_LOG_VARIABLE: "1"}
        return _detach(command, env=variables, cwd=Path(sys.executable).anchor, **streams)


def _detach(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        try:
            breakaway = flags | subprocess.CREATE_BREAKAWAY_FROM_JOB
            return subprocess.Popen(command, creationflags=breakaway, **options)
        except PermissionError:  # the caller's job forbids leaving it
            return subprocess.Popen(command, creationflags=flags, **options)
    return subprocess.Popen(command, start_new_session=True, **options)
