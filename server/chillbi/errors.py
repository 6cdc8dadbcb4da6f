"""The error for a request that cannot be met, and a way to quote input in its message."""

RESTART_NEEDED = "Chillbi was upgraded while this session ran. Restart the session to reconnect it."


class Refusal(Exception):
    """A request that cannot be met. `reason` names the cause and what to do next."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.details = details


def quoted(value: object, limit: int = 60) -> str:
    """Return the value's repr, cut to a length that suits an error message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 3] + "..."
