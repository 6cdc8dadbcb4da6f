"""Comparing each state with the last, so that an ending or a request is announced exactly once."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from chillbi.rules.sessions.activity import FINISHED, IN_TURN, Activity
from chillbi.window.model.sessions import is_old_news
from chillbi.wire.snapshot import SessionRow

REMEMBERED = 200  # sessions, with some that have gone: a followed one may come back unchanged


class Announcement(NamedTuple):
    session: SessionRow
    ends_shell: bool  # a background shell has ended since the session was last between turns
    is_silent: bool  # it ended before this window opened, so an earlier one may have chimed


class _Seen(NamedTuple):
    row: SessionRow
    shells: int  # when it was last between turns
    only_compacts: bool  # since its `done`, it has done nothing else


class SessionChanges:
    def __init__(self) -> None:
        self._seen: dict[str, _Seen] = {}
        self._listed: set[str] | None = None  # in the last state; None before the first

    def take(self, sessions: Sequence[SessionRow], restarted: Container[str]) -> list[Announcement]:
        """Remember these sessions, and return those that have just finished or begun to wait."""
        listed, self._listed = self._listed, {session.id for session in sessions}
        found = []
        for session in sessions:
            seen = self._seen.pop(session.id, None)
            self._seen[session.id] = _next_seen(seen, session)
            is_stale = is_old_news(session) and session.id not in (listed or ())
            is_new = seen is None or _has_changed(seen, session, session.id in restarted)
            if is_news(session) and is_new and not is_stale:
                ends_shell = seen is not None and session.shells < seen.shells
                is_silent = listed is None and session.activity in FINISHED
                found.append(Announcement(session, ends_shell, is_silent))
        self._seen = dict(list(self._seen.items())[-REMEMBERED:])
        return found


def is_news(session: SessionRow) -> bool:
    """Return whether to announce the session. A script's is announced only if it needs the user."""
    return session.activity == Activity.NEEDS_YOU or (
        session.activity in FINISHED and not session.background
    )


def _has_changed(seen: _Seen, session: SessionRow, has_restarted: bool) -> bool:
    """Return whether this is another request or ending than the one that was last seen."""
    last = seen.row
    if seen.only_compacts and session.activity == Activity.DONE:
        return False
    if has_restarted or last.activity != session.activity or session.seconds + 1 < last.seconds:
        return True
    if session.activity == Activity.NEEDS_YOU:
        return last.waiting_for != session.waiting_for
    # A whole turn can pass between two states. A question that is found late is no new ending.
    return (last.turn_seconds, last.died) != (session.turn_seconds, session.died)


def _next_seen(seen: _Seen | None, session: SessionRow) -> _Seen:
    if seen is None or session.activity not in IN_TURN:
        return _Seen(session, session.shells, only_compacts=False)
    # A compaction is the only work that begins with no prompt, and has no tool and no subagent.
    # A followed session may be any program's, which need not name its work.
    is_named = session.tool or session.work or session.subagents or session.host
    is_bare = session.activity == Activity.WORKING and not is_named
    follows_done = seen.only_compacts or seen.row.activity == Activity.DONE
    return _Seen(session, seen.shells, only_compacts=is_bare and follows_done)
