"""The program's entry. It imports nothing until the user's project is off the import path."""

import os
import sys


def leave_the_project_out() -> None:
    """Drop the working folder and `PYTHONPATH`, where a `typing.py` would replace Python's own."""
    ours = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    library = os.path.dirname(os.__file__)

    def is_needed(path: str) -> bool:
        is_python_s = (path + os.sep).startswith(library + os.sep) or path.endswith("-packages")
        return is_python_s or path in (ours, os.environ.get("CHILLBI_LIBRARIES"))

    named = [os.path.abspath(entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep)]
    foreign = {path for path in (os.getcwd(), *named) if not is_needed(path)}
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) not in foreign]
    # The user's own command, under `run` or `follow`, needs the variable as it was.
    if "PYTHONPATH" in os.environ and sys.argv[1:2] not in (["run"], ["follow"]):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(is_needed, named))


def main(*, fresh_shift: bool = False) -> int:
    try:  # noqa: SIM105
        leave_the_project_out()
    except FileNotFoundError:  # the working folder has been deleted, so it holds no code
        pass
    from chillbi import cli

    return cli.main(fresh_shift=fresh_shift)


if __name__ == "__main__":
    raise SystemExit(main())
