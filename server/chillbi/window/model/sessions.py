"""How a session is named, described and ordered, wherever it is shown."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum, auto

from chillbi.rules.sessions.activity import BUSY, FINISHED, NEWS_SECONDS, Activity, urgency
from chillbi.window.model.words import Phrase, Words
from chillbi.wire.snapshot import AgentsView, SessionRow


class SpecialState(StrEnum):
    """A state that the window shows in place of a session's activity."""

    QUESTION = auto()  # the agent has asked the user something
    DIED = auto()  # its process vanished during a turn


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
}
WANTS = Phrase("wants {tool}", "{tool} 허용 요청")
DONE_IN = Phrase("done in {time}", "{time} 만에 완료")
ONE_SUBAGENT = Phrase("1 agent", "에이전트 1개")
SUBAGENTS = Phrase("{n} agents", "에이전트 {n}개")
ONE_SHELL = Phrase("1 shell running", "셸 1개 실행 중")
SHELLS = Phrase("{n} shells running", "셸 {n}개 실행 중")
SCRIPT = Phrase("script", "스크립트")
COUNTS = {
    Activity.NEEDS_YOU: Phrase("{n} waiting", "확인 필요 {n}"),
    Activity.FAILED: Phrase("{n} failed", "실패 {n}"),
    Activity.DONE: Phrase("{n} done", "완료 {n}"),
    Activity.WORKING: Phrase("{n} busy", "작업 중 {n}"),
    Activity.IDLE: Phrase("{n} idle", "대기 {n}"),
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
    return SpecialState.QUESTION if session.waiting_for == "question" else session.activity


def doing(session: SessionRow, words: Words) -> str:
    state = state_of(session)
    tool = (session.tool or "").rpartition("__")[2][:60]  # without an MCP server's prefix
    if state == Activity.NEEDS_YOU and tool:
        return words(WANTS, tool=tool)
    if state == Activity.DONE and session.turn_seconds:
        return words(DONE_IN, time=words.span(session.turn_seconds))
    text = tool if state == Activity.WORKING and tool else words(STATES[state])
    if state in BUSY and (n := session.subagents):
        text += " · " + words(ONE_SUBAGENT if n == 1 else SUBAGENTS, n=n)
    return text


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
    counts = Counter(Activity.WORKING if s.activity in BUSY else s.activity for s in sessions)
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
