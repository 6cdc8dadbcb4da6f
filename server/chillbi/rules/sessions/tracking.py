"""Several agent sessions at once: which one the pet shows, and what their events earn."""

from collections.abc import Callable
from typing import NamedTuple, NotRequired, TypedDict

from chillbi.rules.sessions import session as sessions
from chillbi.rules.sessions import transitions
from chillbi.rules.sessions.session import BUSY, Event, Observed, Quota, Session
from chillbi.rules.sessions.transitions import CHECKPOINT_SECONDS, Now, Transition, phase

URGENCY = ("needs_you", "failed", "done", "working", "thinking", "idle")
NEWS_SECONDS = 30  # after this, done and failed give way to a busy session
MAX_SESSIONS = 100
SILENT_SECONDS = 12 * 60 * 60  # ends a session whose process cannot be watched
ENDED_SECONDS = 60
LINK_SECONDS = 50  # another machine reports every 20 s
CLEAR_SECONDS = 5  # a session that starts this near to another's end may be its successor

_TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")
_EVICTION = ("ended", "idle", "done", "failed", "died", "thinking", "working", "needs_you")


class Agents(TypedDict):
    sessions: dict[str, Session]
    failing_tests: list[str]
    suggested_break: bool
    reported: NotRequired[dict[str, float]]  # when each agent was last heard from
    quota: NotRequired[dict[str, list[Quota]]]  # by agent


class Outcome(NamedTuple):
    is_call: bool = False
    winced: bool = False
    turned_green: bool = False
    suggests_break: bool = False


def new_agents() -> Agents:
    return Agents(sessions={}, failing_tests=[], suggested_break=False)


def apply_event(
    agents: Agents, event: Event, stressed: bool, now: Now
) -> tuple[Outcome, list[Transition]]:
    session = agents["sessions"].get(event.session)
    if session is None:
        session = agents["sessions"][event.session] = sessions.new_session(event.project, now.time)
    is_over = session["ended"] or session.get("died")
    if is_over and event.name not in ("SessionStart", "UserPromptSubmit"):
        return Outcome(), []
    before, was_between_turns = phase(session), _compacts_between_turns(session)
    is_news = event.name in _TOOL_EVENTS and event.tool_id not in session["past_tools"]
    # A call counts as its tool opens, or as it ends if that was heard first. The pet's own
    # tools count themselves, and every agent puts the server's name in theirs.
    is_open = sessions.tool_key(session, event) in session["tools"]
    is_call = is_news and not is_open and "chillbi" not in event.tool
    failed = is_news and event.name == "PostToolUseFailure" and not event.interrupted
    passed = is_news and event.name == "PostToolUse"

    if is_over:
        session.pop("died", None)
        session.pop("kept", None)
    sessions.RULES[event.name](session, event)
    # A prompt or a start after a long silence: the last turn ended, and nothing reported it.
    is_fresh_start = event.name in ("SessionStart", "UserPromptSubmit")
    until = session["seen_at"] + CHECKPOINT_SECONDS if is_fresh_start else None
    made = transitions.note(event.session, session, before, now, until)
    made = [each._replace(is_return=was_between_turns) for each in made]
    session["seen_at"] = now.time

    test = f"{event.test} {session['project']}"  # `pytest` in another project is another test
    turned_green = passed and test in agents["failing_tests"]
    if event.test and (passed or failed):
        others = [other for other in agents["failing_tests"] if other != test]
        agents["failing_tests"] = [*others, test][-sessions.REMEMBERED :] if failed else others
    suggests = stressed and phase(session) == "done" != before and not agents["suggested_break"]
    agents["suggested_break"] = stressed and (suggests or agents["suggested_break"])
    return Outcome(is_call, failed, turned_green, suggests), made


def apply_observed(agents: Agents, name: str, seen: Observed, now: Now) -> list[Transition]:
    session = agents["sessions"][name]
    before, was_between_turns = phase(session), _compacts_between_turns(session)
    sessions.correct(session, seen.status)
    for event in seen.events:
        sessions.RULES[event.name](session, event)
    if seen.granted in session["asks"]:
        session["asks"].remove(seen.granted)
    if seen.asked is not None and session["rest"] == "done":
        session["asked"] = seen.asked
    if seen.title:
        session["title"] = seen.title
    note_figures(agents, session.get("agent", ""), name, seen)
    if phase(session) == before:
        return []
    made = transitions.note(name, session, before, now, seen.at or None)
    return [each._replace(is_return=was_between_turns) for each in made]


def _compacts_between_turns(session: Session) -> bool:
    return session["compacting"] and session["rest"] == "done" and not session["subagents"]


def note_figures(agents: Agents, agent: str, name: str, seen: Observed) -> None:
    if seen.context_percent is not None and name in agents["sessions"]:
        agents["sessions"][name]["context_percent"] = seen.context_percent
    if seen.quota:
        agents.setdefault("quota", {})[agent] = list(seen.quota)


def apply_answer(agents: Agents, event: Event, now: Now, *, allowed: bool) -> list[Transition]:
    """The user answered this PermissionRequest from the pet."""
    if (session := agents["sessions"].get(event.session)) is None:
        return []
    before = phase(session)
    sessions.answer(session, event, allowed=allowed)
    return transitions.note(event.session, session, before, now)


def prune(
    agents: Agents,
    is_alive: Callable[[int, float | None], bool],
    now: float,
    exists: Callable[[str], bool] = lambda path: True,
) -> list[Transition]:
    """Forget the sessions that are over. One whose agent died in mid-work stays, as `died`."""
    made = []
    for name, session in list(agents["sessions"].items()):
        before, silence = phase(session), now - session["seen_at"]
        if session["ended"]:
            if abs(now - max(session["seen_at"], session["changed_at"])) >= ENDED_SECONDS:
                del agents["sessions"][name]
            continue
        is_gone = session["pid"] is not None and not is_alive(session["pid"], session["started"])
        has_quit = is_gone and "had_status_file" in session and not exists(session["status_file"])
        has_news = "host" not in session and (before in BUSY or session.get("kept"))
        if is_gone and has_news and not has_quit:
            session["pid"] = session["started"] = None
            if before in BUSY:
                sessions.stop(session, "failed")
                session["died"] = session["kept"] = True
        elif is_gone or silence >= _patience(session):
            session["ended"] = True
            del agents["sessions"][name]
        if phase(session) != before:
            # When it went is not known, so its time counts up to its last event.
            made += transitions.note(name, session, before, Now(now), session["seen_at"])
    return made + enforce_cap(agents, now)


def _patience(session: Session) -> float:
    """How long a session may be silent."""
    if "host" in session:
        return LINK_SECONDS
    if session.get("died") and session.get("background"):
        return ENDED_SECONDS  # a script that kills its agents must not fill the list
    return SILENT_SECONDS if session["pid"] is None and not session.get("kept") else float("inf")


def enforce_cap(agents: Agents, now: float) -> list[Transition]:
    """Over the cap, the session that matters least goes, and the longest silent of those."""
    everyone, made = agents["sessions"], []

    def importance(name: str) -> tuple[int, float]:
        state = phase(everyone[name])
        return _EVICTION.index(state) if state in _EVICTION else 0, everyone[name]["seen_at"]

    while len(everyone) > MAX_SESSIONS:
        name = min(everyone, key=importance)
        session = everyone.pop(name)
        before, session["ended"] = phase(session), True
        made += transitions.note(name, session, before, Now(now), session["seen_at"])
    return made


def assign_slot(agents: Agents, name: str, now: float) -> None:
    """Give a session its badge's place. After /clear, the new session has the old one's."""
    everyone = agents["sessions"]
    session = everyone[name]
    if "slot" not in session:
        taken = {other.get("slot") for other in everyone.values()}
        session["slot"] = next(slot for slot in range(len(taken) + 1) if slot not in taken)
        session["born_at"] = now
    # Most agents end the old session first, and some start the new one first.
    for other in sorted(everyone.values(), key=lambda each: -each["changed_at"]):
        old, new = (session, other) if session["ended"] else (other, session)
        if _is_succeeded_by(old, new):
            old["slot"], new["slot"] = new["slot"], old["slot"]
            del new["born_at"]  # it inherits once
            return


def _is_succeeded_by(old: Session, new: Session) -> bool:
    if not (old["ended"] and not new["ended"] and "slot" in old and "born_at" in new):
        return False
    is_same_process = old["pid"] is not None and old["pid"] == new["pid"]
    gap = new["born_at"] - old["changed_at"]
    # One that was at work before the other ended is its neighbour in a process that they share.
    is_neighbour = gap < 0 and "turn_at" in new
    is_near = -CLEAR_SECONDS <= gap <= ENDED_SECONDS
    return is_same_process and is_near and not is_neighbour and "host" not in new


def dismiss(agents: Agents, session_id: str | None) -> None:
    """The user has seen that this session (or, with None, each) is done or has failed."""
    for name, session in agents["sessions"].items():
        if session_id in (None, name) and sessions.activity(session) in ("done", "failed"):
            session["rest"], session["asked"] = "idle", False
            session.pop("died", None)
            session["ended"] = session["ended"] or session.get("kept", False)


def urgency(activity: str, seconds: float, background: bool = False) -> tuple[float, float]:
    """A sort key: the lowest is the session that the pet shows."""
    if activity == "needs_you":
        return 0, -seconds  # whoever has waited longest
    rank: float = URGENCY.index(activity)
    if activity in ("failed", "done") and seconds > NEWS_SECONDS:
        rank = URGENCY.index("thinking") + rank / len(URGENCY)
    return rank + len(URGENCY) * background, seconds
