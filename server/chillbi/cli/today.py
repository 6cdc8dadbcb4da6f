"""`chillbi today [--json] [--day DATE] [--forget]`."""

import unicodedata

from chillbi.cli.call import run_tool
from chillbi.console.arguments import new_parser
from chillbi.console.printing import print_json, print_line
from chillbi.jsontext import Json
from chillbi.window.model.durations import round_duration

_HEADINGS = ("turns", "busy", "waiting for you", "green tests", "breaks")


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
    if report["projects"] or report["breaks"]:
        _print_table(report)
    else:
        print(f"The journal has nothing for {report['day']}.")
    if report["truncated"]:
        print("The journal of that day filled up, so its later events are not counted.")
    if not report["enabled"]:
        print("The journal is turned off in the pet's settings.")
    return 0


def _print_table(report: Json) -> None:
    rows = [(row["project"] or "(no folder)", *_cells(row)) for row in report["projects"]]
    table = [(report["day"], *_HEADINGS), *rows, ("in all", *_cells(report))]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    for name, *cells in table:
        figures = "".join(cell.rjust(w + 3) for cell, w in zip(cells, widths[1:], strict=True))
        print_line(name + " " * (widths[0] - _width(name)) + figures)


def _cells(row: Json) -> tuple[str, ...]:
    times = (_duration(row["busy_seconds"]), _duration(row["waiting_seconds"]))
    return str(row["turns"]), *times, str(row["green_tests"]), str(row["breaks"])


def _duration(seconds: int) -> str:
    """Format a duration. A second unit has two digits, so that the column lines up."""
    (unit, number), *rest = round_duration(seconds).items()
    return " ".join([f"{number} {unit}", *(f"{n:02} {smaller}" for smaller, n in rest)])


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)
