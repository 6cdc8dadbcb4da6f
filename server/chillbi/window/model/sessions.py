"""How a session is named, described and ordered, wherever it is shown."""

import re
from collections.abc import Iterable
from enum import StrEnum, auto

from chillbi.rules.sessions.activity import BUSY, Activity, urgency
from chillbi.window.model.words import Phrase, Words
from chillbi.wire.snapshot import SessionRow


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
SCRIPT = Phrase("script", "스크립트")

MAX_NAME = 200
_QUALIFIER = re.compile(r" (?:· \W*(\w).*|#(\d+))$")


def name_of(session: SessionRow, words: Words) -> str:
    name = " ".join((session.label or session.project).split()) or words(AGENT)
    return name if len(name) <= MAX_NAME else name[: MAX_NAME // 2] + name[-MAX_NAME // 2 :]


def initial_of(session: SessionRow) -> str:
    """Return the name's first letter, plus one for a branch or number that tells it apart."""
    label = session.label or session.project
    # A parent folder goes in front of a label that is shared, and must not change the letter.
    base = session.project if f"/{session.project}" in label and session.project else label
    first = next((letter for letter in base if letter.isalnum()), "?").upper()[0]
    extra = _QUALIFIER.search(label)
    second = (extra[1] or extra[2][-1]).lower()[0] if extra else ""
    return first + second if (first + second).isascii() else first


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


def origin(session: SessionRow, words: Words) -> str:
    """Return the agent's name, followed by its host and a mark for a script if they apply."""
    script = session.background and f"({words(SCRIPT)})"
    parts = (session.agent_name, session.host and f"@{session.host}", script)
    return " ".join(part for part in parts if part)


def by_urgency(sessions: Iterable[SessionRow]) -> list[SessionRow]:
    """Sort the most urgent first. Thinking and working rank equally, since they swap often."""

    def key(session: SessionRow) -> tuple[float, ...]:
        if session.activity in BUSY:
            return *urgency(Activity.WORKING, 0, session.background), session.slot
        return *urgency(session.activity, session.seconds, session.background), session.slot

    return sorted(sessions, key=key)


def waiting(sessions: Iterable[SessionRow]) -> list[SessionRow]:
    """Return the sessions that need the user, the longest waiting first."""
    return by_urgency(session for session in sessions if session.activity == Activity.NEEDS_YOU)
