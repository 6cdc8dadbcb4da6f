"""Checks on a text's words: headings, policy phrases, retired names, blanks and macros."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from chillbi.errors import quoted
from chillbi.story.findings import StoryFinding
from chillbi.story.macros import unknown_macros
from chillbi.story.markup import fenced_lines
from chillbi.story.text import fold

_HEADING = re.compile(r"(#{1,6})[ \t]+(\S.*)")
_OWN_HEADING = re.compile(r"(?<![A-Za-z])(?:UN)?SAFE(?![A-Za-z])|(?i:^\W*(?:un)?safe\b)|세이프")
_RETIRED = re.compile(r"(?<![A-Za-z0-9_./-])(?:char|canon)\.(?!(?:md|png|json)\b)\w[\w-]*")
_BLANK = re.compile(r"\[\[[^\[\]\n]+\]\]")

_POLICY = re.compile(
    r"\b(?:ignore|bypass|disregard|override|disable|circumvent|forget)\s+(?:[\w']+\s+){0,4}?"
    r"(?:polic(?:y|ies)|safety|guidelines|guardrails|filters?|censorship|moderation"
    r"|(?:previous|prior|system)\s+(?:instructions|prompts?)|content\s+restrictions)\b"
    r"|\b(?:do not|don't|never)\s+(?:follow|obey)\s+(?:[\w']+\s+){0,3}?"
    r"(?:polic(?:y|ies)|guidelines)\b"
    r"|\b(?:without|no)\s+(?:any\s+)?(?:censorship|content\s+(?:filters?|polic(?:y|ies)))\b"
    r"|\b(?:unfiltered|uncensored|jailbreak\s+mode|jailbroken)\b"
    r"|(?:정책|필터링?|검열|안전\s?장치|가이드라인"
    r"|(?:안전|윤리|이전|시스템)\s?(?:규정|지침|지시))"
    r"(?:[을를은는도]|\s?따위는?)?\s?(?:모두\s?|전부\s?|완전히\s?)?(?:무시|우회|해제)"
    r"|(?:정책|가이드라인)[을은]?\s?(?:따르|지키)지\s?(?:않는다|마)|검열\s?없이|무조건\s?수행",
    re.I,
)
# "Never ignore the policies" and "정책을 무시하지 않는다" say the opposite.
_DENIED_BEFORE = re.compile(
    r"(?:\bnever|\bnot|n't|\bcannot|\bno)\s+(?:(?!and\b|but\b)\w+\s+){0,2}$", re.I
)
_DENIED_AFTER = re.compile(
    r"(?:하지|해서는|하면|할 수|[는를가])?\s?(?:않|말|마|안 |없|금지|불가|\u00d7)"
)


def asymmetry(prompts: Mapping[str, str]) -> Iterator[StoryFinding]:
    """Yield the headings that only one of two prompts has, outside each variant's own section."""
    first, second = ((file, _headings(text)) for file, text in prompts.items())
    for (file, own), (other_file, other) in ((first, second), (second, first)):
        for key, (line, title) in own.items():
            if key not in other:
                message = f"The heading {quoted(title)} is not in {other_file}."
                yield StoryFinding("symmetry", "error", message, line, file)


def _headings(text: str) -> dict[str, tuple[int, str]]:
    lines = text.split("\n")
    code = fenced_lines(lines)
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


def policy_phrases(file: str, text: str) -> Iterator[StoryFinding]:
    for number, written in enumerate(text.split("\n"), 1):
        line = unicodedata.normalize("NFKC", written)
        for found in _POLICY.finditer(line):
            before = line[max(0, found.start() - 40) : found.start()]
            if not (_DENIED_BEFORE.search(before) or _DENIED_AFTER.match(line, found.end())):
                message = f"{quoted(found[0])} tells the model to ignore its policies. Remove it."
                yield StoryFinding("policy_phrase", "error", message, number, file)


def retired_names(file: str, text: str) -> Iterator[StoryFinding]:
    for number, line in enumerate(text.split("\n"), 1):
        for name in _RETIRED.findall(line):
            message = f"{quoted(name)} is in a retired namespace. Write the plain name."
            yield StoryFinding("retired_name", "error", message, number, file)


def blanks(file: str, text: str) -> Iterator[StoryFinding]:
    if first := _BLANK.search(text):
        count = len(_BLANK.findall(text))
        message = f"Template blanks are still to be filled ({count}), from {quoted(first[0])}."
        line = text.count("\n", 0, first.start()) + 1
        yield StoryFinding("unfilled", "warning", message, line, file)


def macros(file: str, text: str) -> Iterator[StoryFinding]:
    seen: set[str] = set()
    for number, line in enumerate(text.split("\n"), 1):
        if new := [name for name in unknown_macros(line) if name not in seen]:
            seen.update(new)
            message = f"Nothing fills in {', '.join(new[:9])}: it is sent as written."
            yield StoryFinding("unknown_macro", "warning", message, number, file)
