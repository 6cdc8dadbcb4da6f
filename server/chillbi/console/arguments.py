"""The argument parsing that commands share."""

import argparse
from collections.abc import Callable
from functools import partial

from chillbi.console import COMMANDS
from chillbi.errors import Refusal
from chillbi.store.preferences import VIEW_MODES
from chillbi.toolsets import parse_toolsets


def new_parser(command: str = "", *, epilog: str | None = None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=f"chillbi {command}".strip(),
        description=COMMANDS.get(command, "Serve the pet's MCP tools over stdio."),
        epilog=epilog,
        allow_abbrev=False,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=96),
    )


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            message = f"must be a whole number in the range {low}-{high}, not {text!r}"
            raise argparse.ArgumentTypeError(message)
        return int(text)

    return parse


def toolset_names(text: str) -> tuple[str, ...]:
    try:
        return parse_toolsets(text)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(refusal.reason) from None


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--character-id", metavar="ID", help="an owned character to show")
    parser.add_argument("--view-mode", choices=VIEW_MODES)


def add_shift_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--boss_alertness",
        "--boss-alertness",
        type=whole_number(0, 100),
        metavar="PERCENT",
        help="the chance that a break raises the boss alert (0-100, default 50)",
    )
    parser.add_argument(
        "--boss_alertness_cooldown",
        "--boss-alertness-cooldown",
        type=whole_number(1, 1_000_000_000),
        metavar="SECONDS",
        help="how long the alert takes to fall one point (default 300)",
    )
    parser.add_argument("--fresh-shift", action="store_true", help="start with no stress or alert")
