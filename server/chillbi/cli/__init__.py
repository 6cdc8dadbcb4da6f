"""The command line. Each command is a module here with a `main(argv) -> int`."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from chillbi.errors import Refusal, log

COMMANDS = {
    "open": "show the pet on the desktop",
    "close": "close the pet's window",
    "say": "show a speech bubble",
    "status": "print the state on one line, without counting a call",
    "next": "go to the most urgent session's terminal; again for the next",
    "today": "report where the agents' day went",
    "run": "show any command as a session",
    "follow": "show another machine's sessions on this pet",
    "call": "run any tool from a shell",
    "doctor": "check the installation, and say how to fix it",
    "setup": "connect coding agents",
    "hook": "report one agent event, read from stdin",
    "statusline": "print the pet's line for an agent's status bar",
    "pack": "add, list, remove, check or export character packs",
    "http": "serve tools over Streamable HTTP",
    "lint": "hold an MCP server against PlayMCP's rules",
    "story": "audit a story project",
}


def main(argv: Sequence[str] | None = None, *, fresh_shift: bool = False) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows is cp1252 or cp949
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if arguments and arguments[0] in COMMANDS:
            if arguments[0] == "hook":
                gc.disable()  # it ends in milliseconds, and collecting is a twentieth of them
            return _run(arguments[0], arguments[1:])
        return _run_server(arguments + ["--fresh-shift"] * fresh_shift)
    except BrokenPipeError:
        return 1
    except (Refusal, OSError) as error:
        from chillbi.console.printing import printable

        log("\n".join(map(printable, f"chillbi: {error}".split("\n"))))
        return 1
    except KeyboardInterrupt:
        return 130


def _run(module: str, arguments: list[str]) -> int:
    status: int = import_module(f"{__name__}.{module}").main(arguments)
    return status


def _run_server(arguments: list[str]) -> int:
    if set(arguments) - {"--fresh-shift", "--auto-open"} or os.environ.get("CHILLBI_TOOLSETS"):
        return _run("default", arguments)
    # The way that agents start it needs no argparse, and no collector until it has loaded.
    gc.disable()
    from chillbi.stdio_server.serve import serve

    serve(fresh_shift="--fresh-shift" in arguments, auto_open="--auto-open" in arguments)
