"""Claude Code's teammates in panes of their own, for which its status file says `busy` for ever."""

from pathlib import Path

from chillbi.agents import transcripts
from chillbi.agents.fields import epoch_milliseconds
from chillbi.jsontext import Json
from chillbi.rules.sessions.events import Observation, Status
from chillbi.system import files

_START_SECONDS = 10  # a team is made this soon after its lead's process starts


def observe(config: Path, lead: Json, stopped_at: float) -> Observation | None:
    """Return whether a stopped lead's teammates in panes still work, or None if it has none.

    `lead` is the lead's status file. The team's file is undocumented too.
    """
    path, team = _find_team(config, lead)
    members = team["members"] if isinstance(team.get("members"), list) else []
    in_panes = [m for m in members if isinstance(m, dict) and m.get("backendType") != "in-process"]
    if not in_panes or (file := transcripts.file_status(path)) is None:
        return None
    if any(member.get("isActive") is not False for member in in_panes):
        return Observation(Status.BUSY)
    # A teammate that falls idle wakes the lead, whose answer fires no hook until it stops again.
    return (
        Observation(Status.IDLE) if file.st_mtime <= stopped_at else Observation(at=file.st_mtime)
    )


def _find_team(config: Path, lead: Json) -> tuple[str, Json]:
    """Return the team's path and content. After /clear, only its age tells whose it is."""
    started, near = epoch_milliseconds(lead.get("startedAt")), []
    for path in config.glob("teams/*/config.json"):
        team = files.read_object(path)
        if team.get("leadSessionId") == lead["sessionId"]:
            return str(path), team
        if (gap := abs(epoch_milliseconds(team.get("createdAt")) - started)) < _START_SECONDS:
            near.append((gap, str(path), team))
    return min(near)[1:] if near else ("", {})
