"""Several agent sessions at once: which one the pet shows, and what their events earn."""

from collections.abc import Callable
from typing import NamedTuple, TypedDict

from chillbi.rules import sessions
from chillbi.rules.sessions import Event, Session

URGENCY = ("needs_you", "failed", "done", "working", "thinking", "idle")
NEWS_SECONDS = 30  # after this, done and failed give way to a busy session
MAX_SESSIONS = 32
SILENT_SECONDS = 12 * 60 * 60  # ends a session whose process cannot be watched
ENDED_SECONDS = 60
HIGH_STRESS = 80

_OWN_TOOLS = ("mcp__chillbi__", "mcp__plugin_chillbi_chillbi__")
_TOOL_EVENTS = ("PreToolUse", "PostToolUse", "PostToolUseFailure")


class Agents(TypedDict):
    sessions: dict[str, Session]
    failing_tests: list[str]
    suggested_break: bool


class Outcome(NamedTuple):
    is_call: bool = False
    winced: bool = False
    turned_green: bool = False
    suggests_break: bool = False


def new_agents() -> Agents:
    return Agents(sessions={}, failing_tests=[], suggested_break=False)


def apply(agents: Agents, event: Event, stress: int, now: float) -> Outcome:
    session = agents["sessions"].setdefault(event.session, sessions.new_session(event.project, now))
    if session["ended"] and event.name not in ("SessionStart", "UserPromptSubmit"):
        return Outcome()
    before = sessions.activity(session)
    is_news = event.name in _TOOL_EVENTS and event.tool_id not in session["past_tools"]
    # A call counts as its tool opens, or as it ends if that was heard first.
    is_call = (
        is_news and event.tool_id not in session["tools"] and not event.tool.startswith(_OWN_TOOLS)
    )
    failed = is_news and event.name == "PostToolUseFailure" and not event.interrupted
    passed = is_news and event.name == "PostToolUse"

    sessions.RULES[event.name](session, event)
    after = sessions.activity(session)
    session["seen_at"] = now
    if after != before:
        session["changed_at"] = now

    test = f"{event.test} {session['project']}"  # `pytest` in another project is another test
    turned_green = passed and test in agents["failing_tests"]
    if event.test and (passed or failed):
        others = [other for other in agents["failing_tests"] if other != test]
        agents["failing_tests"] = [*others, test][-sessions.REMEMBERED :] if failed else others
    stressed = stress >= HIGH_STRESS
    suggests = stressed and after == "done" != before and not agents["suggested_break"]
    agents["suggested_break"] = stressed and (suggests or agents["suggested_break"])
    return Outcome(is_call, failed, turned_green, suggests)


def prune(agents: Agents, is_alive: Callable[[int, float | None], bool], now: float) -> None:
    """Forget the sessions whose agent is gone."""

    def lives(session: Session) -> bool:
        silence = now - session["seen_at"]
        if session["ended"]:
            return abs(silence) < ENDED_SECONDS
        if session["pid"] is None:
            return silence < SILENT_SECONDS
        return is_alive(session["pid"], session["started"])

    living = {name: session for name, session in agents["sessions"].items() if lives(session)}
    while len(living) > MAX_SESSIONS:
        del living[min(living, key=lambda name: living[name]["seen_at"])]
    agents["sessions"] = living


def dismiss(agents: Agents, session_id: str | None) -> None:
    """The user has seen that this session (or, with None, each) is done or has failed."""
    for name, session in agents["sessions"].items():
        if session_id in (None, name) and sessions.activity(session) in ("done", "failed"):
            session["rest"] = "idle"


def urgency(activity: str, seconds: float) -> tuple[float, float]:
    """A sort key: the lowest is the session that the pet shows."""
    rank: float = URGENCY.index(activity)
    if activity in ("failed", "done") and seconds > NEWS_SECONDS:
        rank = URGENCY.index("thinking") + rank / len(URGENCY)
    return rank, seconds
