"""Reads the rules for replies that a main prompt states. A rule that it does not state is off."""

import re
from typing import NamedTuple

from chillbi.story.play.hud import BARS, MENTION, Hud, read_hud

PLAYER = r"ⓤ|\{\{?user\}\}?|플레이어|유저|사용자|\bplayer|\buser"

_FORBIDS = re.compile(
    r"않|금지|마라|말 것|禁|마세요|없|\u00d7|\b(?:never|not|no|avoid)\b|n't", re.I
)
_NARRATION = re.compile(r"지문|서술|묘사|narrat", re.I)
_ASTERISKS = re.compile(r"`\*`|(?<!\*)\*[^\s*][^*]*\*(?!\*)|asterisk|별표|italic|이탤릭", re.I)
_DIALOGUE = re.compile(r"대사|dialog|speech", re.I)
_NAMED_FORM = re.compile(rf"(?:이름|명|화자|name|speaker)\W{{0,3}}?([{BARS}:]) ?[\"“]", re.I)
_BARRED_FORM = re.compile(rf"\S ?([{BARS}]) ?[\"“]")
_PLAYER = re.compile(PLAYER, re.I)
_VOICE = re.compile(r"대사|대신|사칭|대행|speak|dialog|words|lines|impersonat", re.I)
_CHOICES = re.compile(r"선택지|choices|options", re.I)
_LENGTH_TOPIC = re.compile(r"분량|본문|응답|답변|length|repl(?:y|ies)|response", re.I)
_NUMBER, _UNIT = r"(?<![\d,])(\d[\d,]{0,6})", r" ?(자|글자|char|단어|words)"
_RANGE = re.compile(rf"{_NUMBER}자? ?(?:[~\u2013-]|to|and) ?{_NUMBER}{_UNIT}", re.I)
_AT_MOST = re.compile(rf"(?:at most|up to|under|최대) ?{_NUMBER}{_UNIT}|{_NUMBER}{_UNIT} ?이[내하]")
_AT_LEAST = re.compile(rf"(?:at least|최소) ?{_NUMBER}{_UNIT}|{_NUMBER}{_UNIT} ?이상")


class Length(NamedTuple):
    low: int
    high: int | None
    in_words: bool


class Contract(NamedTuple):
    narration: bool
    dialogue: str | None  # what stands between a speaker and the line
    hud: Hud | None
    no_hud_on_ooc: bool
    no_impersonation: bool
    no_choices: bool
    length: Length | None

    def rules(self) -> list[str]:
        return [name for name, evidence in zip(self._fields, self, strict=True) if evidence]


def read_contract(prompt: str) -> Contract:
    lines = prompt.split("\n")
    # A prohibition counts only in the sentence that names its subject.
    bans = [part for part in re.split(r"\n|(?<=\.) ", prompt) if _FORBIDS.search(part)]
    hud = read_hud(prompt)
    on_ooc = (line for line in lines if "ooc" in line.lower())
    return Contract(
        narration=any(_NARRATION.search(line) and _ASTERISKS.search(line) for line in lines),
        dialogue=_read_separator(lines),
        hud=hud,
        no_hud_on_ooc=bool(hud) and any("/OOC" in line or MENTION.search(line) for line in on_ooc),
        no_impersonation=any(_PLAYER.search(ban) and _VOICE.search(ban) for ban in bans),
        no_choices=any(_CHOICES.search(ban) for ban in bans),
        length=_read_length(lines),
    )


def _read_separator(lines: list[str]) -> str | None:
    for line in lines:
        about_dialogue = _DIALOGUE.search(line)
        named = _NAMED_FORM.search(line)
        if named and (about_dialogue or named[1] != ":"):
            return named[1]
        if about_dialogue and (barred := _BARRED_FORM.search(line)):
            return barred[1]
    return None


def _read_length(lines: list[str]) -> Length | None:
    for line in filter(_LENGTH_TOPIC.search, lines):
        if found := _RANGE.search(line):
            return _length(*found.groups())
        low, low_unit = _bound(_AT_LEAST, line)
        high, high_unit = _bound(_AT_MOST, line)
        if low or high:
            return _length(low, high, high_unit or low_unit)
    return None


def _bound(pattern: re.Pattern[str], line: str) -> tuple[str, str]:
    """Return a number and its unit, whether "at most" or the like comes before or after them."""
    found = pattern.search(line)
    return (found[1] or found[3], found[2] or found[4]) if found else ("", "")


def _length(low: str, high: str, unit: str) -> Length:
    least, most = (int(number.replace(",", "") or 0) for number in (low, high))
    return Length(least, most or None, unit.lower() in ("단어", "words"))
