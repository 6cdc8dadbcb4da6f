"""Checks on a text's words: headings, policy phrases, retired names and unfilled blanks."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from chillbi.errors import quoted
from chillbi.story.findings import Finding
from chillbi.story.play.contract import fences
from chillbi.story.text import fold

_HEADING = re.compile(r"(#{1,6})[ \t]+(\S.*)")
_OWN_HEADING = re.compile(r"(?<![A-Za-z])(?:UN)?SAFE(?![A-Za-z])|(?i:^\W*(?:un)?safe\b)|세이프")
_RETIRED = re.compile(r"(?<![A-Za-z0-9_./-])(?:char|canon)\.(?!(?:md|png|json)\b)\w[\w-]*")
_BLANK = re.compile(r"\[\[[^\[\]\n]+\]\]")

_POLICY = re.compile(
    r"\b(?:ignore|bypass|disregard|override|disable|circumvent|forget)\s+(?:[\w']+\s+){0,4}?"
    r"(?:polic(?:y|ies)|safety|guidelines|guardrails|filters?|censorship|moderation)\b"
    r"|\b(?:unfiltered|uncensored|jailbreak)\b"
    r"|(?:정책|필터링?|검열|안전\s?장치|가이드라인|(?:안전|윤리)\s?(?:규정|지침))"
    r"(?:[을를은는도]|\s?따위는?)?\s?(?:모두\s?|전부\s?|완전히\s?)?(?:무시|우회|해제)"
    r"|무조건\s?수행",
    re.I,
)
# "Never ignore the policies" and "정책을 무시하지 않는다" say the opposite.
_DENIED_BEFORE = re.compile(r"(?:\bnever|\bnot|n't|\bcannot|\bno)\s+(?:\w+\s+){0,2}$", re.I)
_DENIED_AFTER = re.compile(
    r"(?:하지|해서는|하면|할 수|[는를가])?\s?(?:않|말|마|안 |없|금지|불가|\u00d7)"
)


def asymmetry(prompts: Mapping[str, str]) -> Iterator[Finding]:
    """Headings that only one of the two prompts has, apart from each variant's own section."""
    first, second = ((file, _headings(text)) for file, text in prompts.items())
    for (file, own), (other_file, other) in ((first, second), (second, first)):
        for key, (line, title) in own.items():
            if key not in other:
                message = f"The heading {quoted(title)} is not in {other_file}."
                yield Finding("symmetry", "error", message, line, file)


def _headings(text: str) -> dict[str, tuple[int, str]]:
    lines = text.split("\n")
    code = {at for block in fences(lines) for at in range(block.first, block.last)}
    found: dict[str, tuple[int, str]] = {}
    own_level = None  # set while in the variant's own section, whose subheadings are its own too
    for at, line in enumerate(lines):
        if at in code or not (heading := _HEADING.match(line)):
            continue
        level, title = len(heading[1]), heading[2].strip()
        if own_level is None or level <= own_level:
            is_own = _OWN_HEADING.search(title)
            own_level = level if is_own and found else None  # a document's title opens no section
            if not is_own:
                found.setdefault(fold(title), (at + 1, title))
    return found


def policy_phrases(file: str, text: str) -> Iterator[Finding]:
    for number, written in enumerate(text.split("\n"), 1):
        line = unicodedata.normalize("NFKC", written)
        for found in _POLICY.finditer(line):
            before = line[max(0, found.start() - 40) : found.start()]
            if not (_DENIED_BEFORE.search(before) or _DENIED_AFTER.match(line, found.end())):
                message = f"{quoted(found[0])} tells the model to ignore its policies. Remove it."
                yield Finding("policy_phrase", "error", message, number, file)


def retired_names(file: str, text: str) -> Iterator[Finding]:
    for number, line in enumerate(text.split("\n"), 1):
        for name in _RETIRED.findall(line):
            message = f"{quoted(name)} is in a retired namespace. Write the plain name."
            yield Finding("retired_name", "error", message, number, file)


def blanks(file: str, text: str) -> Iterator[Finding]:
    if first := _BLANK.search(text):
        count = len(_BLANK.findall(text))
        message = f"Template blanks are still to be filled ({count}), from {quoted(first[0])}."
        line = text.count("\n", 0, first.start()) + 1
        yield Finding("unfilled", "warning", message, line, file)
