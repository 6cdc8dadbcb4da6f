"""Cleaning any text so that it fits one line in a bubble, a name or a status bar."""

import re

MAX_SPEECH = 200

_ESCAPES = r"\x1b\[[0-?]*[ -/]*[@-~]"
# Control characters, direction marks, and what a model reads but a person cannot see, such as tag
# characters. The joiners that emoji and some scripts need are not among them.
_HIDDEN = (
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\ufeff\ufff9-\ufffb\U000e0000-\U000e0fff"
    r"\u034f\u17b4\u17b5\u3164\uffa0\U0001bca0-\U0001bca3\U0001d173-\U0001d17a]"
    r"|(?<=[\ufe00-\ufe0f])[\ufe00-\ufe0f]+"  # a character takes one variation selector
)


def one_line(text: str) -> str:
    if not (text.isascii() and text.isprintable()):  # most hooks then never compile the pattern
        text = re.sub(f"{_ESCAPES}|{_HIDDEN}", "", text)
    return " ".join(text.split())


def speakable(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= MAX_SPEECH else line[: MAX_SPEECH - 1] + "…"
