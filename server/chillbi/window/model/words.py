"""Text in English and Korean. Each phrase is declared in the module that uses it."""

from typing import NamedTuple

from chillbi.store.preferences import choose_language
from chillbi.window.model.durations import round_duration


class Phrase(NamedTuple):
    """A text in both languages. Both take the same `{values}`."""

    en: str
    ko: str


UNITS = {
    "d": Phrase("{n} d", "{n}일"),
    "h": Phrase("{n} h", "{n}시간"),
    "min": Phrase("{n} min", "{n}분"),
    "s": Phrase("{n} s", "{n}초"),
}
JUST_NOW = Phrase("just now", "방금")


class Words:
    def __init__(self, preference: str) -> None:
        self.choose(preference)

    def choose(self, preference: str) -> None:
        self.language = choose_language(preference)

    def __call__(self, phrase: Phrase, **values: object) -> str:
        return self.either(*phrase).format(**values)

    def either(self, english: str, korean: str) -> str:
        """Choose between two texts without formatting, for data that may contain braces."""
        return korean if self.language == "ko" else english

    def duration(self, seconds: float) -> str:
        """Format a duration as at least one minute."""
        return self.span(max(60, seconds))

    def span(self, seconds: float) -> str:
        """Format a duration, in seconds if it is under a minute."""
        parts = round_duration(seconds).items()
        return " ".join(self(UNITS[unit], n=n) for unit, n in parts if n or len(parts) == 1)

    def age(self, seconds: float) -> str:
        return self(JUST_NOW) if seconds < 5 else self.span(seconds)
