"""`chillbi sessions`: open the list of sessions, and give it the keyboard."""

from chillbi.cli.call import run_tool
from chillbi.console.arguments import new_parser
from chillbi.core.context import Context
from chillbi.system.home import find_home
from chillbi.wire.messages import ShowSessions


def main(argv: list[str]) -> int:
    new_parser("sessions").parse_args(argv)
    run_tool("open_pet_window")
    Context(find_home()).hub.publish([ShowSessions()])
    print("The list of sessions is open. Arrows move, Enter chooses, and Esc closes it.")
    return 0
