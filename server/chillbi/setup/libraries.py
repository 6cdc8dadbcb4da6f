"""The plugin's private copy of Pillow, websockets and psutil, installed once, in the background.

`python -m chillbi.setup.libraries FOLDER` is the installer. The server never waits for it.
"""

import os
import sys
from importlib import invalidate_caches
from pathlib import Path

from chillbi.resources import PACKAGE

REQUIREMENTS = PACKAGE.parent / "requirements.txt"
FOLDER_VARIABLE = "CHILLBI_LIBRARIES"  # set by plugin.py
# What pip needs to reach the user's own index, beside the variables that every child gets.
_NETWORK = ("PIP_", "UV_", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_")


def install(home: Path) -> None:
    """Wait for the libraries. The installer is detached, so a short session does not undo it."""
    if (folder := _missing_folder()) is None:
        return
    from chillbi.host.spawn import spawn_module

    network = {
        name: value
        for name, value in os.environ.items()
        if name.upper().startswith((*_NETWORK, "REQUESTS_CA_"))
    }
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.with_suffix(".failed").unlink(missing_ok=True)
    spawn_module(__name__, [str(folder)], home, folder.with_suffix(".log"), **network).wait()
    invalidate_caches()


def obstacle() -> tuple[str, str] | None:
    """Why the plugin's libraries are not there, and what to do. None outside the plugin."""
    if (folder := _missing_folder()) is None:
        return None
    try:
        cause = folder.with_suffix(".failed").read_text(encoding="utf-8")
    except OSError:
        return "The window's libraries are still being installed.", "Try again in half a minute."
    step = f"Read {folder.with_suffix('.log')}. The next session tries again."
    return f"The window's libraries could not be installed: {cause}", step


def _missing_folder() -> Path | None:
    folder = os.environ.get(FOLDER_VARIABLE)
    return Path(folder) if folder and not os.path.isdir(folder) else None


def _installer() -> list[str] | None:
    import shutil
    from importlib.util import find_spec

    if find_spec("pip"):
        return [sys.executable, "-P", "-m", "pip", "install"]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--python", sys.executable]
    if (bundled := find_spec("ensurepip")) and bundled.origin:
        for wheel in Path(bundled.origin).parent.glob("_bundled/pip-*.whl"):
            return [sys.executable, str(wheel / "pip"), "install"]
    return None


def _install_into(folder: Path) -> str | None:
    """The cause, if it failed. The folder appears whole or not at all."""
    import shutil
    import subprocess

    from chillbi.host.files import replace

    if (installer := _installer()) is None:
        return "this Python has no pip (Debian and Ubuntu: `apt install python3-pip`)."
    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    run = subprocess.run(
        [*installer, "--target", str(draft), "--only-binary", ":all:", "-r", str(REQUIREMENTS)],
        env={**os.environ, "PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", "PIP_NO_INPUT": "1"},
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    )
    print(run.stderr)
    if run.returncode:
        errors = [line for line in run.stderr.splitlines() if line.lower().startswith("error")]
        return errors[-1][:300] if errors else f"the installer exited with {run.returncode}."
    replace(draft, folder)
    return None


def _main(folder: Path) -> None:
    from chillbi.host.lock import FileLock

    with FileLock(folder.with_suffix(".lock"), timeout=600):
        if not folder.is_dir() and (cause := _install_into(folder)):
            folder.with_suffix(".failed").write_text(cause, encoding="utf-8")


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
