"""A name for each session that no other has, and that it keeps whoever comes or goes."""

import re
from collections.abc import Mapping
from itertools import chain, count

from chillbi.rules.sessions.session import Life, Session


def assign_label(
    sessions: Mapping[str, Session], session_id: str, earlier: Session | None = None
) -> None:
    """Name a session by its title or project, with a branch, parent or number if needed.

    It takes the label of the `earlier` session that it continues, if that still fits.
    """
    session = sessions[session_id]
    others = [s for name, s in sessions.items() if name != session_id and s["life"] != Life.ENDED]
    plain, taken = _plain_label(session), {other["label"] for other in others}
    namesakes = [other for other in others if _plain_label(other) == plain]
    choices = [plain]
    if earlier and label_source(earlier) in ((plain, ""), (plain, session["branch"])):
        choices.insert(0, earlier["label"])
    # A detail is added only if it tells this session from those of the same name.
    branch, parent = session["branch"], "" if session["title"] else session["parent"]
    if (
        branch
        and not plain.endswith(f" · {branch}")
        and all(other["branch"] != branch for other in namesakes)
    ):
        choices.append(f"{plain} · {branch}")
    if parent and all(other["parent"] != parent for other in namesakes):
        choices.append(f"{parent}/{plain}")
    stem = re.sub(r" #\d+$", "", plain) if session["host"] else plain  # numbered on its machine
    numbered = (f"{stem} #{number}" for number in count(2))
    session["label"] = next(label for label in chain(choices, numbered) if label not in taken)


def label_source(session: Session) -> tuple[str, str]:
    """Return the facts that the session's label shows. If they change, it needs a new one."""
    shows_branch = session["label"].endswith(f" · {session['branch']}")
    return _plain_label(session), session["branch"] if shows_branch else ""


def _plain_label(session: Session) -> str:
    name = session["project"] or session["agent_name"] or "agent"
    if session["is_worktree"] and session["branch"]:
        name += f" · {session['branch']}"
    return session["title"] or name
