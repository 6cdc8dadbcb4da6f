"""What is stored of one agent session."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple, TypedDict

from chillbi.machine import ProcessId
from chillbi.rules.sessions.activity import Activity, Reason, Verdict, Work

MAIN_AGENT = ""  # the `subagent_id` of the session's own agent


class Moment(NamedTuple):
    time: float
    # The same moment on a clock that stops during sleep and is never set back, if it is known.
    awake: float | None = None

    def seconds_since(self, earlier: "Moment") -> float:
        """Return the time that has passed, without sleep."""
        seconds = self.time - earlier.time
        if self.awake is None or earlier.awake is None or self.awake < earlier.awake:
            return max(0, seconds)
        awake = self.awake - earlier.awake
        return awake if seconds < 0 else min(seconds, awake)  # the clock may have been set back

    def plus(self, seconds: float) -> "Moment":
        return Moment(self.time + seconds, None if self.awake is None else self.awake + seconds)


class Life(StrEnum):
    LIVE = auto()
    EXITED = auto()  # its command has finished; the row stays until it is dismissed
    DIED = auto()  # its process vanished during a turn; the row stays until it is dismissed
    ENDED = auto()  # hidden, and kept for a while so that a late event cannot bring it back


class ToolCall(TypedDict):
    """A tool that is running, or is asking for permission."""

    subagent_id: str
    tool: str
    work: Work | None
    input_hash: str
    process_time: float  # when it began, on the clock that dates processes
    awake: float | None  # the same, as in `Moment`


class SuiteRun(TypedDict):
    """One run of a test command."""

    tool_id: str
    scopes: Annotated[list[str], bool]  # never empty; as in `Event.test_scopes`
    passed: bool | None  # None if neither its exit status nor its output tells
    began: float  # as in `Moment.awake`
    ended: float
    is_stale: bool  # code has been edited since it began


class Session(TypedDict):
    # Whose it is, and what it is called.
    agent_id: str  # of its adapter
    agent_name: str
    project: str
    parent: str  # the name of the folder above the project's
    branch: str
    is_worktree: bool
    title: str  # the name that the user gave it
    label: str  # the name that the pet shows, which no other session has
    background: bool  # it is a script's headless run
    slot: int | None  # its badge's place; None only while its first event is applied
    born_at: float | None  # None once it has inherited the slot of the session that it replaced

    # Where it runs.
    life: Life
    host: str | None  # another machine; `process` is then its follower on this one
    process: ProcessId | None
    window_id: int | None
    has_terminal: bool  # False if its process and window would lead to a stranger's terminal
    status_file: str  # where its client may say whether it is busy
    had_status_file: bool  # a client that quits removes the file, and one that dies cannot
    transcript: str
    folder: str  # where it can be resumed, or ""; only the window is ever told

    # What it is doing.
    base_activity: Activity  # the activity when no tool, request or subagent is open
    turn_id: str
    tools: dict[str, ToolCall]
    requests: list[ToolCall]  # for permission or an answer, oldest first
    subagents: list[str]
    compacting: bool
    has_workflow: bool  # it will start more subagents, though none may be running now
    is_stopping: bool  # the agent has ended its turn, and its client has yet to confirm that
    may_be_woken: bool  # at its last stop it had agents, whose messages set it going again
    shells: int  # how many still run in the background
    shell_turns: dict[str, Moment | None]  # by shell, when the turn that started it began
    ends_in_question: bool
    context_percent: float | None
    reason: Reason | None  # why its latest turn failed
    resets_at: float | None  # when the limit that it hit ends

    # What its tests say. The times are as in `Moment.awake`.
    prompted: float | None  # when the user last gave it a prompt
    prompted_turn: str  # that prompt's `turn_id`
    edited: float | None  # when it last edited code
    test_runs: list[SuiteRun]  # oldest first
    tests: Verdict | None
    failing_runs: int

    # What is over, so that a late or repeated event is recognised.
    past_turns: list[str]
    past_tools: dict[str, str]  # each tool's id, and its `input_hash`
    past_subagents: list[str]
    past_starts: list[str]  # of subagents, each with its turn
    interrupted_turn: str
    boundary: float | None  # `Moment.awake` of the latest start or end of a turn
    settled: dict[str, float]  # the same of each recent answer or end of a tool, by `input_hash`

    seen_at: float  # the time of its last event
    seen_awake: float | None  # the same, as in `Moment`
    changed_at: float  # when its activity began
    turn_began: Moment | None
    turn_seconds: float | None  # the time awake in the latest finished turn
    answered_at: float  # when it last stopped waiting for the user
    counted_at: float  # the journal has its time up to here
    counted_awake: float | None  # the same moment, on a clock that stops during sleep


class ClosedSession(TypedDict):
    """A session whose process has gone, and that the user may want back after a reboot."""

    agent_id: str
    agent_name: str
    label: str
    folder: str
    process: ProcessId
    is_listed: bool  # the machine has rebooted since
    at: float  # when it closed, or when it was listed


def new_session(project: str, now: float) -> Session:
    return Session(
        agent_id="",
        agent_name="",
        project=project,
        parent="",
        branch="",
        is_worktree=False,
        label="",
        title="",
        background=False,
        slot=None,
        born_at=now,
        life=Life.LIVE,
        host=None,
        process=None,
        window_id=None,
        has_terminal=True,
        status_file="",
        had_status_file=False,
        transcript="",
        folder="",
        base_activity=Activity.IDLE,
        turn_id="",
        tools={},
        requests=[],
        subagents=[],
        compacting=False,
        has_workflow=False,
        is_stopping=False,
        may_be_woken=False,
        shells=0,
        shell_turns={},
        ends_in_question=False,
        context_percent=None,
        reason=None,
        resets_at=None,
        prompted=None,
        prompted_turn="",
        edited=None,
        test_runs=[],
        tests=None,
        failing_runs=0,
        past_turns=[],
        past_tools={},
        past_subagents=[],
        past_starts=[],
        interrupted_turn="",
        boundary=None,
        settled={},
        seen_at=now,
        seen_awake=None,
        changed_at=now,
        turn_began=None,
        turn_seconds=None,
        answered_at=0,
        counted_at=0,
        counted_awake=None,
    )


def activity_of(session: Session) -> Activity:
    if session["requests"]:
        return Activity.NEEDS_YOU
    is_busy = (
        session["tools"] or session["subagents"] or session["compacting"] or session["has_workflow"]
    )
    if is_busy and session["base_activity"] != Activity.FAILED:
        return Activity.WORKING
    return session["base_activity"]


def has_stopped(session: Session) -> bool:
    """Return whether the turn lacks only its client's word that it is over."""
    return session["is_stopping"] and activity_of(session) == Activity.THINKING


def last_seen(session: Session) -> Moment:
    return Moment(session["seen_at"], session["seen_awake"])


def waits_for_subagent(session: Session) -> bool:
    """Return whether an open tool runs a subagent in the foreground."""
    return any(call["work"] == Work.DELEGATING for call in session["tools"].values())
