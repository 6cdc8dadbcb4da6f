"""Names of projects, sessions and start sets: each is one folder or file, on any system."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from chillbi.errors import Refusal, quoted
from chillbi.story.text import fold
from chillbi.system.filenames import fits_locale, is_portable

MAX_NAME = 60


def checked_name(name: str, what: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    if name and not fits_locale(name):
        raise Refusal(f"{quoted(name)} cannot name a file in this locale. Set PYTHONUTF8=1.")
    if not is_portable(name) or name.startswith(".") or len(name) > MAX_NAME:
        raise Refusal(
            f"{quoted(name)} cannot name a {what}. Use 1 to {MAX_NAME} characters, with none of "
            '< > : " / \\ | ? *, no dot at either end, and no Windows device name such as CON.'
        )
    return name


def name_from(title: str, taken: Collection[str]) -> str:
    """Return an unused folder name that resembles a title."""
    stem = "-".join(re.findall(r"\w+", fold(title)))[: MAX_NAME - 10].strip("-")
    stem = stem if is_portable(stem) else "story"
    name, number = stem, 1
    while lookup(name, taken):
        number += 1
        name = f"{stem}-{number}"
    return name


def lookup(name: str, names: Collection[str]) -> str | None:
    """Return the existing name that matches, in any letter case or Unicode form, or None."""
    wanted = fold(name)
    return name if name in names else next((each for each in names if fold(each) == wanted), None)


def find(name: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    if (found := lookup(name, known)) is None:
        others = f"Choose from: {', '.join(known[:40])}." if known else "There is none yet."
        raise Refusal(f"There is no {what} {quoted(name)}. {others}")
    return found
