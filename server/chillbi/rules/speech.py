"""Cleaning any text so that it fits one line in a bubble, a name or a status bar."""

import re

MAX_SPEECH = 200

_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]"
# Control characters and direction overrides. The joiners that emoji need are not among them.
_HIDDEN = r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069\ufeff]"


def one_line(text: str) -> str:
    return " ".join(re.sub(f"{_ESCAPES}|{_HIDDEN}", "", text).split())


def speakable(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= MAX_SPEECH else line[: MAX_SPEECH - 1] + "…"
