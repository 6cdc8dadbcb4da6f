"""The program's entry. It imports nothing until the user's project is off the import path."""

import os
import site
import sys


def leave_the_project_out() -> None:
    """Drop the working folder and `PYTHONPATH`, where a `typing.py` would replace Python's own."""
    ours = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    library = os.path.dirname(os.__file__)
    installed = (*site.getsitepackages(), site.getusersitepackages())

    def is_needed(path: str) -> bool:
        is_standard = (path + os.sep).startswith(library + os.sep)
        return is_standard or path in (ours, *installed, os.environ.get("CHILLBI_LIBRARIES"))

    named = [_absolute(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    foreign = {path for path in (_absolute(""), *named) if not is_needed(path)}
    sys.path[:] = [entry for entry in sys.path if _absolute(entry) not in foreign]
    # The user's own command, under `run` or `follow`, needs the variable as it was.
    if "PYTHONPATH" in os.environ and sys.argv[1:2] not in (["run"], ["follow"]):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(is_needed, named))


def _absolute(path: str) -> str:
    try:
        return os.path.abspath(path)
    except FileNotFoundError:  # the working folder has been deleted
        return path


def main(*, fresh_shift: bool = False) -> int:
    leave_the_project_out()
    from chillbi import cli

    return cli.main(fresh_shift=fresh_shift)


if __name__ == "__main__":
    raise SystemExit(main())
