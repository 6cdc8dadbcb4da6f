"""A problem that the audit or the check of a reply found, and where it is."""

from typing import Literal, NamedTuple

from chillbi.jsontext import Json


class StoryFinding(NamedTuple):
    rule: str
    severity: Literal["error", "warning"]
    message: str
    line: int = 1
    file: str | None = None  # a reply has none
    figures: Json | None = None

    def to_json(self) -> Json:
        what = {"rule": self.rule, "severity": self.severity, "message": self.message}
        where = {"file": self.file} if self.file else {}
        return {**what, **where, "line": self.line, **(self.figures or {})}


def too_long(size: Json, name: str, line: int, file: str) -> StoryFinding:
    figures = {key: size[key] for key in ("chars", "limit", "over_by")}
    return StoryFinding("length", "error", name + size["alert"], line, file, figures)
