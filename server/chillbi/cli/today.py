"""`chillbi today [--json] [--day DATE] [--forget]`."""

from chillbi.cli.call import run_tool
from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_json, print_line
from chillbi.summaries import day_lines


def main(argv: list[str]) -> int:
    parser = new_parser("today")
    parser.add_argument("--json", action="store_true", help="print what get_day_report returns")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--day", metavar="DATE", help="YYYY-MM-DD, or yesterday")
    choice.add_argument("--forget", action="store_true", help="erase the whole journal")
    options = parser.parse_args(argv)
    if options.forget:
        days = run_tool("forget_journal")["days"]
        print(f"Erased {days} day{'s' * (days != 1)} of the journal.")
        return 0
    report = run_tool("get_day_report", day=options.day)
    if options.json:
        print_json(report)
        return 0
    for line in day_lines(report):
        print_line(line)
    return 0
