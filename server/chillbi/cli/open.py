"""`chillbi open`."""

import argparse

from chillbi.cli.call import run_tool
from chillbi.console.arguments import add_window_arguments, new_parser


def main(argv: list[str]) -> int:
    parser = new_parser("open")
    add_window_arguments(parser)
    return open_window(parser.parse_args(argv))


def open_window(options: argparse.Namespace) -> int:
    window = run_tool(
        "open_pet_window", character_id=options.character_id, view_mode=options.view_mode
    )
    print(f"The pet is on your desktop (pid {window['pid']}). Right-click it for its menu.")
    return 0
