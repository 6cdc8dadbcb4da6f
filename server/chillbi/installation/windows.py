"""What an install changes on Windows: the user's PATH, a shortcut, and what runs at login."""

import ctypes
import os
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from chillbi.installation.app_folder import AppFolder

assert sys.platform == "win32"
import winreg  # noqa: E402

_ENVIRONMENT = "Environment"
_RUN = r"Software\Microsoft\Windows\CurrentVersion\Run"
_NAME = "Chillbi"
_HWND_BROADCAST, _WM_SETTINGCHANGE, _SMTO_ABORTIFHUNG = 0xFFFF, 0x1A, 2
_SHELL_LINK = "00021401-0000-0000-c000-000000000046"
_I_SHELL_LINK = "000214f9-0000-0000-c000-000000000046"
_I_PERSIST_FILE = "0000010b-0000-0000-c000-000000000046"
# The methods' places in the tables of IUnknown, IPersistFile and IShellLinkW.
_QUERY_INTERFACE, _RELEASE, _SAVE = 0, 2, 6
_SET_ARGUMENTS, _SET_ICON_LOCATION, _SET_PATH = 11, 17, 20


def add_to_path(app: AppFolder) -> Iterator[str]:
    """Put the command's folder first on the user's PATH, and yield what the user must still do."""
    _write_path([str(app.bin), *_other_folders(app)])
    if str(app.bin) not in os.get_exec_path():
        yield "Open a new terminal to use the `chillbi` command."


def remove_from_path(app: AppFolder) -> None:
    _write_path(_other_folders(app))


def _other_folders(app: AppFolder) -> list[str]:
    text = _read(_ENVIRONMENT, "Path")[0]
    return [folder for folder in text.split(";") if Path(folder) != app.bin] if text else []


def _write_path(folders: list[str]) -> None:
    # The value keeps its type, since only one type expands names such as %USERPROFILE%.
    before, kind = _read(_ENVIRONMENT, "Path")
    if (text := ";".join(folders)) != before:
        _write(_ENVIRONMENT, "Path", text, kind)
        # Explorer then gives the new PATH to the terminals that it starts.
        message = (_HWND_BROADCAST, _WM_SETTINGCHANGE, None, _ENVIRONMENT)
        ctypes.WinDLL("user32").SendMessageTimeoutW(*message, _SMTO_ABORTIFHUNG, 2000, None)


def starts_at_login() -> bool:
    return bool(_read(_RUN, _NAME)[0])


def run_at_login(words: Sequence[str]) -> None:
    """Set the command that runs at login. With no words, none does."""
    _write(_RUN, _NAME, subprocess.list2cmdline(words), winreg.REG_SZ)


def _read(key: str, name: str) -> tuple[str, int]:
    with suppress(FileNotFoundError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, key) as handle:
        return winreg.QueryValueEx(handle, name)
    return "", winreg.REG_EXPAND_SZ


def _write(key: str, name: str, text: str, kind: int) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, key) as handle:
        if text:
            winreg.SetValueEx(handle, name, 0, kind, text)
        else:
            with suppress(FileNotFoundError):
                winreg.DeleteValue(handle, name)


def write_shortcut(path: Path, words: Sequence[str], icon: Path) -> None:
    """Write a `.lnk` file through COM. WScript.Shell would refuse a path outside the code page."""
    ole, link, file = ctypes.OleDLL("ole32"), ctypes.c_void_p(), ctypes.c_void_p()
    ole.CoInitialize(None)
    ole.CoCreateInstance(_guid(_SHELL_LINK), None, 1, _guid(_I_SHELL_LINK), ctypes.byref(link))
    _call(link, _SET_PATH, words[0])
    _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(words[1:]))
    _call(link, _SET_ICON_LOCATION, str(icon), 0)
    _call(link, _QUERY_INTERFACE, _guid(_I_PERSIST_FILE), ctypes.byref(file))
    _call(file, _SAVE, str(path), 1)
    _call(file, _RELEASE)
    _call(link, _RELEASE)


def _guid(text: str) -> bytes:
    return uuid.UUID(text).bytes_le


def _call(instance: ctypes.c_void_p, place: int, *arguments: object) -> None:
    table = ctypes.cast(instance, ctypes.POINTER(ctypes.POINTER(ctypes.c_void_p))).contents
    method = ctypes.WINFUNCTYPE(ctypes.HRESULT, *[ctypes.c_void_p] * (1 + len(arguments)))
    method(table[place])(instance, *arguments)


def delete_after_exit(app: AppFolder) -> None:
    """Have another process delete the program, since Windows keeps the files of a running one."""
    folders = [path.name for path in app.contents() if path.is_dir()]
    for path in app.contents():
        if path.is_file():
            path.unlink()
    # The script is outside the folder, and names it by a variable, since cmd reads it as ASCII.
    lines = [
        "set tries=0",
        ":again",
        "ping -n 3 127.0.0.1 >nul",  # the one pause that cmd has without a console
        f'if exist "%APP%\\{app.lock.name}" goto end',  # it is being installed again
        *(f'rmdir /s /q "%APP%\\{name}"' for name in folders),
        'rmdir "%APP%"',
        'if not exist "%APP%" goto end',
        "set /a tries+=1",
        "if %tries% lss 300 goto again",
        ":end",
        'del "%~f0"',
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".cmd", delete=False) as script:
        script.write("\n".join(lines) + "\n")
    subprocess.Popen(
        f'cmd /d /s /c ""{script.name}""',
        env=os.environ | {"APP": str(app.path)},
        cwd=app.path.anchor,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP,
    )
