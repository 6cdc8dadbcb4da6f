"""Text in English and Korean. Each phrase is declared in the module that uses it."""

from typing import NamedTuple

from chillbi.store.preferences import choose_language


class Phrase(NamedTuple):
    """A text in both languages. Both take the same `{values}`."""

    en: str
    ko: str


DAYS = Phrase("{d} d {h} h", "{d}일 {h}시간")
HOURS = Phrase("{h} h", "{h}시간")
MINUTES = Phrase("{m} min", "{m}분")
SECONDS = Phrase("{s} s", "{s}초")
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
        hours, minutes = divmod(max(1, int(seconds // 60)), 60)
        if hours >= 100:
            return self(DAYS, d=hours // 24, h=hours % 24)
        parts = [self(HOURS, h=hours)] * bool(hours) + [self(MINUTES, m=minutes)] * bool(minutes)
        return " ".join(parts)

    def span(self, seconds: float) -> str:
        """Format a duration, in seconds if it is under a minute."""
        return self(SECONDS, s=int(seconds)) if seconds < 60 else self.duration(seconds)

    def age(self, seconds: float) -> str:
        return self(JUST_NOW) if seconds < 5 else self.span(seconds)
