"""`chillbi` with no command: the stdio server, and the flags that stand for commands."""

import argparse
import os
import sys

from chillbi import __version__
from chillbi.cli.parser import (
    COMMANDS,
    add_shift_arguments,
    add_window_arguments,
    new_parser,
    toolset_names,
)
from chillbi.errors import Refusal, log
from chillbi.host.home import find_home
from chillbi.mcp import stdio
from chillbi.rules.shift import Flags
from chillbi.tools import DEFAULT_TOOLSETS, build_service
from chillbi.tools.context import Context

HINT = """
It speaks JSON-RPC, one request a line. Paste this, or press Ctrl+C to stop:
{"jsonrpc": "2.0", "method": "%s", "id": 1}"""


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    if options.doctor:
        from chillbi.cli.doctor import main as doctor

        return doctor([])
    if options.open:
        from chillbi.cli.open import open_window

        return open_window(options)
    ctx = Context(find_home(), flags=Flags(options.boss_alertness, options.boss_alertness_cooldown))
    if options.ws_only:
        from chillbi.hub.server import run_hub

        if options.fresh_shift or ctx.flags != Flags():
            ctx.start_shift(fresh=options.fresh_shift)
        run_hub(ctx, exit_when_idle=options.exit_when_idle)
        return 0
    service = build_service(options.toolsets, ctx)
    if set(options.toolsets) & set(DEFAULT_TOOLSETS):
        try:
            ctx.start_shift(fresh=options.fresh_shift)
        except Refusal as refusal:
            log(refusal.reason)  # serve anyway: each tool will give the model the same reason
    if options.auto_open:
        from chillbi.setup.arrival import greet

        greet(ctx)
    greeting = f"Server started... (Chillbi {__version__}: {', '.join(options.toolsets)})"
    if sys.stdin.isatty():
        greeting += HINT % ("take_a_break" if "breaks" in options.toolsets else "tools/list")
    stdio.serve(service, greeting)


def _parser() -> argparse.ArgumentParser:
    commands = "".join(f"\n  {name:8}{summary}" for name, summary in COMMANDS.items())
    parser = new_parser(epilog=f"commands (each has its own --help):{commands}")
    parser.add_argument(
        "--toolsets",
        type=toolset_names,
        default=os.environ.get("CHILLBI_TOOLSETS") or ",".join(DEFAULT_TOOLSETS),
        help="any of pet, breaks, units, story (default: $CHILLBI_TOOLSETS, else pet,breaks)",
    )
    add_shift_arguments(parser)
    parser.add_argument(
        "--auto-open", action="store_true", help="show the pet too, unless it was closed last"
    )
    parser.add_argument("--ws-only", action="store_true", help="run the hub in the foreground")
    parser.add_argument("--exit-when-idle", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--open", action="store_true", help="the same as `chillbi open`")
    add_window_arguments(parser)
    parser.add_argument("--doctor", "--check", action="store_true", help="`chillbi doctor`")
    parser.add_argument("--version", action="version", version=f"chillbi {__version__}")
    return parser
