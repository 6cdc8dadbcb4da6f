"""`chillbi lint URL`."""

import argparse
import re

from chillbi import jsontext
from chillbi.console.arguments import new_parser
from chillbi.web.lint.check import check_server
from chillbi.web.lint.rules import FIXES


def main(argv: list[str]) -> int:
    parser = new_parser("lint", epilog="It calls no tool, and exits 1 if a rule is broken.")
    parser.add_argument("url", metavar="URL", help="such as http://127.0.0.1:8000/mcp")
    parser.add_argument(
        "--header",
        "-H",
        type=_header,
        action="append",
        default=[],
        metavar="'NAME: VALUE'",
        help="a header for every request; may be repeated",
    )
    parser.add_argument("--service-name", metavar="NAME", help="what each description must contain")
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")
    options = parser.parse_args(argv)
    findings = check_server(options.url, dict(options.header), options.service_name)
    if options.json:
        report = {"findings": [finding.to_json() for finding in findings]}
        print(jsontext.encode(report, pretty=True).decode())
        return int(bool(findings))
    for rule, fix in FIXES.items():
        if broken := [finding for finding in findings if finding.rule == rule]:
            for finding in broken:
                print(f"{finding.severity} [{rule}] {finding.problem}")
            print(f"  fix: {fix}")
    if not findings:
        print(f"All {len(FIXES)} rules pass.")
    if not options.service_name:
        print("With --service-name, descriptions are also checked for the service's name.")
    return int(bool(findings))


def _header(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch(r"([\w!#$%&'*+.^`|~-]+) *:([ -~]*)", text.strip(), re.ASCII)):
        # Not quoted back, since it may hold a secret.
        raise argparse.ArgumentTypeError("write it as 'Name: value', on one line of ASCII")
    return match[1], match[2].strip()
