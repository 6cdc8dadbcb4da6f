"""Writing a command for another program to hand to the user's shell."""

import os
import re
import shlex
import sys
from collections.abc import Sequence

_NEEDS_NO_QUOTES = re.compile(r"[\w:\\.~@+-]+")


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
