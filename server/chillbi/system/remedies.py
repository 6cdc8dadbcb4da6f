"""Choosing the command that installs Tk or pip for the running Python."""

import platform
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

Part = Literal["tk", "pip"]


class _Packages(NamedTuple):
    install: str
    tk: str  # {python} is python3 for the system's default, else python3.N
    pip: str
    tk_headers: str


_SYSTEMS = {
    "debian": _Packages("sudo apt install", "{python}-tk", "python3-pip", "tk-dev"),
    "fedora": _Packages("sudo dnf install", "{python}-tkinter", "{python}-pip", "tk-devel"),
    "arch": _Packages("sudo pacman -S", "tk", "python-pip", "tk"),
    "suse": _Packages("sudo zypper install", "python3{n}-tk", "python3{n}-pip", "tk-devel"),
    "alpine": _Packages("sudo apk add", "python3-tkinter", "py3-pip", "tk-dev"),
    "macos": _Packages("brew install", "python-tk@3.{n}", "python@3.{n}", "tcl-tk"),
}


class Python(NamedTuple):
    prefix: str  # of the installation, not of a venv, with links resolved
    version: str
    system: str  # a key of _SYSTEMS, "windows", or "" if unknown
    is_default: bool = True  # it is what /usr/bin/python3 runs


def this_python() -> Python:
    version = platform.python_version()
    default = Path("/usr/bin/python3").resolve().name
    is_default = f"{version}.".startswith(f"{default.removeprefix('python')}.")
    return Python(str(Path(sys.base_prefix).resolve()), version, _system(), is_default)


def install_command(parts: Sequence[Part], python: Python | None = None) -> str:
    python = python or this_python()
    n, place = python.version.split(".")[1], python.prefix.replace("\\", "/")
    packages = _SYSTEMS.get(python.system)

    def from_packages(source: _Packages) -> str:
        name = "python3" if python.is_default or place != "/usr" else f"python3.{n}"
        wanted = (getattr(source, part).format(python=name, n=n) for part in parts)
        return " ".join([source.install, *wanted])

    if Path(python.prefix, "conda-meta").is_dir():
        return f'conda install --prefix "{python.prefix}" {" ".join(parts)}'
    if "/uv/python/" in place:
        return f"uv python install --reinstall 3.{n}"
    if python.system == "windows":
        return f"winget install --force Python.Python.3.{n}"
    if "/Cellar/" in place:
        return from_packages(_SYSTEMS["macos"])
    if place.startswith("/opt/local/"):
        return from_packages(_Packages("sudo port install", "py3{n}-tkinter", "py3{n}-pip", ""))
    if "pyenv/versions/" in place and packages:
        rebuild = f"pyenv install --force {shlex.quote(Path(place).name)}"
        return f"{packages.install} {packages.tk_headers} && {rebuild}"
    # Either this is the system's Python, or it cannot be repaired and the system's would be chosen
    # instead.
    return from_packages(packages) if packages else "uv python install 3.13"


def _system() -> str:
    if sys.platform == "win32":
        return "windows"
    if sys.platform == "darwin":
        return "macos"
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        kin = f"{release['ID']} {release.get('ID_LIKE', '')}".replace("ubuntu", "debian").split()
        return next((name for name in kin if name in _SYSTEMS), "")
    return ""
