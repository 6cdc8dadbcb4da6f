"""The command line. Each command is a module here, with a `main(argv) -> int`."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from chillbi.console import COMMANDS
from chillbi.console.printing import print_error
from chillbi.errors import Refusal


def main(argv: Sequence[str] | None = None, *, fresh_shift: bool = False) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    if arguments and arguments[0] in COMMANDS:
        command = arguments.pop(0)
    else:
        command = "default"
        arguments += ["--fresh-shift"] * fresh_shift
    return run_command(import_module(f"{__name__}.{command}").main, arguments)


def run_command(command: Callable[[list[str]], int], arguments: list[str]) -> int:
    """Run a command with UTF-8 output, and turn a refusal into a message and a status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is cp1252 or cp949
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return command(arguments)
    except BrokenPipeError:
        return 1
    except (Refusal, OSError) as error:
        print_error(f"chillbi: {error}")
        return 1
    except KeyboardInterrupt:
        return 130
