"""`chillbi doctor`."""

from chillbi.console.arguments import new_parser
from chillbi.doctor import examine, report
from chillbi.system.home import find_home


def main(argv: list[str]) -> int:
    new_parser("doctor").parse_args(argv)
    findings = examine(find_home())
    print(report(findings))
    return int(any(finding.level == "failure" for finding in findings))
