"""Copying the program and its libraries into the app's folder, and switching to the copy.

Each release has a folder of its own. The one virtual environment holds only a `.pth` file that
names the current release, so an upgrade takes effect by replacing that file.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import venv
from pathlib import Path

from chillbi import __version__
from chillbi.errors import Refusal
from chillbi.installation.app_folder import AppFolder, command_of, python_of
from chillbi.resources import PACKAGE
from chillbi.system import files, libraries

SOURCE = PACKAGE.parent.parent  # a clone, the plugin's folder or an installed release
_COPIED = (
    *(".claude-plugin", "assets", "commands", "hooks", "server", "sounds"),
    *("LICENSE", "SKILL.md", "pyproject.toml"),
)
_LEFT_OUT = shutil.ignore_patterns("__pycache__", "tests", "bench", "scripts")
_TRIAL = """
import chillbi.doctor, chillbi.stdio_server, PIL.Image, psutil, tkinter, tomlkit, websockets
tkinter.Tcl()
"""


def install(app: AppFolder) -> None:
    """Install this source. The earlier release stays in use until the new one has been tried."""
    draft, releases = app.path / "draft", app.path / "releases"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    releases.mkdir(exist_ok=True)
    earlier = _current_release(app)
    release = Path(tempfile.mkdtemp(prefix=f"{__version__}-", dir=releases))
    try:
        copy_source(release)
        wanted = ["--quiet", *_requirements()]
        if cause := libraries.install_into(release / "libraries", draft, wanted):
            raise Refusal(f"The libraries could not be installed: {cause}")
        _switch(app, _tried_venv(app, release))
        _write_command(app)
    finally:
        # Sessions that are open go on importing from the release that they started with.
        if (current := _current_release(app)) == release.name:
            needless = [each for each in releases.iterdir() if each.name not in (current, earlier)]
        else:
            needless = [release]
        for folder in (draft, *needless):
            shutil.rmtree(folder, ignore_errors=True)


def copy_source(target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for name in _COPIED:
        if (SOURCE / name).is_dir():
            shutil.copytree(SOURCE / name, target / name, ignore=_LEFT_OUT)
        else:
            shutil.copy(SOURCE / name, target)
    (target / "server" / "start").chmod(0o755)  # a zip file of the repository loses the mode


def replace_folder(new: Path, target: Path) -> None:
    """Put a folder in the place of another, which is put back if that fails."""
    old = target.with_suffix(".old")
    shutil.rmtree(old, ignore_errors=True)
    try:
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
    shutil.rmtree(old, ignore_errors=True)


def _requirements() -> list[str]:
    """Return the libraries of every command, since the installed Python has no pip to add any."""
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"]["http"]]


def _pointer(environment: Path) -> Path:
    packages = sysconfig.get_path("purelib", "venv", {"base": str(environment)})
    return Path(packages, "chillbi.pth")


def _current_release(app: AppFolder) -> str | None:
    if (pointer := next(app.venv.rglob("chillbi.pth"), None)) is None:
        return None
    return Path(pointer.read_text(encoding="ascii").splitlines()[0]).parent.name


def _tried_venv(app: AppFolder, release: Path) -> Path:
    """Make an environment for the release, and prove that Chillbi starts in it."""
    draft = app.path / "draft" / "venv"
    venv.create(draft, symlinks=sys.platform != "win32")
    _point(draft, release)
    command = [str(python_of(draft)), "-E", "-P", "-c", _TRIAL]
    trial = subprocess.run(command, input=b"", capture_output=True)
    if trial.returncode:
        cause = trial.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal(f"The new copy does not start: {cause}")
    _point(draft, release, seen_from=app.venv)
    return draft


def _point(environment: Path, release: Path, seen_from: Path | None = None) -> None:
    # The paths are relative, since Python 3.11 reads this file in the locale's encoding.
    start = _pointer(seen_from or environment).parent
    lines = [f"{os.path.relpath(release / name, start)}\n" for name in ("server", "libraries")]
    _pointer(environment).write_text("".join(lines), encoding="ascii")


def _switch(app: AppFolder, draft: Path) -> None:
    if app.is_installed and _base_of(app.venv) == _base_of(draft):
        files.write_atomic(_pointer(app.venv), _pointer(draft).read_bytes())
    else:
        replace_folder(draft, app.venv)


def _base_of(environment: Path) -> list[bytes]:
    """Return the lines that say which Python an environment was made from."""
    lines = (files.read_bytes(environment / "pyvenv.cfg") or b"").splitlines()
    return [line for line in lines if line.startswith((b"home", b"version"))]


def _write_command(app: AppFolder) -> None:
    app.bin.mkdir(exist_ok=True)
    python, *flags = command_of(app.python)
    # On Windows this one is for Git Bash.
    script = f'#!/bin/sh\nexec {shlex.join([Path(python).as_posix(), *flags])} "$@"\n'
    files.write_atomic(app.bin / "chillbi", os.fsencode(script), mode=0o755)
    if sys.platform == "win32":
        batch = f'@"%~dp0..\\venv\\Scripts\\python.exe" {" ".join(flags)} %*\r\n'
        files.write_atomic(app.bin / "chillbi.cmd", batch.encode())
