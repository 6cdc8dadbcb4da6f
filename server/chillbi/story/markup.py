"""The little Markdown that the workshop knows: headings, rules and code fences."""

import re
from typing import NamedTuple

HEADING = re.compile(r"(#{1,3})[ \t\u00a0]+(\S.*)")
RULE = re.compile(r"\s*(-{3,}|\*{3,}|_{3,})\s*")
FENCE = re.compile(r" {0,3}(`{3,}|~{3,}(?!~))([^`]*)")


class Fence(NamedTuple):
    label: str
    first: int  # line numbers count from 0, and include the fence itself
    last: int
    text: str


def first_heading(text: str) -> str | None:
    headings = filter(None, map(HEADING.match, text.split("\n")))
    return next((heading[2].strip() for heading in headings), None)


def fenced(text: str, label: str) -> str:
    """Return the text in a Markdown code fence that nothing in the text can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{label}\n{text}\n{fence}"


def fences(lines: list[str]) -> list[Fence]:
    """Return the code blocks. One that is left open runs to the end."""
    found, at = [], 0
    while at < len(lines):
        if opening := FENCE.fullmatch(lines[at]):
            ends = (i for i in range(at + 1, len(lines)) if lines[i].strip() == opening[1])
            last = next(ends, len(lines))
            found.append(Fence(opening[2].strip(), at, last, "\n".join(lines[at + 1 : last])))
            at = last
        at += 1
    return found


def fenced_lines(lines: list[str]) -> set[int]:
    return {at for block in fences(lines) for at in range(block.first, block.last + 1)}
