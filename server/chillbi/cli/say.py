"""`chillbi say TEXT`."""

from chillbi.cli.call import run_tool
from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_error


def main(argv: list[str]) -> int:
    parser = new_parser("say")
    parser.add_argument("text", nargs="+")
    if not run_tool("pet_say", text=" ".join(parser.parse_args(argv).text))["broadcasted"]:
        print_error("No window heard it. `chillbi open` opens one.")
    return 0
