"""What a program may rely on besides the tools, read from the code as it is."""

import argparse
from importlib import import_module
from unittest.mock import patch

from chillbi.console import COMMANDS


class _Parsing(BaseException):
    pass


def flags():
    """Each command's flags, subcommands and choices, such as `http --port`."""

    def capture(parser, *arguments, **options):
        raise _Parsing(parser)

    found = []
    with patch.multiple(
        argparse.ArgumentParser, parse_known_args=capture, parse_intermixed_args=capture
    ):
        for command in ("default", *COMMANDS):
            try:
                import_module(f"chillbi.cli.{command}").main(["--help"])
            except _Parsing as parsing:
                found += _words(parsing.args[0], "chillbi" if command == "default" else command)
    return sorted(set(found))


def _words(parser, prefix):
    yield prefix
    for action in parser._actions:
        names = [name for name in action.option_strings if name not in ("-h", "--help")]
        yield from (f"{prefix} {name}" for name in names)
        if isinstance(action.choices, dict) and isinstance(action, argparse._SubParsersAction):
            for name, child in action.choices.items():
                yield from _words(child, f"{prefix} {name}")
        else:
            yield from (" ".join([prefix, *names[:1], str(c)]) for c in action.choices or ())


def routes():
    """Such as `POST /mcp`, of the HTTP server with its lab."""
    from starlette.routing import Route

    from chillbi.toolsets import build_service
    from chillbi.web.app import build_app
    from chillbi.web.settings import HttpSettings
    from chillbi.web.slow_calls import SlowCalls

    made, make = [], Route.__init__

    def record(route, *arguments, **options):
        make(route, *arguments, **options)
        made.extend(f"{method} {route.path}" for method in route.methods or ("ANY",))

    with patch.object(Route, "__init__", record):
        build_app(build_service(["units"], None), HttpSettings(), None, SlowCalls())
    return sorted(set(made))
