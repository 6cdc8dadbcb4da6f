"""Drawing sessions: a badge, a row, and a list of rows with its gauges."""

from collections.abc import Sequence
from functools import partial

from chillbi.rules.sessions.activity import FINISHED, Activity
from chillbi.sprites.palette import BAD, GOOD, HOVER, INK, MUTED, SILHOUETTE, WARN
from chillbi.window.kit.controls import draw_pager
from chillbi.window.model.model import Model
from chillbi.window.model.sessions import (
    ShownState,
    by_urgency,
    initial_of,
    name_of,
    origin,
    state_of,
    status_of,
    summary,
)
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet, SheetBox, SheetPoint
from chillbi.wire.snapshot import QuotaRow, SessionRow

BADGE_WIDTH, BADGE_HEIGHT = 54, 28
ROW, PAGER, QUOTA_ROW = 46, 28, 22
MAX_QUOTAS = 4
CALLING = "#FFF0C2"  # the background of whatever needs the user
# By slot. Ink reads well on each, and neighbours differ in lightness as well as in hue.
COLOURS = ("#A9DBFF", "#FFB8CC", "#C9EFA4", "#CDB6FA", "#FFE08A", "#8FDDD0", "#FFBE96", "#DDE2EC")

CLEAR = Phrase("Mark as seen", "확인한 것으로 표시")
RESETS = Phrase("resets in {time}", "{time} 뒤 초기화")


def draw_badge(sheet: Sheet, session: SessionRow, corner: SheetPoint) -> None:
    """Draw a session's badge: its colour, its initial, and the icon of its state."""
    colour = COLOURS[session.slot % len(COLOURS)]
    draw_pill(sheet, corner, state_of(session), initial_of(session), colour)


def draw_pill(sheet: Sheet, corner: SheetPoint, state: ShownState, text: str, colour: str) -> None:
    """Draw a badge's shape, with a state's icon and up to three characters."""
    x, y = corner
    middle = y + BADGE_HEIGHT / 2
    sheet.box((x + 4, y + 2, BADGE_WIDTH - 4, BADGE_HEIGHT - 4), 12, colour, INK, 2)
    size = 14 if len(text) == 1 and text.isascii() else 12 if len(text) < 3 else 11
    sheet.text((x + 39, middle), text, size, "bold", align="centre")
    sheet.icon(f"badge_{state}", (x + 13.5, middle), 27)


def draw_row(sheet: Sheet, model: Model, session: SessionRow, box: SheetBox, age: str) -> None:
    """Draw a session's name above what it is doing. A click on the row goes to its terminal."""
    (x, y, width, _), words = box, model.words
    if sheet.spot(f"session:{session.id}", box, partial(model.terminals.visit, session.id)):
        sheet.box(box, 12, HOVER)
    draw_badge(sheet, session, (x + 4, y + (ROW - BADGE_HEIGHT) / 2))
    left, right, upper, lower = x + BADGE_WIDTH + 12, x + width - 8, y + 14, y + 33
    taken = sheet.text((right, lower), age, 12, colour=MUTED, align="right") + 8
    calls = session.activity == Activity.NEEDS_YOU
    room = right - left - taken
    used = sheet.text(
        (left, lower), status_of(session, words), 12.5, colour=INK if calls else MUTED, limit=room
    )
    if (source := origin(session, words)) and room - used > 58:
        sheet.text((left + used, lower), f" · {source}", 12.5, colour=MUTED, limit=room - used)
    if session.activity in FINISHED:
        clear = partial(model.terminals.dismiss, session.id)
        sheet.icon_button(
            f"clear:{session.id}", "close", (right - 6, upper), 11, clear, words(CLEAR)
        )
        right -= 22
    if (percent := session.context_percent) is not None and not calls:
        right -= sheet.text((right, upper), f"{percent:.0f}%", 11, colour=MUTED, align="right") + 34
        draw_gauge(sheet, (right + 2, upper - 3.5, 28, 7), percent)
        right -= 4
    colour = MUTED if session.background and not calls else INK
    name = name_of(session, words)
    sheet.text((left, upper), name, 15, "bold", colour, limit=right - left, keep_end=True)


def draw_gauge(sheet: Sheet, box: SheetBox, percent: float) -> None:
    x, y, width, height = box
    sheet.box(box, height / 2, SILHOUETTE)
    if percent > 0:
        colour = BAD if percent >= 90 else WARN if percent >= 70 else GOOD
        sheet.box((x, y, max(height, width * min(100, percent) / 100), height), height / 2, colour)


class SessionList:
    """The sessions in pages, the most urgent first, and under them each agent's quota."""

    def __init__(self, model: Model, per_page: int) -> None:
        self._model, self._per_page = model, per_page
        self._page = 0
        self._order: list[str] = []
        self.holds_order = False  # while a row could move from under the pointer

    def facts(self) -> object:
        rows = [(s._replace(seconds=0), self._age(s)) for s in self._sessions()]
        quotas = [(quota.used_percent, self._resets(quota)) for quota in self._quotas()]
        return rows, quotas, self._page

    @property
    def height(self) -> float:
        count, quotas = len(self._model.view.agents.sessions), len(self._quotas())
        rows = ROW * min(count, self._per_page) + PAGER * (count > self._per_page)
        return rows + (QUOTA_ROW * quotas + 6 if quotas else 0)

    def summary(self) -> str:
        return summary(self._model.view.agents.sessions, self._model.words)

    def scroll(self, pages: int) -> None:
        self._page = min(self._last_page, max(0, self._page + pages))

    def reset(self) -> None:
        self._page, self.holds_order = 0, False

    def draw(self, sheet: Sheet, x: float, y: float, width: float) -> None:
        self.scroll(0)
        sessions = self._sessions()
        first = self._page * self._per_page
        shown = sessions[first : first + self._per_page]
        for row, session in enumerate(shown):
            box = (x, y + row * ROW, width, ROW)
            if session.activity == Activity.NEEDS_YOU:
                sheet.box((x, box[1] + 1, width, ROW - 2), 12, CALLING)
            draw_row(sheet, self._model, session, box, self._age(session))
        y += ROW * min(len(sessions), self._per_page)
        if self._last_page:
            place = f"{first + 1}-{first + len(shown)} / {len(sessions)}"
            draw_pager(sheet, (x + width / 2, y + PAGER / 2), place, self.scroll)
            y += PAGER
        for row, quota in enumerate(self._quotas()):
            self._draw_quota(sheet, quota, (x + 8, y + 4 + (row + 0.5) * QUOTA_ROW), width - 16)

    def _draw_quota(self, sheet: Sheet, quota: QuotaRow, at: SheetPoint, width: float) -> None:
        x, y = at
        names = (s.agent_name for s in self._model.view.agents.sessions if s.agent == quota.agent)
        name = next(names, "") or quota.agent.title()
        sheet.text(at, f"{name} {quota.window}", 12, "bold", MUTED, limit=78)
        draw_gauge(sheet, (x + 82, y - 4, width - 246, 8), quota.used_percent)
        percent = f"{quota.used_percent:.0f}%"
        sheet.text((x + width - 128, y), percent, 12, "bold", MUTED, align="right")
        sheet.text((x + width, y), self._resets(quota), 11, colour=MUTED, align="right", limit=124)

    @property
    def _last_page(self) -> int:
        return max(0, len(self._model.view.agents.sessions) - 1) // self._per_page

    def _sessions(self) -> list[SessionRow]:
        sessions = by_urgency(self._model.view.agents)
        if self.holds_order:
            places = {name: place for place, name in enumerate(self._order)}
            sessions.sort(key=lambda session: places.get(session.id, len(places)))
        self._order = [session.id for session in sessions]
        return sessions

    def _age(self, session: SessionRow) -> str:
        return self._model.words.age(self._model.hub.seconds_of(session))

    def _quotas(self) -> Sequence[QuotaRow]:
        return self._model.view.agents.quota[:MAX_QUOTAS]

    def _resets(self, quota: QuotaRow) -> str:
        if quota.resets_at is None:
            return ""
        words = self._model.words
        return words(RESETS, time=words.duration(quota.resets_at - self._model.wall_time()))
