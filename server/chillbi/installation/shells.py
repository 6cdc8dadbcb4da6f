"""The user's shells on Linux and macOS: the `chillbi` command on their PATH, and their proxy."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from chillbi.installation.app_folder import AppFolder
from chillbi.system import files, libraries
from chillbi.system.home import folder_from

_MARK = "# added by Chillbi; `chillbi uninstall` removes this line"
_OUR_LINE = re.compile(rb"(\r?\n|)^[^\n]*" + re.escape(_MARK.encode()) + rb"\r?$\n?", re.MULTILINE)
_PROBE_SECONDS = 10
_READ_NO_PROFILE = ("csh", "tcsh", "nu", "xonsh", "elvish", "pwsh")


def describe(app: AppFolder) -> Iterator[str]:
    names = ", ".join(str(path) for paths in _profiles().values() for path in paths)
    if _is_taken(app):
        yield f"leave {_link()} as it is, since another installer put it there"
        yield f"put {app.bin} first on the PATH, by a line in {names}"
    else:
        yield f"add the command {_link()}"
        yield f"if a new shell does not find it, add a line to {names}"


def add(app: AppFolder) -> Iterator[str]:
    """Add the command, and yield what the user must still do."""
    if not _is_taken(app) and not _link().is_symlink():
        with suppress(OSError):  # the profiles' line does not need the link
            app.make_folder(_link().parent)
            app.record("entries", _link())
            _link().symlink_to(app.bin / "chillbi")
    for shell, profiles in _profiles().items():
        if _finds_command(app, shell):
            continue
        try:
            for profile in profiles:
                _add_line(app, profile)
        except OSError as error:
            yield f"Add {app.bin} to your PATH yourself: {error}"
    if _is_ours(app, shutil.which("chillbi")):
        return
    if Path(_own_shell()).name in _READ_NO_PROFILE:
        yield f"Add {app.bin} to your PATH yourself: {_own_shell()} does not read ~/.profile."
    else:
        yield "Open a new terminal to use the `chillbi` command."


def remove(app: AppFolder) -> list[str]:
    """Remove the command, and return what the user must still do."""
    for entry in app.recorded("entries"):
        if _is_ours(app, entry):
            os.unlink(entry)
    notes = []
    for name in app.recorded("profiles"):
        try:
            _remove_line(app, Path(name))
        except OSError as error:
            notes.append(f"Remove Chillbi's line from {name} yourself: {error.strerror}.")
    return notes


def _remove_line(app: AppFolder, profile: Path) -> None:
    text = files.read_bytes(profile) or b""
    gap = partial(_gap, was_unended=str(profile) in app.recorded("unended"))
    if (rest := _OUR_LINE.sub(gap, text)) == text:
        return
    if not rest and str(profile) in app.recorded("created") and not profile.is_symlink():
        profile.unlink()
        return
    # In place, so that its links, owner and mode stay. It only shrinks, so it needs no room.
    with profile.open("r+b") as file:
        file.write(rest)
        file.truncate()


def _gap(line: re.Match[bytes], *, was_unended: bool) -> bytes:
    """Return the line break before our line if it ends one of the user's, or else nothing."""
    before, after = line.string[: line.start()], line.string[line.end() :]
    return b"" if before.endswith(b"\n") or (was_unended and not after) else line[1]


def network_variables() -> dict[str, str]:
    """Return the proxy and index variables that the user's profiles set."""
    lines = (line for lines in _run_in_new(_own_shell(), "env") for line in lines)
    variables = {name: value for name, _, value in (line.partition("=") for line in lines)}
    return libraries.network_variables(variables)


def _own_shell() -> str:
    return os.environ.get("SHELL") or "/bin/sh"


def _link() -> Path:
    return Path.home() / ".local" / "bin" / "chillbi"


def _is_ours(app: AppFolder, command: str | Path | None) -> bool:
    return bool(command) and os.path.realpath(str(command)) == os.path.realpath(app.bin / "chillbi")


def _is_taken(app: AppFolder) -> bool:
    return os.path.lexists(_link()) and not _is_ours(app, _link())


def _profiles() -> dict[str, list[Path]]:
    """Return the files to edit for the user's shell, and for each other that has been set up."""
    home = Path.home()
    logins = [home / name for name in (".bash_profile", ".bash_login", ".profile")]
    login = next((path for path in logins if path.exists()), logins[-1])  # bash reads only one
    fish = folder_from("XDG_CONFIG_HOME", "~/.config") / "fish"
    known = {
        "bash": [home / ".bashrc", login],
        "zsh": [folder_from("ZDOTDIR", "~") / ".zshrc"],
        "fish": [fish / "conf.d" / "chillbi.fish"],
    }
    signs = {name: paths[0] for name, paths in known.items()} | {"fish": fish}
    own = _own_shell()
    chosen = {own: known.get(Path(own).name, [home / ".profile"])}
    for name, paths in known.items():
        if name != Path(own).name and signs[name].exists() and (shell := shutil.which(name)):
            chosen[shell] = paths
    return chosen


def _finds_command(app: AppFolder, shell: str) -> bool:
    outputs = _run_in_new(shell, "command -v chillbi")
    return all(any(_is_ours(app, line) for line in lines) for lines in outputs)


def _run_in_new(shell: str, command: str) -> Iterator[list[str]]:
    """Yield the lines that a command prints in a new terminal's shell, and then in a login's."""
    variables = os.environ | {"PATH": os.defpath}
    for flags in (["-i"], ["-l", "-i"]):
        # Into a file, since a program that a profile starts could hold a pipe open.
        with tempfile.TemporaryFile() as output:
            with suppress(OSError, subprocess.TimeoutExpired):
                subprocess.run(
                    [shell, *flags, "-c", f"echo; {command}"],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=subprocess.DEVNULL,
                    env=variables,
                    timeout=_PROBE_SECONDS,
                    start_new_session=True,  # or it would take over the terminal
                )
            output.seek(0)
            yield os.fsdecode(output.read().replace(b"\0", b"")).splitlines()


def _add_line(app: AppFolder, profile: Path) -> None:
    if profile.suffix == ".fish":
        folder = "'" + re.sub(r"['\\]", r"\\\g<0>", str(app.bin)) + "'"
        code = f"contains -- {folder} $PATH; or set -gx PATH {folder} $PATH"
    else:
        folder = shlex.quote(str(app.bin))
        code = f'case "$PATH" in {folder}:*) ;; *) export PATH={folder}:"$PATH" ;; esac'
    line, text = os.fsencode(f"{code}  {_MARK}\n"), files.read_bytes(profile)
    app.make_folder(profile.parent)
    app.record("profiles", profile)
    if not os.path.lexists(profile):
        app.record("created", profile)
    if line not in (text or b""):
        if text and not text.endswith(b"\n"):
            app.record("unended", profile)
        with profile.open("ab") as file:
            file.write(b"\n" + line if text else line)
