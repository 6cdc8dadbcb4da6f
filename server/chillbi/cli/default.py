"""`chillbi` with flags and no command: the server's options, and flags that stand for commands."""

import argparse
import os

from chillbi import __version__
from chillbi.console import COMMANDS
from chillbi.console.arguments import (
    add_shift_arguments,
    add_window_arguments,
    new_parser,
    toolset_names,
)
from chillbi.core.context import NO_FLAGS, Context
from chillbi.core.snapshot import read_snapshot
from chillbi.rules.game.shift import Flags
from chillbi.stdio_server import serve
from chillbi.system.home import find_home
from chillbi.toolsets import DEFAULT_TOOLSETS, TOOLSETS


def main(argv: list[str]) -> int:
    # Hermes passes the placeholder of a variable that is not set in place of its value.
    for name in [name for name, value in os.environ.items() if value == f"${{{name}}}"]:
        del os.environ[name]
    options = _parser().parse_args(argv)
    flags = Flags(options.boss_alertness, options.boss_alertness_cooldown)
    if options.doctor:
        from chillbi.cli.doctor import main as doctor

        return doctor([])
    if options.open:
        from chillbi.cli.open import open_window

        return open_window(options)
    ctx = Context(find_home(), flags=flags)
    if options.replace_older:
        from chillbi.launch import upgrade

        upgrade.replace_older(ctx.home, read_snapshot(ctx))
        return 0
    if options.revive:
        from chillbi.launch import revival

        revival.revive(ctx.home, read_snapshot(ctx))
        return 0
    if options.send_pushes:
        from chillbi.push.watching import run_pusher

        run_pusher(ctx)
        return 0
    if options.ws_only:
        from chillbi.hub.server import run_hub

        if options.fresh_shift or flags != NO_FLAGS:
            ctx.start_shift(fresh=options.fresh_shift)
        run_hub(ctx, exit_when_idle=options.exit_when_idle)
        return 0
    serve(ctx, options.toolsets, fresh_shift=options.fresh_shift, auto_open=options.auto_open)


def _parser() -> argparse.ArgumentParser:
    commands = "".join(f"\n  {name:12}{summary}" for name, summary in COMMANDS.items())
    parser = new_parser(epilog=f"commands (each has its own --help):{commands}")
    parser.add_argument(
        "--toolsets",
        type=toolset_names,
        default=os.environ.get("CHILLBI_TOOLSETS") or ",".join(DEFAULT_TOOLSETS),
        help=f"any of {', '.join(TOOLSETS)} (default: $CHILLBI_TOOLSETS, else pet,breaks)",
    )
    add_shift_arguments(parser)
    parser.add_argument(
        "--auto-open", action="store_true", help="show the pet too, unless it was closed last"
    )
    parser.add_argument("--ws-only", action="store_true", help="run the hub in the foreground")
    parser.add_argument("--exit-when-idle", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--replace-older", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--revive", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--send-pushes", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--open", action="store_true", help="the same as `chillbi open`")
    add_window_arguments(parser)
    parser.add_argument("--doctor", "--check", action="store_true", help="`chillbi doctor`")
    parser.add_argument("--version", action="version", version=f"chillbi {__version__}")
    return parser
