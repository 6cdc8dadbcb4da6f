"""`chillbi run [--name NAME] -- CMD...`: any command as a session."""

import os
from collections.abc import Sequence
from contextlib import redirect_stderr

from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_error
from chillbi.errors import quoted
from chillbi.store.hook_log import record_failure
from chillbi.system import foreground
from chillbi.system.home import find_home


def main(argv: list[str]) -> int:
    parser = new_parser("run")
    parser.usage = "chillbi run [--name NAME] -- CMD..."
    parser.add_argument("--name", help="what the pet calls it (default: the program's name)")
    parser.add_argument("command", nargs="...", metavar="CMD")
    options = parser.parse_args(argv)
    if not (command := options.command[options.command[:1] == ["--"] :]):
        parser.error("give a command after --")
    session = f"run-{os.urandom(6).hex()}"
    try:
        status = foreground.run(command, lambda: _report(session, options.name, command, None))
    except OSError as error:
        print_error(f"chillbi: {quoted(command[0])}: {error.strerror}")
        return 127 if isinstance(error, FileNotFoundError) else 126
    _report(session, options.name, command, status)
    return foreground.exit_like(status)


def _report(session: str, name: str | None, command: Sequence[str], status: int | None) -> None:
    """Tell the pet. No fault of Chillbi's may reach the command's output or its status."""
    with redirect_stderr(None):
        try:
            from chillbi.core.runs import report_command

            report_command(session, name, command, status)
        except Exception as error:
            record_failure(find_home(), error)
