"""How a session is named, described and ordered, wherever it is shown."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto

from chillbi.rules.sessions.activity import (
    BUSY,
    FINISHED,
    NEWS_SECONDS,
    Activity,
    Reason,
    Verdict,
    Work,
    urgency,
)
from chillbi.window.model.words import Phrase, Words
from chillbi.wire.snapshot import AgentsView, SessionRow


class SpecialState(StrEnum):
    """A state that the window shows in place of a session's activity."""

    QUESTION = auto()  # the agent has asked the user something
    DIED = auto()  # its process vanished during a turn
    TESTS_FAILED = auto()  # it is done, but its last test run failed
    UNTESTED = auto()  # it is done, but edited code after its last test run


ShownState = Activity | SpecialState  # each has an icon, named `badge_` and its value

AGENT = Phrase("Agent", "에이전트")
STATES: dict[ShownState, Phrase] = {
    Activity.IDLE: Phrase("idle", "대기 중"),
    Activity.THINKING: Phrase("thinking", "생각 중"),
    Activity.WORKING: Phrase("working", "작업 중"),
    Activity.NEEDS_YOU: Phrase("needs you", "확인 필요"),
    SpecialState.QUESTION: Phrase("has a question", "질문이 있어요"),
    Activity.DONE: Phrase("done", "완료"),
    Activity.FAILED: Phrase("stopped with an error", "오류로 멈춤"),
    SpecialState.DIED: Phrase("quit unexpectedly", "갑자기 종료됨"),
    SpecialState.TESTS_FAILED: Phrase("tests failing", "테스트 실패"),
    SpecialState.UNTESTED: Phrase("last edit not tested", "마지막 수정은 테스트 안 함"),
}
REASONS = {
    Reason.RATE_LIMIT: Phrase("hit its usage limit", "사용 한도 도달"),
    Reason.AUTH: Phrase("needs you to sign in", "로그인 필요"),
    Reason.BILLING: Phrase("billing problem", "결제 문제"),
    Reason.CONTEXT: Phrase("ran out of context", "컨텍스트 초과"),
    Reason.SERVER: Phrase("server error", "서버 오류"),
    Reason.NETWORK: Phrase("network error", "네트워크 오류"),
}
UNNAMED = Phrase("Session {n}", "세션 {n}")
WANTS: dict[Work | None, Phrase] = {
    Work.READING: Phrase("wants to read a file", "파일 읽기 요청"),
    Work.EDITING: Phrase("wants to edit a file", "파일 수정 요청"),
    Work.RUNNING: Phrase("wants to run a command", "명령 실행 요청"),
    # Not "the tests", since `pytest && git push` counts as testing too.
    Work.TESTING: Phrase("wants to run a command", "명령 실행 요청"),
    Work.SEARCHING: Phrase("wants to search", "검색 요청"),
}
WANTS_TOOL = Phrase("wants to use {tool}", "{tool} 사용 요청")
DONE_IN = Phrase("done in {time}", "{time} 만에 완료")
ONE_SUBAGENT = Phrase("1 agent", "에이전트 1개")
SUBAGENTS = Phrase("{n} agents", "에이전트 {n}개")
ONE_SHELL = Phrase("1 shell running", "셸 1개 실행 중")
SHELLS = Phrase("{n} shells running", "셸 {n}개 실행 중")
SCRIPT = Phrase("script", "스크립트")
COUNTS: dict[ShownState, Phrase] = {
    Activity.NEEDS_YOU: Phrase("{n} waiting", "확인 필요 {n}"),
    Activity.FAILED: Phrase("{n} failed", "실패 {n}"),
    SpecialState.TESTS_FAILED: Phrase("{n} with failing tests", "테스트 실패 {n}"),
    SpecialState.UNTESTED: Phrase("{n} untested", "테스트 안 함 {n}"),
    Activity.DONE: Phrase("{n} done", "완료 {n}"),
    Activity.WORKING: Phrase("{n} busy", "작업 중 {n}"),
    Activity.IDLE: Phrase("{n} idle", "대기 {n}"),
}
_COUNTED_AS: dict[ShownState, ShownState] = {
    SpecialState.QUESTION: Activity.NEEDS_YOU,
    SpecialState.DIED: Activity.FAILED,
    Activity.THINKING: Activity.WORKING,
}

MAX_NAME = 200
# The last digit of a number, else a branch's first letter after any prefix such as `feature/`.
_QUALIFIERS = (re.compile(r" #\d*(\d)$"), re.compile(r" · (?:\S*/)?\W*(\w)"))


def name_of(session: SessionRow, words: Words) -> str:
    name = " ".join((session.label or session.project).split()) or words(AGENT)
    return name if len(name) <= MAX_NAME else name[: MAX_NAME // 2] + name[-MAX_NAME // 2 :]


def initial_of(session: SessionRow) -> str:
    """Return the name's first letter, plus one for a branch or number that tells it apart."""
    label = session.label or session.project
    # A parent folder goes in front of a label that is shared, and must not change the letter.
    base = session.project if f"/{session.project}" in label and session.project else label
    first = next((letter for letter in base if letter.isalnum()), "?").upper()[0]
    found = (match[1] for pattern in _QUALIFIERS if (match := pattern.search(label)))
    second = next(found, "").lower()[:1]
    return first + second if first.isascii() or second.isascii() else first  # two wide don't fit


def state_of(session: SessionRow) -> ShownState:
    if session.died:
        return SpecialState.DIED
    if session.waiting_for == "question":
        return SpecialState.QUESTION
    if session.activity == Activity.DONE and session.tests == Verdict.FAILED:
        return SpecialState.TESTS_FAILED
    if session.activity == Activity.DONE and session.tests == Verdict.STALE:
        return SpecialState.UNTESTED
    return session.activity


def has_doubtful_work(agents: AgentsView) -> bool:
    """Return whether a finished session's tests fail or are stale, so that good news must wait."""
    return any(
        session.activity == Activity.DONE and session.tests in (Verdict.FAILED, Verdict.STALE)
        for session in agents.sessions
    )


def unnamed(session: SessionRow, words: Words) -> SessionRow:
    """Return the session without any name: its own, its agent's, its host's or its tool's."""
    label = words(UNNAMED, n=session.slot + 1)
    return session._replace(
        label=label, project="", branch=None, agent_name="", host=None, tool=None
    )


def agent_name_of(agents: AgentsView, agent_id: str) -> str:
    names = (session.agent_name for session in agents.sessions if session.agent == agent_id)
    return next(names, "") or agent_id.title()


def doing(session: SessionRow, words: Words) -> str:
    state = state_of(session)
    tool = (session.tool or "").rpartition("__")[2][:60]  # without an MCP server's prefix
    if state == Activity.NEEDS_YOU and tool:
        return words(WANTS.get(session.work, WANTS_TOOL), tool=tool)
    if state == Activity.DONE and session.turn_seconds:
        return words(DONE_IN, time=words.span(session.turn_seconds))
    if state == Activity.FAILED and session.reason in REASONS:
        return words(REASONS[session.reason])
    text = tool if state == Activity.WORKING and tool else words(STATES[state])
    return " · ".join(filter(None, (text, subagents_of(session, words))))


def subagents_of(session: SessionRow, words: Words) -> str:
    """Say how many subagents work for a busy session, or return "" if none does."""
    if session.activity not in BUSY or not (n := session.subagents):
        return ""
    return words(ONE_SUBAGENT if n == 1 else SUBAGENTS, n=n)


def running_shells(session: SessionRow, words: Words) -> str:
    """Say how many background shells outlast the session's turn, or return "" if none does."""
    if not session.shells or session.activity not in (Activity.DONE, Activity.IDLE):
        return ""
    return words(ONE_SHELL if session.shells == 1 else SHELLS, n=session.shells)


def status_of(session: SessionRow, words: Words) -> str:
    """Say in one line what the session is doing, and what it has left running."""
    return " · ".join(filter(None, (doing(session, words), running_shells(session, words))))


def summary(sessions: Iterable[SessionRow], words: Words) -> str:
    """Count the sessions by activity, as in "1 failed · 3 busy"."""
    counts = Counter(_COUNTED_AS.get(state, state) for state in map(state_of, sessions))
    return " · ".join(words(text, n=counts[key]) for key, text in COUNTS.items() if counts[key])


def is_old_news(session: SessionRow) -> bool:
    """Return whether the session finished so long ago that it gives way to a busy one."""
    return session.activity in FINISHED and session.seconds > NEWS_SECONDS


def origin(session: SessionRow, words: Words) -> str:
    """Return the agent's name, followed by its host and a mark for a script if they apply."""
    script = session.background and f"({words(SCRIPT)})"
    parts = (session.agent_name, session.host and f"@{session.host}", script)
    return " ".join(part for part in parts if part)


def by_urgency(agents: AgentsView) -> list[SessionRow]:
    """Sort the most urgent first. Thinking and working rank equally, since they swap often."""

    def key(session: SessionRow) -> tuple[float, ...]:
        if session.activity in BUSY:
            return *urgency(Activity.WORKING, 0, session.background), session.slot
        rank = urgency(session.activity, session.seconds, session.background)
        # Of those that began in the same second, only the hub knows which was first.
        return *rank, session.id != agents.focus, session.slot

    return sorted(agents.sessions, key=key)


def waiting(agents: AgentsView) -> list[SessionRow]:
    """Return the sessions that need the user, the longest waiting first."""
    return [session for session in by_urgency(agents) if session.activity == Activity.NEEDS_YOU]


def claim_of(session: SessionRow) -> int:
    """Rank a session's claim to the user's attention, 0 being the strongest."""
    if session.activity in BUSY:
        return 2
    if session.activity == Activity.IDLE:
        return 4
    if not is_old_news(session):
        return 0
    # An old tick yields to work. An old failure or question still waits for the user.
    return 3 if state_of(session) in (Activity.DONE, SpecialState.UNTESTED) else 1


def in_list_order(agents: AgentsView) -> list[SessionRow]:
    """Sort by urgency, but keep old failures and questions ahead of busy sessions."""

    def key(session: SessionRow) -> tuple[bool, int]:
        return session.background and session.activity != Activity.NEEDS_YOU, claim_of(session)

    return sorted(by_urgency(agents), key=key)
