"""Measuring text against Crack's limits, and saying how to get back under them."""

from collections.abc import Sequence

from chillbi.jsontext import Json
from chillbi.story.spec import CrackSpec
from chillbi.story.text import utf16_length

_ADVICE = {
    "main_prompt": "Move facts that few scenes need into keyword entries, and say each rule once.",
    "prologue": "Begin later in the scene, and cut what only explains.",
    "start_prompt": "Keep who is where and what presses now; lasting rules go in the main prompt.",
    "entry_body": "Cut what the main prompt already says, or split the entry in two.",
    "shortcut_prompt": "Ask for one thing, and drop the examples.",
}


def measure(spec: CrackSpec, kind: str, text: str) -> Json:
    """Return the size figures that every save reports. `kind` names a limit of the spec."""
    chars, limit = utf16_length(text), spec.number(f"limit.{kind}")
    over_by = max(0, chars - limit)
    alert = f"{chars} of {limit} characters: over by {over_by}. {_ADVICE[kind]}"
    if chars > len(text):
        alert += " Most emoji count as two."
    return {
        "chars": chars,
        "limit": limit,
        "over_by": over_by,
        "needs_compression": over_by > 0,
        "alert": alert if over_by else None,
    }


def measure_file(spec: CrackSpec, kind: str, text: str) -> Json:
    """Measure a file without its last newline, which is not pasted into Crack."""
    return measure(spec, kind, text.rstrip("\n"))


def keyword_count_alert(spec: CrackSpec, keywords: Sequence[str]) -> str | None:
    low, high = spec.number("limit.min_keywords"), spec.number("limit.max_keywords")
    if low <= len(keywords) <= high:
        return None
    return f"{len(keywords)} keywords: Crack takes {low} to {high} for an entry."


def entry_count_alert(spec: CrackSpec, count: int) -> str | None:
    limit = spec.number("limit.entries")
    if count <= limit:
        return None
    return f"The book has {count} entries of {limit}: merge or delete {count - limit}."
