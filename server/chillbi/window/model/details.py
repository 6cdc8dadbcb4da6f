"""What a session is doing and why, in words: for its row, its opened row and its bubble."""

import time
from typing import Literal, NamedTuple

from chillbi.rules.sessions.activity import BUSY, FINISHED, Activity, Reason, Verdict, Work
from chillbi.window.model.context import WindowContext
from chillbi.window.model.dangers import warnings_of
from chillbi.window.model.quoting import without_commands
from chillbi.window.model.sessions import (
    STATES,
    SpecialState,
    doing,
    running_shells,
    state_of,
    subagents_of,
)
from chillbi.window.model.words import Phrase, Words
from chillbi.wire.messages import SessionDetails
from chillbi.wire.snapshot import SessionRow

WANTS_TO = Phrase("wants to:", "허용 요청:")
ASKS = Phrase("asks:", "질문:")
RUNS_TESTS = Phrase("Run the tests", "테스트 실행")
WORK = {
    Work.READING: Phrase("reading", "읽는 중"),
    Work.EDITING: Phrase("editing", "수정 중"),
    Work.RUNNING: Phrase("running", "실행 중"),
    Work.TESTING: Phrase("testing", "테스트 중"),
    Work.SEARCHING: Phrase("searching", "검색 중"),
}
VERDICTS = {
    Verdict.PASSED: Phrase("tests pass", "테스트 통과"),
    Verdict.FAILED: STATES[SpecialState.TESTS_FAILED],
    Verdict.STALE: STATES[SpecialState.UNTESTED],
}
LAST_EDIT = Phrase("last edited", "마지막 수정")
NO_MORE = Phrase("There are no more details.", "더 보여 드릴 내용이 없어요.")
ONE_FILE = Phrase("1 file changed", "파일 1개 변경")
FILES = Phrase("{n} files changed", "파일 {n}개 변경")
MORE_FILES = Phrase("{names} and {n} more", "{names} 외 {n}개")
RESETS_AT = Phrase("resets at {clock}, in {time}", "{clock}에 초기화 ({time} 뒤)")
RESETS_IN = Phrase("resets in {time}", "{time} 뒤 초기화")
TOOK = Phrase("took {time}", "{time} 걸림")
AGO = Phrase("{time} ago", "{time} 전")
LABELS = {
    "task": Phrase("Task", "작업"),
    "question": Phrase("Question", "질문"),
    "purpose": Phrase("Why", "이유"),
    "subject": Phrase("What", "내용"),
    "error": Phrase("Error", "오류"),
    "reply": Phrase("Reply", "답변"),
    "files": Phrase("Changed", "변경"),
    "ended": Phrase("Ended", "종료"),
    "turn": Phrase("Turn", "경과"),
    "context": Phrase("Context", "컨텍스트"),
}
LINE_BREAK = " ↵ "  # how the hub writes one in a command
SPENT = 95  # percent of a quota; its last report comes before the request that it refuses
_COMMAND_JOINS = (";", "&&", "|", "& ", "↵", "$(", "`")
DAY = 24 * 60 * 60

# state, good, bad and doubt are the window's own words. prose and code come from the session.
Tone = Literal["state", "good", "bad", "doubt", "prose", "code", "aside"]
_VERDICT_TONES: dict[Verdict, Tone] = {
    Verdict.PASSED: "good",
    Verdict.FAILED: "bad",
    Verdict.STALE: "doubt",
}


class Part(NamedTuple):
    """A run of text in one tone."""

    text: str
    tone: Tone


class Field(NamedTuple):
    """One labelled entry of an opened row."""

    label: str
    value: Part


def status_parts(context: WindowContext, session: SessionRow) -> list[Part]:
    """Return the session's state in the window's own words, which never include its details."""
    words, state = context.words, state_of(session)
    if session.activity == Activity.FAILED:
        return _joined(Part(doing(session, words), "bad"), Part(resets(context, session), "prose"))
    if session.activity != Activity.DONE:
        return [Part(doing(session, words), "state")]
    own = Part(words(STATES[state]), "state")
    if session.tests is None:
        return [own]
    verdict = Part(words(VERDICTS[session.tests]), _VERDICT_TONES[session.tests])
    return _joined(verdict, own) if state == SpecialState.QUESTION else [verdict]


def row_parts(context: WindowContext, session: SessionRow) -> list[Part]:
    """Return what the session wants, does or last said, with its command or file."""
    words, details = context.words, context.details_of(session)
    status = status_parts(context, session)
    call = [Part(details.purpose, "prose"), Part(details.subject, "code")]
    if state_of(session) == SpecialState.QUESTION and (asked := _question(session, details)):
        parts = [*status[:-1], Part(words(ASKS), "state"), Part(asked, "prose")]
    elif session.activity == Activity.NEEDS_YOU:
        parts = [Part(words(WANTS_TO), "state"), *call] if details.purpose else status + call
    elif session.activity == Activity.WORKING and details.subject and session.work in WORK:
        dot = Part("·" if details.purpose else "", "aside")
        parts = [Part(words(WORK[session.work]), "state"), dot, *call]
    elif session.activity in BUSY:
        own = Part(doing(session._replace(subagents=0), words), "state")
        edit = [Part(f"· {words(LAST_EDIT)}", "aside"), Part("".join(details.files[:1]), "code")]
        parts = (
            [own, *call]
            if session.activity == Activity.WORKING
            else [own, *edit * bool(details.files)]
        )
    else:
        error = (
            "" if session.resets_at or status[1:] else details.error
        )  # it would only repeat the limit
        said = error if session.activity == Activity.FAILED else details.gist
        parts = status + ([Part("·", "aside"), Part(_quoted(said), "prose")] if said else [])
    return [part for part in parts if part.text]


def row_tail(context: WindowContext, session: SessionRow) -> str:
    """Return the counts that end a row: its subagents, its shells and its changed files."""
    words, n = context.words, context.details_of(session).file_count
    has_files = n and session.activity not in (Activity.NEEDS_YOU, Activity.IDLE)
    files = words(ONE_FILE if n == 1 else FILES, n=n) if has_files else ""
    counts = subagents_of(session, words), running_shells(session, words), files
    return " · ".join(filter(None, counts))


def row_time(context: WindowContext, session: SessionRow) -> str:
    """Return how long the turn has taken, or for a waiting or idle session, how long it has."""
    words, seconds = context.words, context.hub.seconds_of(session)
    if session.activity in FINISHED:
        if session.turn_seconds:
            return words(TOOK, time=words.span(session.turn_seconds))
        return _ago(words, seconds)
    if session.activity in BUSY and session.seconds_in_turn is not None:
        seconds += session.seconds_in_turn - session.seconds
    return words.age(seconds)


def fields_of(context: WindowContext, session: SessionRow) -> list[Field]:
    """Return everything that is known of the session, for its opened row."""
    words, details = context.words, context.details_of(session)
    has_call = session.activity in (Activity.NEEDS_YOU, Activity.WORKING)
    files, unlisted = ", ".join(details.files), details.file_count - len(details.files)
    in_turn, percent = session.seconds_in_turn, session.context_percent
    ended = _ago(words, context.hub.seconds_of(session))
    values = {
        "task": details.task,
        "question": details.question if state_of(session) == SpecialState.QUESTION else "",
        "purpose": details.purpose if has_call else "",
        "subject": details.subject if has_call else "",
        "error": details.error if session.activity == Activity.FAILED else "",
        "reply": details.reply or details.gist,
        "files": words(MORE_FILES, names=files, n=unlisted) if files and unlisted > 0 else files,
        "ended": ended if session.activity in FINISHED else "",
        "turn": words.span(in_turn) if in_turn and session.activity not in BUSY else "",
        "context": "" if percent is None else f"{percent:.0f}%",
    }
    fields = [
        Field(words(LABELS[key]), Part(value, "code" if key == "subject" else "prose"))
        for key, value in values.items()
        if value
    ]
    return fields or [Field("", Part(words(NO_MORE), "aside"))]


def request_warnings(context: WindowContext, session: SessionRow) -> list[str]:
    """Say what is plainly destructive in the command that the session waits to run."""
    is_command = session.work in (Work.RUNNING, Work.TESTING, None)
    if state_of(session) != Activity.NEEDS_YOU or not is_command:
        return []
    script = context.details_of(session).subject.replace(LINE_BREAK, "\n")
    return list(map(context.words, warnings_of(script)))


def brief_detail(context: WindowContext, session: SessionRow) -> Part:
    """Return the one line of detail that may appear unasked. It is never a command."""
    if warnings := request_warnings(context, session):  # the model's description may hide them
        return Part(warnings[0] + f" +{len(warnings) - 1}" * (len(warnings) > 1), "bad")
    line = " ".join(_summary(context, session).split())
    return Part(without_commands(line, context.words), "prose")


def hovered_details(context: WindowContext, session: SessionRow) -> list[Part]:
    """Return the paragraphs that replace `brief_detail` while the pointer is on a bubble."""
    details = context.details_of(session)
    parts = [Part(details.task, "aside")]
    if session.activity == Activity.NEEDS_YOU:
        subject = "" if state_of(session) == SpecialState.QUESTION else details.subject
        parts += [Part(warning, "bad") for warning in request_warnings(context, session)]
        parts += [Part(_summary(context, session), "prose"), Part(subject, "code")]
    elif session.activity == Activity.FAILED:
        parts += [Part(resets(context, session), "prose"), Part(details.error, "prose")]
    else:
        parts += [Part(details.reply or _summary(context, session), "prose")]
    return [part for part in parts if part.text.strip()]


def resets(context: WindowContext, session: SessionRow) -> str:
    """Say when the limit that the session hit ends, or return "" if that is unknown or past."""
    words, at = context.words, session.resets_at
    if at is None and session.reason == Reason.RATE_LIMIT:  # its agent's spent quota may know
        quotas = (q for q in context.view.agents.quota if q.agent == session.agent)
        at = max((q.resets_at or 0 for q in quotas if q.used_percent >= SPENT), default=None)
    if at is None or (left := at - context.wall_time()) <= 0:
        return ""
    if left >= DAY:
        return words(RESETS_IN, time=words.duration(left))
    clock = time.strftime("%H:%M", time.localtime(at))
    return words(RESETS_AT, clock=clock, time=words.duration(left))


def _summary(context: WindowContext, session: SessionRow) -> str:
    """Return the session's question, its request in words, its error or its gist."""
    details = context.details_of(session)
    if state_of(session) == SpecialState.QUESTION:
        return _question(session, details)
    if session.activity == Activity.NEEDS_YOU:
        return _request(context.words, session.work, details)
    if session.activity == Activity.FAILED:
        return resets(context, session) or details.error
    return details.gist


def _request(words: Words, work: Work | None, details: SessionDetails) -> str:
    """Return the model's description of a request, unless it repeats the command."""
    is_file = work in (Work.READING, Work.EDITING)
    if details.purpose and (
        is_file or not details.subject or details.subject not in details.purpose
    ):
        return details.purpose
    # `pytest && git push` does more than run the tests.
    is_joined = any(mark in details.subject for mark in _COMMAND_JOINS)
    return words(RUNS_TESTS) if work == Work.TESTING and not is_joined else ""


def _question(session: SessionRow, details: SessionDetails) -> str:
    # During a turn the gist is the previous turn's, and is not what the session asks.
    return details.question or (details.gist if session.activity == Activity.DONE else "")


def _ago(words: Words, seconds: float) -> str:
    return words.age(seconds) if seconds < 5 else words(AGO, time=words.span(seconds))


def _quoted(text: str) -> str:
    return f'"{text.strip()}"'


def _joined(first: Part, second: Part) -> list[Part]:
    return [first, Part("·", "aside"), second] if second.text else [first]
