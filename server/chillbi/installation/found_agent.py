"""One agent's entry in `chillbi setup --json`, which the window reads without loading adapters."""

from typing import NamedTuple


class FoundAgent(NamedTuple):
    id: str
    name: str
    is_connected: bool
    by_plugin: bool
    reported_at: float | None
    fault: str
    fix: str
