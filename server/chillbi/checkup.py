"""The type of one line in `chillbi doctor`'s report."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    subject: str
    level: Literal["ok", "warning", "failure"]
    detail: str
    fix: str = ""
