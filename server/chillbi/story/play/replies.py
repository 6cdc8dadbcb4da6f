"""Holding a narrator's reply against the output contract."""

import re
from collections.abc import Iterator
from itertools import pairwise

from chillbi.errors import quoted
from chillbi.story.book.values import RULE
from chillbi.story.findings import Finding
from chillbi.story.play.contract import BARS, PLAYER, Contract, Fence, Hud, fences
from chillbi.story.text import clean, fold, units

_SPEECH = re.compile(rf"(?:\*\*)?([^*\"“{BARS}:]{{1,40}}?)(?:\*\*)? ?([{BARS}:])(?:\*\*)? *(\S.*)")
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]")
_IMAGE = re.compile(r"!\[[^\]]{0,200}\]\([^)]{0,2000}\)|\{\{img::[^}]{0,200}\}\}")
_NUMBERED = re.compile(r"\W{0,3}(?:\d{1,2}[.)\]](?!\d)|[①-⑩]|\d\ufe0f?\u20e3)")
_OOC = re.compile(r"\s*[/(\[]\s*ooc(?![a-z])", re.I)
_IS_PLAYER = re.compile(rf"{PLAYER}|you|당신", re.I)

Line = tuple[int, str]  # its number from 1, and its text


def check_reply(contract: Contract, reply: str, said: str = "", persona: str = "") -> list[Finding]:
    """`said` is the player's input, and `persona` the player's name."""
    lines = clean(reply).split("\n")
    huds = _huds(contract.hud, lines)
    if _OOC.match(said):  # out of character, the story's form does not apply
        message = "An out-of-character answer takes no HUD."
        unwanted = huds[:1] if contract.no_hud_on_ooc else []
        return [Finding("hud_on_ooc", "error", message, hud.first + 1) for hud in unwanted]
    prose = _prose(lines)
    findings = [*_check_form(contract, prose, persona), *_check_length(contract, prose)]
    if contract.hud:
        findings += _check_hud(contract.hud, huds, lines)
    if contract.no_choices:
        listed = [at for (at, a), (_, b) in pairwise(prose) if all(map(_NUMBERED.match, (a, b)))]
        message = "The reply offers numbered choices."
        findings += [Finding("numbered_choices", "error", message, at) for at in listed[:1]]
    return sorted(findings, key=lambda finding: finding.line)


def first_dialogue(reply: str) -> str | None:
    """The first words that a character says aloud, with or without a speaker's name."""
    for _, line in _prose(clean(reply).split("\n")):
        speech = _SPEECH.fullmatch(line)
        if words := _QUOTED.match(speech[3] if speech else line):
            return words[1]
    return None


def without_hud(contract: Contract, message: str) -> str:
    lines = message.split("\n")
    for hud in reversed(_huds(contract.hud, lines)):
        del lines[hud.first : hud.last + 1]
    return "\n".join(lines)


def _huds(hud: Hud | None, lines: list[str]) -> list[Fence]:
    return [block for block in fences(lines) if hud and fold(block.label) == fold(hud.label)]


def _prose(lines: list[str]) -> list[Line]:
    """What is neither blank, nor a picture, nor a rule, nor in a code block."""
    code = {at for block in fences(lines) for at in range(block.first, block.last + 1)}
    bare = ((at, _IMAGE.sub("", line).strip()) for at, line in enumerate(lines) if at not in code)
    return [(at + 1, line) for at, line in bare if line and not RULE.fullmatch(line)]


def _check_form(contract: Contract, prose: list[Line], persona: str) -> Iterator[Finding]:
    in_narration = False  # a pair of asterisks may span lines
    for at, line in prose:
        speech = _SPEECH.fullmatch(line)
        has_quote = bool(speech and _QUOTED.match(speech[3]))
        if speech and (has_quote or speech[2] in BARS):
            in_narration = False
            speaker = speech[1].strip()
            is_player = _IS_PLAYER.fullmatch(speaker) or fold(speaker) == fold(persona)
            if contract.no_impersonation and is_player:
                message = f"The reply speaks for the player, as {quoted(speaker)}."
                yield Finding("impersonation", "error", message, at)
            same_mark = speech[2] == contract.dialogue or {speech[2], contract.dialogue} <= {*BARS}
            if contract.dialogue and not (has_quote and same_mark):
                yield _bad_dialogue(contract.dialogue, at)
        elif in_narration or line.startswith("*"):
            in_narration ^= line.count("*") % 2 == 1
        elif contract.dialogue and _QUOTED.search(line):
            yield _bad_dialogue(contract.dialogue, at)
        elif contract.narration and not _QUOTED.match(line) and not _NUMBERED.match(line):
            yield Finding("narration_format", "warning", "Narration is not in *...*.", at)


def _bad_dialogue(mark: str, at: int) -> Finding:
    form = 'name: "line"' if mark == ":" else f'name {mark} "line"'
    return Finding("dialogue_format", "warning", f"Dialogue is not in the form {form}.", at)


def _check_hud(hud: Hud, found: list[Fence], lines: list[str]) -> Iterator[Finding]:
    end = max((at for at, line in enumerate(lines) if line.strip()), default=0)
    if not found:
        yield Finding("hud_missing", "error", f"There is no ```{hud.label} HUD.", end + 1)
        return
    last = found[-1]
    if len(found) > 1:
        message = f"There are {len(found)} HUDs, not one."
        yield Finding("hud_repeated", "error", message, found[1].first + 1)
    if last.last < end:
        yield Finding("hud_not_last", "error", "Text follows the HUD.", last.last + 2)
    if missing := [name for name in hud.fields if fold(name) not in fold(last.text)]:
        message = f"The HUD lacks: {', '.join(missing)}."
        yield Finding("hud_fields", "error", message, last.first + 1)


def _check_length(contract: Contract, prose: list[Line]) -> Iterator[Finding]:
    if contract.length:
        low, high, in_words = contract.length
        text = "\n".join(line for _, line in prose)
        size, unit = (len(text.split()), "words") if in_words else (units(text), "characters")
        if not low <= size <= high:
            message = f"{size} {unit} without the HUD; the prompt asks for {low} to {high}."
            yield Finding("length", "warning", message)
