"""What adapters tell the rules about a session, in words that belong to no client."""

from enum import StrEnum, auto
from typing import NamedTuple, TypedDict

from chillbi.rules.sessions.activity import Work
from chillbi.rules.sessions.session import MAIN_AGENT, ToolCall


class EventKind(StrEnum):
    SESSION_START = auto()
    SESSION_END = auto()
    ALIVE = auto()  # the session exists, and nothing more is known
    PROMPT = auto()
    TOOL_START = auto()
    TOOL_END = auto()
    TOOL_FAILURE = auto()
    BATCH_END = auto()  # all of one agent's tools are over, denied and blocked ones included
    PERMISSION_REQUEST = auto()
    PERMISSION_ALLOWED = auto()  # with no tool named, these two answer every request
    PERMISSION_DENIED = auto()
    WAITING = auto()  # the client waits for the user, and does not say for which tool
    IDLE = auto()  # the client waits for a new prompt
    TURN_END = auto()
    TURN_FAILURE = auto()
    INTERRUPT = auto()
    SUBAGENT_START = auto()
    SUBAGENT_END = auto()
    COMPACTION_START = auto()
    COMPACTION_END = auto()


STARTS = (EventKind.SESSION_START, EventKind.PROMPT)
TOOL_ENDS = (EventKind.TOOL_END, EventKind.TOOL_FAILURE)


class Event(NamedTuple):
    """A hook's event, reduced to what the rules need. It holds no prompt, command or output."""

    kind: EventKind
    session_id: str
    project: str = ""
    turn_id: str = ""
    subagent_id: str = MAIN_AGENT
    may_be_subagent: bool = False  # the client does not say which of its agents sent it
    tool_id: str = ""
    tool: str = ""
    work: Work | None = None
    input_hash: str = ""  # a short checksum of the tool and its input
    test_hash: str = ""  # the same of the test command, if the tool's outcome is a test's result
    interrupted: bool = False  # the user stopped the tool, and with it the turn
    running_subagents: tuple[str, ...] | None = None  # at a turn's end, if the client lists them
    ends_in_question: bool = False
    process_time: float = 0  # when it happened, on the clock that dates processes
    folder: str = ""  # the project's whole path, which is not stored
    background: bool = False  # the session is a script's headless run
    title: str = ""  # the name that the user gave the session
    transcript: str = ""  # a file for the adapter to observe
    context_percent: float | None = None


class Quota(TypedDict):
    """How much of an account's allowance is used."""

    window: str  # "5h" or "7d"
    used_percent: float
    resets_at: float | None


class Status(StrEnum):
    """What a client's own files say of a session."""

    BUSY = auto()
    IDLE = auto()
    FAILED = auto()
    ENDED = auto()


class Observation(NamedTuple):
    """What an adapter learned of a session without a hook."""

    status: Status | None = None  # only if it is newer than the session's last event
    at: float = 0  # when that status began, if known
    granted: ToolCall | None = None  # a request that the user allowed in the terminal
    title: str = ""
    context_percent: float | None = None
    quota: tuple[Quota, ...] = ()
    events: tuple[Event, ...] = ()  # what a hook would have said; each may come more than once
    ends_in_question: bool | None = None
