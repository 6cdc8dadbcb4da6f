"""Reading the undocumented event log of the daemon that runs most of Cline's sessions.

The first Cline starts it, and later ones hand their sessions to it. A hook's parent and variables
are then the daemon's, and only this log says which terminal a session is in.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from chillbi.agents.adapter import window_number
from chillbi.rules.sessions.events import Place
from chillbi.system import processes

_TERMINAL = """
    SELECT json_extract(envelope_json, '$.payload.metadata.pid') FROM hub_events
    WHERE session_id IS NULL AND event = 'hub.client.registered'
    AND json_extract(envelope_json, '$.payload.clientId') = (
        SELECT json_extract(envelope_json, '$.payload.clientId') FROM hub_events
        WHERE session_id = ? AND event = 'run.started' ORDER BY sequence DESC
    ) ORDER BY sequence DESC
"""
_LAST_USE = """
    SELECT event FROM hub_events WHERE session_id = ?
    AND event IN ('run.started', 'session.created', 'session.attached', 'session.detached')
    ORDER BY sequence DESC
"""


def place_of(data: Path, session: str) -> Place:
    """Return the terminal that started the session's last turn."""
    pid = _first(data, _TERMINAL, session)
    if not isinstance(pid, int) or processes.start_time(pid) is None:
        return Place(processes.find_agent(), has_terminal=False)
    window = window_number(processes.environment(pid).get("WINDOWID", ""))
    return Place(processes.identify(pid), window)


def was_left(data: Path, session: str) -> bool:
    """Return whether the session's terminal has let go of it, as it does at `/clear`."""
    return bool(_first(data, _LAST_USE, session) == "session.detached")


def _first(data: Path, query: str, session: str) -> Any:
    address = f"{(data / 'db' / 'hub-events-hub-production.db').as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, 0.1, uri=True)) as log:
        return (log.execute(f"{query} LIMIT 1", [session]).fetchone() or [None])[0]
    return None
