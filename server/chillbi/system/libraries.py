"""The plugin's private copy of the libraries in requirements.txt, installed in the background.

`python -m chillbi.system.libraries FOLDER` is the installer. The server never waits for it.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from chillbi.resources import PACKAGE
from chillbi.system import files
from chillbi.system.clock import wait_until
from chillbi.system.home import make_private_folder
from chillbi.system.lock import FileLock, is_held
from chillbi.system.plugin import FOLDER_VARIABLE, command
from chillbi.system.remedies import install_command
from chillbi.system.spawn import detach_module

REQUIREMENTS = PACKAGE.parent / "requirements.txt"
INSTALL_SECONDS = 600
_START_SECONDS = 10
# What pip needs to reach the user's own index, beside the variables that every child gets.
_NETWORK = ("PIP_", "UV_", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_")
# The variables that say where the user's own project installs to, or what it pins, are not passed.
_PROJECT_VARIABLE = re.compile(r"(PIP|UV)_(PREFIX|ROOT|TARGET|LOG|REQUIREMENT|CONSTRAINT|OVERRIDE)")
_UNREACHABLE = re.compile(
    r"connection broken|connection refused|dns error|error sending request|failed to fetch",
    re.IGNORECASE,
)


def install(home: Path, seconds: float = 2 * INSTALL_SECONDS) -> None:
    """Start the installer, and wait this long for it. It is detached, so it outlives a session."""
    if (folder := _missing_folder()) is None or not can_install():
        return
    if is_under_way(folder):
        _wait(lambda: not is_under_way(folder), seconds)
        return
    network = network_variables(os.environ)
    make_private_folder(folder.parent)
    lock, log = folder.with_suffix(".lock"), folder.with_suffix(".log")
    # The log exists before the installer has its lock, and a log with no lock means a dead
    # installer. This second lock covers the gap.
    with FileLock(folder.with_suffix(".starting"), timeout=INSTALL_SECONDS):
        installer = detach_module(__name__, [str(folder)], home, log, **network)
        wait_until(lambda: is_held(lock) or installer.poll() is not None, _START_SECONDS)
    _wait(lambda: installer.poll() is not None, seconds)


def network_variables(variables: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in variables.items()
        if name.upper().startswith((*_NETWORK, "REQUESTS_CA_"))
        and not _PROJECT_VARIABLE.match(name)
    }


def is_installing() -> bool:
    return (folder := _missing_folder()) is not None and is_under_way(folder)


def is_under_way(folder: Path) -> bool:
    """Return whether an install is running.

    One may start or end at any moment, so check for its log before this, and its folder after.
    """
    return is_held(folder.with_suffix(".starting")) or is_held(folder.with_suffix(".lock"))


def lacks_installer() -> bool:
    return _missing_folder() is not None and not can_install()


def obstacle() -> tuple[str, str] | None:
    """Return why the plugin's libraries are missing and what to do, or None if they are not."""
    if (folder := _missing_folder()) is None:
        return None
    if not can_install():
        reason = "The window's libraries could not be installed: this Python has no pip."
        return reason, f"Run `{install_command(['pip'])}`, then start a new session."
    was_tried = (log := folder.with_suffix(".log")).exists()
    if is_under_way(folder):
        return "The window's libraries are still being installed.", "Try again in half a minute."
    if folder.is_dir():
        invalidate_caches()
        return None
    if not was_tried:
        return "The window's libraries are not installed yet.", f"Run {command('open')}."
    reason = f"The window's libraries could not be installed: {failure(folder)}"
    return reason, f"Chillbi tries again by itself, or at once with {command('open')}. Log: {log}"


def failure(folder: Path) -> str:
    """Return why the last installer, which has ended, left no libraries in this folder."""
    with suppress(OSError):
        if cause := folder.with_suffix(".failed").read_text(encoding="utf-8"):
            return cause
    return "the installer was interrupted."


def can_install() -> bool:
    return _installer() is not None


def _wait(condition: Callable[[], bool], seconds: float) -> None:
    wait_until(condition, seconds)
    invalidate_caches()


def _missing_folder() -> Path | None:
    folder = os.environ.get(FOLDER_VARIABLE)
    if not folder or os.path.isdir(folder):
        return None
    return None if _python_has_libraries() else Path(folder)


def _python_has_libraries() -> bool:
    """Return whether this Python already has the libraries, in versions that are new enough."""
    # Only a plugin with no libraries gets here, and the import would cost every process 1 MiB.
    from importlib.metadata import PackageNotFoundError, version

    def numbers(text: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", text)]

    wanted = (line.split(">=") for line in REQUIREMENTS.read_text(encoding="utf-8").split())
    try:
        return all(numbers(version(name) or "") >= numbers(least) for name, least in wanted)
    except PackageNotFoundError:
        return False


def _installer() -> list[str] | None:
    """Return a command for pip or uv. With `--target` it needs no venv, and PEP 668 allows it."""
    pip = ["install", "--no-cache-dir", "--disable-pip-version-check", "--no-compile"]
    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip", *pip]
    usual = ("~/.local/bin", "~/.cargo/bin", "/opt/homebrew/bin")
    folders = [*os.get_exec_path(), *map(os.path.expanduser, usual)]
    if uv := shutil.which("uv", path=os.pathsep.join(filter(os.path.isabs, folders))):
        options = ["--no-cache", "--no-python-downloads", "--python", sys.executable]
        return [os.path.abspath(uv), "pip", "install", *options]
    if (bundled := find_spec("ensurepip")) and bundled.origin:
        # Debian and Fedora keep pip's wheel in another folder.
        for wheels in (
            Path(bundled.origin).with_name("_bundled"),
            Path("/usr/share/python-wheels"),
        ):
            for wheel in wheels.glob("pip-*.whl"):
                return [sys.executable, str(wheel / "pip"), *pip]
    return None


def install_into(folder: Path, scratch: Path, requirements: Sequence[str]) -> str | None:
    """Install the libraries, and return the cause of a failure. The folder appears atomically."""
    if (installer := _installer()) is None:
        return "this Python has no pip."
    if (wheel := Path(installer[1]).parent).suffix == ".whl":
        # From a zip file, Python would compile each of pip's modules twice.
        shutil.unpack_archive(wheel, scratch / "wheel", "zip")
        installer[1] = str(scratch / "wheel" / "pip")
    draft = scratch / "libraries"
    wanted = ["--target", str(draft), "--only-binary", ":all:", *requirements]
    settings = {
        "PIP_RETRIES": "2",
        "PIP_USER": "0",
        "PIP_REQUIRE_VIRTUALENV": "0",
        "PIP_NO_INPUT": "1",
    }
    settings |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(scratch))
    # pip starts sooner from its own compiled files, and adds none to them.
    settings |= {"PYTHONPYCACHEPREFIX": "", "PYTHONDONTWRITEBYTECODE": "1"}
    inherited = {k: v for k, v in os.environ.items() if not _PROJECT_VARIABLE.match(k)}
    try:
        run = subprocess.run(
            [*installer, *wanted],
            env=inherited | settings,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            timeout=INSTALL_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return f"the installer took over {INSTALL_SECONDS // 60} minutes."
    if run.returncode:
        print(run.stderr[-20_000:], flush=True)
        return _cause(run.stderr) or f"the installer exited with {run.returncode}."
    files.replace(draft, folder)
    return None


def _cause(output: str) -> str | None:
    if _UNREACHABLE.search(output):  # pip's last line would say that no such package exists
        return "the package index cannot be reached. Check the network or the proxy."
    lines = [line.strip() for line in output.splitlines()]
    errors = [line for line in lines if line.lower().startswith(("error", "\u00d7"))]
    last = errors[-1].removeprefix("ERROR: ") if errors else ""
    return f"{last[:300].rstrip('.')}." if last else None


def _main(folder: Path) -> None:
    with FileLock(folder.with_suffix(".lock"), timeout=INSTALL_SECONDS):
        if folder.is_dir():
            return
        files.remove(folder.with_suffix(".failed"))
        for left in folder.parent.glob(f"{folder.name}.draft*"):
            shutil.rmtree(left, ignore_errors=True)
        try:
            # A new name each time: the pip of an interrupted installer may still be writing.
            with tempfile.TemporaryDirectory("", f"{folder.name}.draft", folder.parent) as scratch:
                cause = install_into(folder, Path(scratch), ["-r", str(REQUIREMENTS)])
        except OSError as error:
            cause = f"{error}."
        if cause:
            folder.with_suffix(".failed").write_text(cause, encoding="utf-8")


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
