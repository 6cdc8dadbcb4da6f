"""What a session remembers of its past, so that a late or repeated event is recognised."""

from chillbi.rules.sessions.activity import FINISHED
from chillbi.rules.sessions.events import TOOL_ENDS, Event, EventKind
from chillbi.rules.sessions.session import (
    MAIN_AGENT,
    Moment,
    Session,
)

REMEMBERED = 32  # past tools, turns and subagents: enough to recognise a repeat
LATE_SECONDS = 10 * 60  # no event arrives later than this after a newer one
ANY_TOOL, ALL_REQUESTS = "any", "all"  # keys of `settled`, beside the hashes of tools' inputs
NO_ID = "~"  # followed by the input's hash, it is the key of a tool that came with no id
_REBOOT_SECONDS = 5  # a machine takes longer than this to start again
_REMEMBERED_SETTLED = 8


def is_before(one: float | None, other: float | None) -> bool:
    """Compare two `Moment.awake`, either of which may be unknown."""
    return one is not None and other is not None and one < other


def is_outdated(session: Session, event: Event) -> bool:
    """Return whether the event happened before the latest start or end of a turn."""
    return event.subagent_id == MAIN_AGENT and is_before(event.awake, session["boundary"])


def notice_reboot(session: Session, now: Moment) -> None:
    """Forget the order of the session's events, if the clock that gave it has started again."""
    if now.awake is None or (seen := session["seen_awake"]) is None or seen <= now.awake:
        return
    if now.time - session["seen_at"] > _REBOOT_SECONDS or seen - now.awake > LATE_SECONDS:
        session["boundary"], session["settled"], session["seen_awake"] = None, {}, None
        for call in (*session["tools"].values(), *session["requests"]):
            call["awake"] = None
        session["prompted"] = session["edited"] = None
        for run in session["test_runs"]:
            run["began"] = run["ended"] = 0


def note_outdated(session: Session, event: Event) -> None:
    """Remember the tool of an outdated event, so that its other events do not count it again."""
    if event.kind in (EventKind.TOOL_START, *TOOL_ENDS):
        remember_tool(session, event.tool_id, event.input_hash)
        settle(session, event, event.input_hash)


def time_overtaken_turn(session: Session, event: Event) -> None:
    """Give the finished turn its time, if this is its prompt and its end was heard first."""
    ended, began = session["boundary"], session["turn_began"]
    if event.kind != EventKind.PROMPT or event.turn_id or event.awake is None or ended is None:
        return
    last_end = began and began.plus(session["turn_seconds"] or 0).awake
    if session["base_activity"] in FINISHED and (began is None or is_before(last_end, event.awake)):
        session["turn_seconds"] = seconds = ended - event.awake
        session["turn_began"] = Moment(session["seen_at"] - seconds, event.awake)


def knows_turn(session: Session, event: Event) -> bool:
    return bool(event.turn_id) and event.turn_id in (session["turn_id"], *session["past_turns"])


def is_of_earlier_turn(session: Session, event: Event) -> bool:
    past = session["past_turns"]
    return event.turn_id in past and session["turn_id"] not in ("", *past)


def is_interrupted(session: Session, event: Event) -> bool:
    is_known = bool(event.turn_id) and event.subagent_id == MAIN_AGENT
    return is_known and event.turn_id == session["interrupted_turn"]


def remember(past: list[str], name: str) -> None:
    if name and name not in past:
        past[:] = [*past, name][-REMEMBERED:]


def remember_tool(session: Session, tool_id: str, input_hash: str) -> None:
    if tool_id[:1] not in ("", NO_ID):
        past = session["past_tools"] | {tool_id: input_hash}
        session["past_tools"] = dict(list(past.items())[-REMEMBERED:])


def settle(session: Session, event: Event, input_hash: str) -> None:
    """Note that a tool no longer waits, so that a late start or request of it is ignored."""
    if event.awake is not None:
        settled = session["settled"]
        for key in (input_hash, ANY_TOOL):
            if not is_before(event.awake, settled.get(key)):
                settled.pop(key, None)
                settled[key] = event.awake
        session["settled"] = dict(list(settled.items())[-_REMEMBERED_SETTLED:])


def was_settled_since(session: Session, event: Event, input_hash: str) -> bool:
    return is_before(event.awake, session["settled"].get(input_hash))
