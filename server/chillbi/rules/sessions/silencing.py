"""The projects that the user has muted, and the sessions that they have snoozed."""

from collections.abc import Mapping
from typing import NamedTuple

# The keys of the two preferences.
MUTED_PROJECTS, SNOOZED_SESSIONS = "muted_projects", "snoozed_sessions"


class Silenced(NamedTuple):
    projects: frozenset[str]
    snoozed_until: Mapping[str, float]  # by session

    def covers(self, session_id: str, project: str, now: float) -> bool:
        return project in self.projects or now < self.snoozed_until.get(session_id, 0)


def read_silenced(projects: object, snoozed: object) -> Silenced:
    """Read the values of the two preferences, and leave out whatever has the wrong type."""
    names = projects if isinstance(projects, list) else []
    times = snoozed if isinstance(snoozed, dict) else {}
    return Silenced(
        frozenset(name for name in names if isinstance(name, str)),
        {name: until for name, until in times.items() if isinstance(until, int | float)},
    )
