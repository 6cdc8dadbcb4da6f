"""The Claude Code plugin's server. It runs from the plugin's folder with nothing installed.

An old `python3` (macOS ships 3.9) must get as far as finding a newer one: keep the syntax plain.
"""

import os
import sys

OLDEST = (3, 11)


def find_newer_python() -> None:
    import shutil

    folders = [os.environ.get("PATH", ""), "/opt/homebrew/bin", "/usr/local/bin"]
    for minor in range(20, OLDEST[1] - 1, -1):
        python = shutil.which(f"python3.{minor}", path=os.pathsep.join(folders))
        if python:
            os.execv(python, [python, *sys.argv])
    sys.exit("Chillbi needs Python 3.11 or later. Install one, or name it in CHILLBI_PYTHON.")


def use_private_libraries() -> None:
    """Put their folder on the import path, ready or not: `chillbi.setup.libraries` fills it."""
    from zlib import crc32

    from chillbi.host.home import home_path

    data = os.environ.get("CLAUDE_PLUGIN_DATA") or os.path.join(home_path(), "plugin")
    with open(os.path.join(os.path.dirname(__file__), "requirements.txt"), "rb") as file:
        build = crc32(f"{sys.version} {sys.platform}".encode() + file.read())
    folder = os.environ["CHILLBI_LIBRARIES"] = os.path.join(data, f"libraries-{build:08x}")
    sys.path.insert(1, folder)
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))


def main() -> int:
    if sys.version_info < OLDEST:
        find_newer_python()
    from chillbi import cli

    use_private_libraries()
    return cli.main(["--auto-open", *sys.argv[1:]])


if __name__ == "__main__":
    raise SystemExit(main())
