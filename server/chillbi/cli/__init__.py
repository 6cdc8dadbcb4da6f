"""The command line. Each command is a module here, with a `main(argv) -> int`."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module

from chillbi.console import COMMANDS
from chillbi.console.printing import print_error
from chillbi.errors import Refusal


def main(argv: Sequence[str] | None = None, *, fresh_shift: bool = False) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is cp1252 or cp949
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if arguments and arguments[0] in COMMANDS:
        command = arguments.pop(0)
    else:
        command = "default"
        arguments += ["--fresh-shift"] * fresh_shift
    try:
        status: int = import_module(f"{__name__}.{command}").main(arguments)
    except BrokenPipeError:
        return 1
    except (Refusal, OSError) as error:
        print_error(f"chillbi: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
    return status
