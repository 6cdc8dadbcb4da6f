"""Finding what is going wrong with a session or a quota, and telling each trouble once."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from chillbi.rules.sessions.activity import Activity
from chillbi.window.model.context import WindowContext
from chillbi.window.model.details import RESETS_IN
from chillbi.window.model.sessions import agent_name_of, name_of
from chillbi.window.model.speech import Speech
from chillbi.window.model.terminals import Terminals
from chillbi.window.model.words import Phrase, Words
from chillbi.wire.snapshot import QuotaRow, SessionRow, Snapshot

QUOTA_LEVELS = (80, 95)
FULL_CONTEXT = 85
PERCENT_MARGIN = 10  # a percentage must fall this far below its level to count as having dropped
FAILING_RUNS = 5
SILENT_SECONDS = 5 * 60
CALM_SECONDS = 10 * 60  # a trouble that comes back sooner than this is the same trouble
SAME_RESET_SECONDS = 5 * 60  # a quota and a failed session may date one reset this far apart
REMEMBERED = 200
TOPIC = "trouble"

CONTEXT = Phrase("context {n}% full", "컨텍스트 {n}% 사용")
KEEPS_FAILING = Phrase("tests failed {n} times in a row", "테스트 {n}번 연속 실패")
SILENT = Phrase("silent for {time}", "{time}째 소식 없음")
SHARES = Phrase("{other} also edits {file}", "{other}에서도 {file} 수정 중")
SHARES_WITH = Phrase("edits the same file as {other}", "{other}에서도 같은 파일 수정 중")
SHARES_MORE = Phrase("{file} and {n} more", "{file} 외 {n}개")
CAN_GO_ON = Phrase("its limit has reset", "한도가 초기화됐어요")
QUOTA_USED = Phrase("{n}% of the {window} quota is used", "{window} 한도의 {n}% 사용")
QUOTA_RESET = Phrase("The {window} quota has reset.", "{window} 한도가 초기화됐어요.")
LIMIT_RESET = Phrase("The limit has reset.", "한도가 초기화됐어요.")
PERIODS = {"5h": Phrase("5-hour", "5시간"), "7d": Phrase("weekly", "주간")}


TroubleKey = tuple[str | int, ...]  # its kind, then whatever it is about


class Trouble(NamedTuple):
    key: TroubleKey  # the same for as long as it is the same trouble
    mark: str  # what the row says, and the bubble too unless there is a `note`
    note: str = ""  # in the bubble, above `file`
    file: str = ""


def troubles_of(context: WindowContext, session: SessionRow) -> list[Trouble]:
    """Return what is going wrong with the session now."""
    words, found = context.words, []
    if session.failing_runs >= FAILING_RUNS:
        found.append(Trouble(("tests", session.id), words(KEEPS_FAILING, n=session.failing_runs)))
    is_alone = session.activity == Activity.THINKING and not session.subagents
    if is_alone and session.seconds >= SILENT_SECONDS:
        silence = words(SILENT, time=words.span(session.seconds))
        found.append(Trouble(("silence", session.id), silence))
    if (percent := session.context_percent or 0) >= FULL_CONTEXT:
        found.append(Trouble(("context", session.id), words(CONTEXT, n=round(percent))))
    return found + list(_shared_files(context, session))


def marks_of(context: WindowContext, session: SessionRow) -> list[str]:
    """Return the marks of the session's row: its troubles, and the end of a limit that it hit."""
    marks = [trouble.mark for trouble in troubles_of(context, session)]
    return marks + [context.words(CAN_GO_ON)] * _has_passed(context, session.resets_at)


def quota_level(context: WindowContext, quota: QuotaRow) -> int:
    """Return the highest of `QUOTA_LEVELS` that the quota has reached, or 0."""
    if _has_passed(context, quota.resets_at):
        return 0
    return max((level for level in QUOTA_LEVELS if quota.used_percent >= level), default=0)


def _has_passed(context: WindowContext, at: float | None) -> bool:
    return at is not None and at <= context.wall_time()


def _shared_files(context: WindowContext, session: SessionRow) -> Iterator[Trouble]:
    """Yield one trouble for each other session, however many files the two share."""
    words, shared = context.words, context.details_of(session).shared_files
    for other in context.view.agents.sessions:
        if names := [file.name for file in shared if file.session == other.id]:
            file = words(SHARES_MORE, file=names[0], n=len(names) - 1) if names[1:] else names[0]
            mark = words(SHARES, other=name_of(other, words), file=file)
            note = words(SHARES_WITH, other=name_of(other, words))
            key = "files", *sorted((session.id, other.id))
            yield Trouble(key, mark, note, names[0].rpartition("/")[2])


class Troubles:
    """Tells each trouble in a silent bubble, one at a time, and only while it is still true."""

    def __init__(self, context: WindowContext, terminals: Terminals) -> None:
        self._context, self._terminals = context, terminals
        # For each trouble that was told: since when it has been over, or None while it lasts.
        self._told: dict[TroubleKey, float | None] = {}
        self._resets: dict[tuple[str, str], float] = {}  # awaited, by agent and quota window
        self._agent_names: dict[str, str] = {}
        self._had_state = self._had_details = False
        context.hub.watch(self._watched)

    def update(self) -> None:
        context, hub = self._context, self._context.hub
        found = self._find()
        self._forget_ended(found)
        # What was already wrong when the window opened is only marked.
        for key in found:
            if not (self._had_details if key[0] == "files" else self._had_state):
                self._told[key] = None
        self._had_state, self._had_details = hub.has_state, hub.has_state and hub.has_details
        self._await_resets()
        is_free = context.can_show_text and not context.voice.has(TOPIC)
        if is_free and (speech := self._take_reset() or self._take_trouble(found)):
            context.voice.say(speech._replace(topic=TOPIC))

    def _watched(self, view: Snapshot) -> object:
        context, agents = self._context, view.agents
        return (
            [[trouble.key for trouble in troubles_of(context, s)] for s in agents.sessions],
            [_is_near(s.context_percent, FULL_CONTEXT) for s in agents.sessions],
            [(quota.used_percent // 5, quota.resets_at) for quota in agents.quota],
            # The wall clock decides, since a timer may stop while a laptop sleeps.
            [_has_passed(context, at) for at in list(self._resets.values())],
            context.hub.has_details,
        )

    def _find(self) -> dict[TroubleKey, Speech]:
        """Return the bubble for each present trouble, a quota's higher level before its lower."""
        context, words, agents = self._context, self._context.words, self._context.view.agents
        found: dict[TroubleKey, Speech] = {}
        for quota in agents.quota:
            for level in reversed(QUOTA_LEVELS):
                if level <= quota_level(context, quota):
                    found["quota", quota.agent, quota.window, level] = self._quota_speech(quota)
        for session in agents.sessions:
            if not (session.background or context.is_silenced(session)):
                visit = partial(self._terminals.visit, session.id)
                for key, mark, note, file in troubles_of(context, session):
                    speech = Speech(name_of(session, words), note, on_click=visit, icon="trouble")
                    found.setdefault(key, speech._replace(detail=file or mark, session=session.id))
        return found

    def _quota_speech(self, quota: QuotaRow) -> Speech:
        context, words = self._context, self._context.words
        lines = [
            words(QUOTA_USED, n=round(quota.used_percent), window=_period(words, quota.window))
        ]
        if quota.resets_at is not None:
            left = words.duration(quota.resets_at - context.wall_time())
            lines.append(words(RESETS_IN, time=left))
        name = agent_name_of(context.view.agents, quota.agent)
        return Speech(name, "\n".join(lines), icon="trouble")

    def _forget_ended(self, found: dict[TroubleKey, Speech]) -> None:
        """Forget each trouble that has been seen to be over for a while, so it can be told anew."""
        now, ended = self._context.loop.now(), set(self._ended()) - found.keys()
        for key, since in list(self._told.items()):
            if since is not None and now - since >= CALM_SECONDS:
                del self._told[key]
            elif key not in ended:
                self._told[key] = None
            elif since is None:
                self._told[key] = now
        self._told = dict(list(self._told.items())[-REMEMBERED:])

    def _ended(self) -> Iterator[TroubleKey]:
        """Yield the troubles that the state can show to be over. A missing figure shows nothing."""
        agents = self._context.view.agents
        for quota in agents.quota:
            for level in QUOTA_LEVELS:
                if not _is_near(quota.used_percent, level):
                    yield "quota", quota.agent, quota.window, level
        for session in agents.sessions:
            yield from (("tests", session.id), ("silence", session.id))
            yield from (("files", session.id, other.id) for other in agents.sessions)
            if not _is_near(session.context_percent, FULL_CONTEXT):
                yield "context", session.id

    def _await_resets(self) -> None:
        """Note when each nearly used quota, and each limit that a session hit, will end."""
        context, agents = self._context, self._context.view.agents
        limits = [(q.agent, q.window, q.resets_at) for q in agents.quota if quota_level(context, q)]
        limits += [(s.agent, "", s.resets_at) for s in agents.sessions if not s.background]
        for agent, window, at in limits:
            is_due = _has_passed(context, self._resets.get((agent, window)))
            if at is not None and not (is_due or _has_passed(context, at)):
                self._resets[agent, window] = at
                self._agent_names[agent] = agent_name_of(agents, agent)

    def _take_reset(self) -> Speech | None:
        context, words = self._context, self._context.words
        for (agent, window), at in sorted(self._resets.items(), reverse=True):  # a quota first
            if not _has_passed(context, at):
                continue
            for (other, its_window), other_at in list(self._resets.items()):
                if other == agent and abs(other_at - at) <= SAME_RESET_SECONDS:
                    del self._resets[other, its_window]
                    for level in QUOTA_LEVELS:
                        self._told.pop(("quota", agent, its_window, level), None)
            note = (
                words(QUOTA_RESET, window=_period(words, window)) if window else words(LIMIT_RESET)
            )
            return Speech(self._agent_names[agent], note, icon="info")
        return None

    def _take_trouble(self, found: dict[TroubleKey, Speech]) -> Speech | None:
        speech = next((speech for key, speech in found.items() if key not in self._told), None)
        # A quota that passed both levels at once has one bubble for both.
        self._told |= {key: None for key, same in found.items() if same == speech}
        return speech


def _period(words: Words, window: str) -> str:
    return words(PERIODS[window]) if window in PERIODS else window


def _is_near(percent: float | None, level: int) -> bool:
    return percent is None or percent > level - PERCENT_MARGIN
