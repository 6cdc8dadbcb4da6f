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


def main() -> int:
    if sys.version_info < OLDEST:
        find_newer_python()
    from pathlib import Path

    from chillbi import cli
    from chillbi.host.home import find_home
    from chillbi.setup import libraries

    libraries.use(Path(os.environ.get("CLAUDE_PLUGIN_DATA") or find_home() / "plugin"))
    return cli.main(["--auto-open", *sys.argv[1:]])


if __name__ == "__main__":
    raise SystemExit(main())
