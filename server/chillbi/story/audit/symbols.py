"""Symbols and emoji that a prompt uses without saying what they mean."""

import re
import unicodedata
from collections.abc import Iterator, Mapping

from chillbi.story.findings import StoryFinding
from chillbi.story.markup import HEADING

_LEGEND = re.compile(
    r"[\W\d]*(?:표기|범례|기호|약어|(?:용어|이모지|아이콘) ?(?:[·&/및]|정의|설명)"
    r"|(?:legend|notation|glossary|symbols|(?:symbol|emoji) (?:definitions?|key|legend))"
    r"\s*(?:$|\())",
    re.I,
)
_PRESENTATION = str.maketrans("", "", "\ufe0e\ufe0f")
# One symbol as a reader sees it: a flag, or a character with its skin tone and joined parts.
_PART = r"[^\x00-\x7f가-힣][\U0001f3fb-\U0001f3ff]?"
_CLUSTER = re.compile(rf"[\U0001f1e6-\U0001f1ff]{{2}}|{_PART}(?:\u200d{_PART})*")
# These draw a layout or have one ordinary meaning, and need no definition.
_PLAIN = re.compile(r"[\u2500-\u25ff★☆♂♀°℃℉©®™№\uff5e\u223c\u2212\u3380-\u33ff]")
_CODE = re.compile(r"`[^`\n]{1,40}`")
_MEANING = re.compile(r"\** ?[:\uff1a]\** ?[^\W\d]")  # not a line of dialogue, nor a count
_SCALE_STEPS = 3


def undefined_symbols(file: str, prompt: str) -> Iterator[StoryFinding]:
    defined, first_use = _scan_symbols(prompt)
    for symbol, number in first_use.items():
        if symbol not in defined:
            message = f"{symbol} is not defined. Add `{symbol}=meaning` under # 표기 or # Legend."
            yield StoryFinding("undefined_symbol", "error", message, number, file)


def undefined_beside(prompt: str, file: str, texts: Mapping[int, str]) -> Iterator[StoryFinding]:
    """Check texts that the model gets with the prompt. `texts` is keyed by first line."""
    known = _scan_symbols(prompt)[0]
    for start, text in texts.items():
        defined, first_use = _scan_symbols(text)
        for symbol, number in first_use.items():
            if symbol not in defined and symbol not in known:
                known.add(symbol)  # once is enough
                message = f"{symbol} is defined neither here nor in the main prompt."
                yield StoryFinding("undefined_symbol", "warning", message, start + number - 1, file)


def _scan_symbols(text: str) -> tuple[set[str], dict[str, int]]:
    """Return the symbols that a text defines, and the line on which it first uses each."""
    defined: set[str] = set()
    first_use: dict[str, int] = {}
    legend_level = None
    for number, line in enumerate(text.translate(_PRESENTATION).split("\n"), 1):
        heading = HEADING.match(line)
        if heading and (legend_level is None or len(heading[1]) <= legend_level):
            legend_level = len(heading[1]) if _LEGEND.match(heading[2]) else None
        used = _symbols(line)
        defined.update((each[0] for each in used) if legend_level else _defined_in(line, used))
        for each in used:
            first_use.setdefault(each[0], number)
    return defined, first_use


def _symbols(text: str) -> list[re.Match[str]]:
    return [found for found in _CLUSTER.finditer(text) if _is_symbol(found[0][0])]


def _is_symbol(char: str) -> bool:
    is_new_emoji = "\U0001f000" <= char <= "\U0001faff"  # this Python may not know it yet
    marked = is_new_emoji or char == "※" or unicodedata.category(char) in ("So", "Sm")
    return marked and not _PLAIN.match(char)


def _defined_in(line: str, used: list[re.Match[str]]) -> Iterator[str]:
    """Yield the symbols that a line defines.

    The forms are `⌛=turn`, `⌛: turn`, `weather=☀☁`, a scale (`😐calm 🙂glad 😄merry`),
    and a symbol in backticks.
    """
    listed_until = -1
    for each in used:
        gap = line[listed_until : each.start()] if listed_until >= 0 else "."
        if line[max(0, each.start() - 2) : each.start()].rstrip().endswith("=") or (
            not gap.strip(" /,")
        ):
            listed_until = each.end()
            yield each[0]
        else:
            listed_until = -1
            if line[each.end() : each.end() + 4].lstrip(" `*").startswith("="):
                yield each[0]
    if used and not line[: used[0].start()].strip(" -*") and _MEANING.match(line, used[0].end()):
        yield used[0][0]
    steps = {each[0] for each in used if _is_step(line, each)}
    if len(steps) >= _SCALE_STEPS:
        yield from steps
    for code in _CODE.findall(line):
        yield from (each[0] for each in _symbols(code))


def _is_step(line: str, symbol: re.Match[str]) -> bool:
    return symbol[0] >= "\U0001f000" and line[symbol.end() : symbol.end() + 1].isalpha()
