"""The Claude Code plugin's server. It runs from the plugin's folder with nothing installed.

`start` and `start.cmd` choose its Python by running it with `--probe` on each one that they find.
An old `python3` (macOS ships 3.9) runs this file too, so keep the syntax plain. Import nothing but
`os` and `sys` until `remove_project_from_path` has run: the user's project could shadow it.
"""

import os
import sys

OLDEST = (3, 11)
HAS_TK, LACKS_TK = 40, 41  # the probe's statuses; a broken shim may exit with any usual one
HERE = os.path.dirname(os.path.abspath(__file__))


def remove_project_from_path() -> None:
    """Remove the user's project from PYTHONPATH, since its modules could shadow Python's own."""
    project = os.getcwd() + os.sep
    kept = []
    for entry in os.environ["PYTHONPATH"].split(os.pathsep):
        if os.path.isabs(entry) and not (os.path.realpath(entry) + os.sep).startswith(project):
            kept.append(entry)
        elif os.path.abspath(entry) in sys.path:
            sys.path.remove(os.path.abspath(entry))
    os.environ["PYTHONPATH"] = os.pathsep.join(kept)


def probe() -> int:
    if sys.version_info < OLDEST:
        return 1
    try:
        import tkinter

        tkinter.Tcl()
    except Exception:
        return LACKS_TK
    return HAS_TK


def find_newer_python() -> None:
    if os.name == "posix":
        os.environ.pop("CHILLBI_PYTHON", None)  # it may name this Python, which is too old
        os.execv("/bin/sh", ["sh", os.path.join(HERE, "start"), *sys.argv[1:]])
    sys.exit("Chillbi needs Python 3.11 or later. Run start.cmd, which looks for one.")


def data_folder() -> str:
    """Return the plugin's data folder. A relative or unexpanded path in a variable is ignored."""
    for name in ("CLAUDE_PLUGIN_DATA", "CHILLBI_HOME"):
        path = os.path.expanduser(os.environ.get(name, ""))
        if "${" in path or not os.path.isabs(path):
            os.environ.pop(name, None)
    if "CLAUDE_PLUGIN_DATA" in os.environ:
        return os.path.expanduser(os.environ["CLAUDE_PLUGIN_DATA"])
    # This repeats `chillbi.system.home`, which must not be imported before `pycache_prefix` is set.
    home = os.path.expanduser(os.environ.get("CHILLBI_HOME") or os.path.join("~", ".chillbi"))
    if os.path.isdir(os.path.dirname(home)) and not os.path.lexists(home):
        try:  # noqa: SIM105
            os.mkdir(home, 0o700)
        except OSError:
            pass  # each tool will say why
    return os.path.join(home, "plugin")


def use_private_libraries() -> None:
    """Put the private libraries' folder on the import path. `system.libraries` fills it later."""
    data = data_folder()
    # Python would otherwise write compiled files into the plugin's folder, or the user's clone.
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = os.path.join(data, "compiled")
    from zlib import crc32

    # On macOS one interpreter, with one version, runs as arm64 or under Rosetta as x86_64.
    system: str = sys.platform
    if sys.platform != "win32":
        system += " " + os.uname().machine
    with open(os.path.join(HERE, "requirements.txt"), "rb") as file:
        build = crc32(f"{sys.version} {system}".encode() + file.read())
    folder = os.environ["CHILLBI_LIBRARIES"] = os.path.join(data, f"libraries-{build:08x}")
    sys.path[:0] = [HERE, folder]  # with PYTHONSAFEPATH, Python does not add the first
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))


def install(arguments: "list[str]") -> int:
    """Run the installer, which must write nothing before the user has agreed."""
    sys.path.insert(0, HERE)
    if probe() != HAS_TK:
        from chillbi.system.remedies import install_command

        print(f"{sys.executable} has no Tk. `{install_command(['tk'])}` would add it.")
        return LACKS_TK
    from chillbi.cli import install, run_command

    return run_command(install.main, arguments)


def main() -> int:
    if os.environ.get("PYTHONPATH"):
        remove_project_from_path()
    arguments = sys.argv[1:]
    if arguments == ["--probe"]:
        return probe()
    if sys.version_info < OLDEST:
        find_newer_python()
    if arguments[:1] == ["--install"]:
        return install(arguments[1:])
    use_private_libraries()
    from chillbi import cli
    from chillbi.console import COMMANDS

    if arguments[:1] == ["--remember"]:
        from chillbi.system.plugin import remember_python

        remember_python()
        del arguments[0]
    is_command = bool(arguments) and arguments[0] in COMMANDS
    return cli.main(arguments if is_command else ["--auto-open", *arguments])


if __name__ == "__main__":
    raise SystemExit(main())
