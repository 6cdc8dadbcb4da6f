"""Placeholders such as `{{user}}`, as cards and Crack's authors write them."""

import re

from chillbi.story.text import clean

_CHAR = re.compile(r"\{\{char\}\}|<bot>|<char>", re.I)
# In lower case, `<user>` is more often a prompt's own tag.
_USER = re.compile(r"(?i:\{\{user\}\}|\{user\})|<USER>")
_ANY = re.compile(r"\{\{[ #]?(//|[A-Za-z_][\w-]{0,40})")
_KNOWN = ("user", "img")  # Crack shows a picture for {{img::name}}


def with_char(text: str, name: str) -> str:
    """Fill in `{{char}}`. With no name, as for a lorebook without a card, it stays."""
    return _CHAR.sub(lambda _: name, text) if name else text


def with_macros_of(original: str, edited: str, name: str) -> str:
    """Put the original's macros and line ends back into an edit of `with_char(original, name)`."""
    lines = {with_char(clean(line), name): line for line in re.split("\r?\n", original)}
    macro = _CHAR.search(original) if name and name not in original else None
    whole_name = re.compile(rf"(?<![A-Za-z0-9{{]){re.escape(name)}(?![A-Za-z0-9}}])")
    restored = (
        lines.get(line) or (whole_name.sub(macro[0], line) if macro else line)
        for line in edited.split("\n")
    )
    return ("\r\n" if "\r\n" in original else "\n").join(restored)


def with_user(text: str, name: str) -> str:
    return _USER.sub(lambda _: name, text)


def unknown_macros(text: str) -> list[str]:
    """Return the macros that nothing fills in, each once."""
    names = dict.fromkeys(name.lower() for name in _ANY.findall(text))
    return ["{{" + name + "}}" for name in names if name not in _KNOWN]
