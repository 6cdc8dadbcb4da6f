"""What adapters tell the rules about a session, in words that belong to no client."""

from enum import StrEnum, auto
from typing import NamedTuple, TypedDict

from chillbi.machine import ProcessId
from chillbi.rules.sessions.activity import Reason, Work
from chillbi.rules.sessions.session import MAIN_AGENT, ToolCall


class EventKind(StrEnum):
    SESSION_START = auto()
    SESSION_END = auto()
    ALIVE = auto()  # the session exists; its activity is left as it is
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


class Checkout(NamedTuple):
    """Where a session's folder is, without its path."""

    parent: str  # the name of the folder above the project's
    branch: str
    is_worktree: bool
    repository: str  # the name of the main checkout's top folder


class Said(NamedTuple):
    """What a user typed or a model wrote. It goes to the hub's memory, and is never stored."""

    title: str = ""  # the client's own name for the conversation
    prompt: str = ""
    subject: str = ""  # a tool's command, file or query
    purpose: str = ""  # the model's description of that call
    question: str = ""
    reply: str = ""
    error: str = ""
    files: tuple[str, ...] = ()  # that a tool has changed
    file_keys: tuple[str, ...] = ()  # for each, a checksum that is the same in every session


class Failure(NamedTuple):
    reason: Reason
    resets_at: float | None = None  # when the limit that was hit ends


class Event(NamedTuple):
    """A hook's event, reduced to what the rules need. Only `said` holds a prompt or a command."""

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
    test_hash: str = ""  # the same of a test command that has run to its end
    has_test_status: bool = True  # the tool's outcome is the tests', unlike that of `pytest | tail`
    summary_passed: bool | None = None  # what the runner's summary says, if that is clear
    # For a test run that is over, even with an unknown result: the checksum of its command, and
    # then those of the wider commands that would run the same tests.
    test_scopes: tuple[str, ...] = ()
    edits_code: bool = False  # the tool has changed a file that is not prose
    failure: Failure | None = None  # why the turn failed, if the client says
    said: Said | None = None  # it is removed before the event reaches the inbox
    interrupted: bool = False  # the user stopped the tool, and with it the turn
    running_subagents: tuple[str, ...] | None = None  # at a turn's end, if the client lists them
    running_shells: tuple[str, ...] = ()  # likewise, the ids of commands in the background
    has_workflow: bool = False  # likewise, a plan that will start more subagents
    may_be_woken: bool = False  # likewise, agents whose messages set the main one going again
    may_go_on: bool = False  # the turn's end is certain only once `Status` confirms it
    resumed_by: str | None = None  # for a prompt that the client wrote: the task that has ended
    has_exited: bool = False  # the session's command has finished
    was_quit: bool = False  # the user ended the session, which a shutdown did not
    ends_in_question: bool = False
    process_time: float = 0  # when it happened, on the clock that dates processes
    awake: float | None = None  # when it happened, as in `Moment`; this puts events in order
    folder: str = ""  # the project's whole path, which is stored only for resuming the session
    checkout: Checkout | None = None
    background: bool = False  # the session is a script's headless run
    title: str = ""  # the name that the user gave the session
    transcript: str = ""  # a file for the adapter to observe
    context_percent: float | None = None


class Place(NamedTuple):
    """Where a session runs. A field is None if it is not known for certain."""

    process: ProcessId | None = None
    window_id: int | None = None
    status_file: str = ""
    has_status_file: bool = False
    has_terminal: bool = True  # False if its process and window would lead to a stranger's


class Report(NamedTuple):
    """All that one hook has to tell."""

    agent_id: str
    agent_name: str
    at: float
    events: tuple[Event, ...]
    place: Place | None = None  # None leaves the session where it was


class Quota(TypedDict):
    """How much of an account's allowance is used."""

    window: str  # "5h" or "7d"
    used_percent: float
    resets_at: float | None


class Status(StrEnum):
    """What a client's own files say of a session."""

    BUSY = auto()
    IDLE = auto()
    SILENT = auto()  # nothing has been heard for so long that the turn must be over
    FAILED = auto()
    ENDED = auto()


class Observation(NamedTuple):
    """What an adapter learned of a session without a hook."""

    status: Status | None = None  # only if it is newer than the session's last event
    at: float = 0  # when that status began, or else the client's last sign of life, if known
    granted: ToolCall | None = None  # a request that the user allowed in the terminal
    title: str = ""
    context_percent: float | None = None
    quota: tuple[Quota, ...] = ()
    events: tuple[Event, ...] = ()  # what a hook would have said; each may come more than once
    ends_in_question: bool | None = None
    shells_ended: bool = False
    failure: Failure | None = None  # why the latest turn failed, if it has
