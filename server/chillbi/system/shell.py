"""Writing a command for another program to hand to the user's shell."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

_NEEDS_NO_QUOTES = re.compile(r"[\w:\\.~@+-]+")


def in_folder(folder: str, plain_words: Sequence[str], shell: str = "") -> str:
    """Return a line for the user to paste, which runs a command only if it can enter the folder."""
    command, shell = " ".join(plain_words), shell or _login_shell()
    if shell in ("pwsh", "powershell"):
        doubled = re.sub("(['\u2018-\u201b])", r"\1\1", folder)  # it takes curly quotes for quotes
        return f"Set-Location -LiteralPath '{doubled}' -ErrorAction Stop; {command}"
    if shell == "nu":
        fence = "#" * (folder.count("#") + 1)
        return f"cd r{fence}'{folder}'{fence}; {command}"
    # Inside quotes, fish would still read a backslash and csh an exclamation mark.
    escaped = re.sub(r"['\\!]", lambda found: f"'\\{found[0]}'", folder)
    return f"cd '{escaped}' && {command}"


def _login_shell() -> str:
    if sys.platform == "win32":
        return "powershell"
    else:
        import pwd

        try:
            return os.path.basename(pwd.getpwuid(os.getuid()).pw_shell)
        except KeyError:  # a container's user may have no entry
            return "sh"


def command_line(program: str, plain_words: Sequence[str]) -> str:
    if sys.platform == "win32":
        return " ".join([_for_windows(program), *plain_words])
    return shlex.join([program, *plain_words])


if sys.platform == "win32":

    def _for_windows(program: str) -> str:
        """Return the path, in 8.3 form if needed, since cmd and PowerShell quote differently."""
        import ctypes

        folder, name = os.path.split(program)
        short = ctypes.create_unicode_buffer(32768)
        ctypes.WinDLL("kernel32").GetShortPathNameW(folder, short, len(short))
        for path in (program, os.path.join(short.value or folder, name)):
            if _NEEDS_NO_QUOTES.fullmatch(path):
                return path
        return "& '" + program.replace("'", "''") + "'"  # PowerShell is the usual shell
