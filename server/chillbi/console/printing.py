"""Printing names and text from files, which may hold a terminal's control sequences."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from chillbi import jsontext
from chillbi.errors import Refusal

# Control characters, line separators, and the marks that reverse the direction of text.
_CONTROLS = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def printable(line: str) -> str:
    """Replace each control character with an escape that is also valid in JSON."""
    return re.sub(_CONTROLS, lambda found: f"\\u{ord(found[0]):04x}", line)


def print_line(line: str) -> None:
    print(printable(line))


def print_error(text: str) -> None:
    """Print to stderr, which may be closed."""
    if sys.stderr is not None:
        with suppress(OSError, ValueError):
            print("\n".join(map(printable, text.split("\n"))), file=sys.stderr, flush=True)


def print_json(value: object) -> None:
    lines = jsontext.encode(value, pretty=True).decode().split("\n")
    print("\n".join(map(printable, lines)))


@contextmanager
def printable_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(printable(refusal.reason), **refusal.details) from None


def print_plan(steps: Iterable[str]) -> None:
    print("This will:")
    for step in steps:
        print_line(f"  {step}".replace(f" {os.path.expanduser('~')}{os.sep}", f" ~{os.sep}"))


def confirm() -> bool:
    """Ask whether to go ahead, and return the answer."""
    print("Go ahead? [y/N] ", end="", flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not answer:
        print("\nNo answer. `--yes` goes ahead without one.")
    return answer.strip().lower() in ("y", "yes")
