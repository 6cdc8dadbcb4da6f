"""How Chillbi says no, and how it reports what it did not expect."""

import sys
from contextlib import suppress


class Refusal(Exception):
    """A request that cannot be met. `reason` names the cause and what to do next."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


def log(text: str) -> None:
    """Write a line to stderr. A client that closed stderr must not take the server down."""
    if sys.stderr is not None:
        with suppress(OSError, ValueError):
            print(text, file=sys.stderr, flush=True)


def log_exception() -> None:
    import traceback

    log(traceback.format_exc().rstrip())


def quoted(value: object, limit: int = 60) -> str:
    """Someone's input, made short and printable for a message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."
