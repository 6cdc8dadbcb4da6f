"""`chillbi close`."""

from chillbi.cli.call import run_tool
from chillbi.console.arguments import new_parser


def main(argv: list[str]) -> int:
    new_parser("close").parse_args(argv)
    print("Closed." if run_tool("close_pet_window")["had_window"] else "No window was open.")
    return 0
