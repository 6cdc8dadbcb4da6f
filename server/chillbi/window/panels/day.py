"""The day's report: its totals, a timeline for each project, and the last seven days."""

from datetime import date
from functools import partial
from math import inf

from chillbi.jsontext import Json
from chillbi.sprites.palette import CHOSEN, HOVER, INK, MUTED, SILHOUETTE, WELL
from chillbi.window.kit.controls import draw_pager
from chillbi.window.kit.dialog import HEADER, Dialog
from chillbi.window.model.prefs import Setting
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet
from chillbi.wire.messages import NewState

WIDTH, MARGIN = 620, 22
TILES, AXIS, ROW, ROWS, WEEK = 70, 26, 30, 5, 122
TRACK_X, TRACK_WIDTH = 160, 352
HOUR = 3600
RELOAD_SECONDS = 20
COLOURS = {"busy": "#68B2F0", "waiting": "#F59B23"}  # waiting is drawn over busy

JOURNAL = Setting(
    "journal",
    True,
    Phrase("Keep a journal of the day", "하루 기록 남기기"),
    note=Phrase(
        "Times, agents and projects, for 90 days of use",
        "시간, 에이전트, 프로젝트만 사용일 90일분 보관",
    ),
    page="agents",
)

TOTALS = {
    "turns": Phrase("turns", "마친 작업"),
    "busy_seconds": Phrase("agents busy", "일한 시간"),
    "waiting_seconds": Phrase("waiting for you", "나를 기다린 시간"),
    "green_tests": Phrase("green tests", "테스트 통과"),
    "breaks": Phrase("breaks", "휴식"),
}
WEEKDAYS = Phrase("Mon Tue Wed Thu Fri Sat Sun", "월 화 수 목 금 토 일")
MONTHS = Phrase("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec", "1 2 3 4 5 6 7 8 9 10 11 12")
DATE = Phrase("{weekday}, {month} {day}", "{month}월 {day}일 ({weekday})")
NOTHING = Phrase("No agent worked on this day.", "이날은 일한 에이전트가 없어요.")
IS_OFF = Phrase("The journal is off.", "하루 기록이 꺼져 있어요.")
TURN_ON = Phrase("Turn it on", "기록 켜기")
NO_PROJECT = Phrase("(no project)", "(프로젝트 없음)")
UNNAMED = Phrase("Project {n}", "프로젝트 {n}")
ABOUT = Phrase("{busy} busy, {waiting} waiting, turns: {n}", "작업 {busy}, 기다림 {waiting}, {n}번")


class DayPanel(Dialog):
    name = "day"
    title, icon = Phrase("The day", "하루 기록"), "day"
    order, shortcut, on_toolbar = 46, "ctrl+d", True
    suits_presenting = True

    def setup(self) -> None:
        self._report: Json | None = None
        self._week: list[Json] = []  # it ends today, whichever day is shown
        self._day: str | None = None  # None: today
        self._page = self._loads = 0
        self._asked_at = -inf
        self.model.hub.on(NewState, self._keep_current)

    def opened(self) -> None:
        self._choose(None)

    def closed(self) -> None:
        self._report, self._week = None, []

    def scroll(self, pages: int) -> None:
        projects = self._report["projects"] if self._report else []
        self._page = max(0, min(self._page + pages, (len(projects) - 1) // ROWS))

    def facts(self) -> object:
        if not self.wanted or self._report is None:
            return None
        return self._loads, self._page, self.model.prefs[JOURNAL], self.model.is_presenting

    def draw(self) -> Sheet:
        report = self._report
        assert report is not None
        top = HEADER + TILES
        week = top + AXIS + ROWS * ROW + 28
        sheet = self.framed(WIDTH, week + WEEK + 12)
        sheet.text((WIDTH - 58, 31), self._date(report["day"]), 15, "bold", MUTED, align="right")
        self._draw_totals(sheet, report)
        middle = (WIDTH / 2, (top + week) / 2)
        if report["projects"]:
            self._draw_timeline(sheet, report["projects"], top)
        elif self.model.prefs[JOURNAL]:
            sheet.text(middle, self.words(NOTHING), 14, colour=MUTED, align="centre")
        else:
            sheet.text((middle[0], middle[1] - 22), self.words(IS_OFF), 14, align="centre")
            turn_on = partial(self.model.change, JOURNAL, True)
            box = (middle[0] - 70, middle[1], 140, 32)
            sheet.button("journal", box, self.words(TURN_ON), turn_on, main=True)
        self._draw_week(sheet, report["day"], week)
        return sheet

    def _draw_totals(self, sheet: Sheet, report: Json) -> None:
        x: float = MARGIN
        for key, label in TOTALS.items():
            colour, width = COLOURS.get(key.removesuffix("_seconds")), 88
            width = 144 if colour else width
            figure = self.words.span(report[key]) if colour else str(report[key])
            sheet.box((x, HEADER + 2, width, TILES - 10), 14, WELL)
            middle, room = x + width / 2, width - 10
            sheet.text((middle, HEADER + 23), figure, 19, "bold", align="centre", limit=room)
            at = (middle + (6 if colour else 0), HEADER + 47)
            used = sheet.text(at, self.words(label), 12, colour=MUTED, align="centre", limit=room)
            if colour:
                sheet.box((at[0] - used / 2 - 13, HEADER + 43, 8, 8), 4, colour)
            x += width + 6

    def _draw_timeline(self, sheet: Sheet, projects: list[Json], top: float) -> None:
        self.scroll(0)
        first, last = _hours(projects)
        shown = projects[self._page * ROWS :][:ROWS]

        def x_of(second: float) -> float:
            return TRACK_X + TRACK_WIDTH * (second / HOUR - first) / (last - first)

        hours = range(first, last + 1, -(-(last - first) // 8))
        for hour in hours:
            at = (x_of(hour * HOUR), top + AXIS / 2 + 2)
            sheet.text(at, f"{hour}:00", 11, colour=MUTED, align="centre")
        for row, project in enumerate(shown):
            y, name = top + AXIS + row * ROW, project["project"] or self.words(NO_PROJECT)
            if self.model.is_presenting:
                name = self.words(UNNAMED, n=self._page * ROWS + row + 1)
            box = (MARGIN - 8, y, WIDTH - 2 * MARGIN + 16, ROW)
            if sheet.spot(f"project:{name}", box, None, self._about(project)):
                sheet.box(box, 10, CHOSEN)
            room = TRACK_X - MARGIN - 10
            sheet.text((MARGIN, y + ROW / 2), name, 13, "bold", limit=room, keep_end=True)
            sheet.box((TRACK_X, y + 6, TRACK_WIDTH, ROW - 12), 4, WELL)
            for hour in hours[1:]:
                if hour < last:
                    sheet.box((x_of(hour * HOUR), y + 6, 1, ROW - 12), 0, SILHOUETTE)
            for kind, colour in COLOURS.items():
                # As whole pixels, since a day can have thousands of spans.
                spans = (span for span in project.get("spans", ()) if span[2] == kind)
                for left, right in {(round(x_of(a)), round(x_of(b))) for a, b, _ in spans}:
                    sheet.box((left, y + 6, max(1.5, right - left), ROW - 12), 0, colour)
            busy = self.words.span(project["busy_seconds"])
            sheet.text((WIDTH - MARGIN, y + ROW / 2), busy, 12, colour=MUTED, align="right")
        if len(projects) > ROWS:
            place = f"{self._page + 1} / {(len(projects) - 1) // ROWS + 1}"
            draw_pager(sheet, (WIDTH / 2, top + AXIS + ROWS * ROW + 12), place, self.scroll)

    def _draw_week(self, sheet: Sheet, chosen: str, top: float) -> None:
        sheet.box((MARGIN, top, WIDTH - 2 * MARGIN, 2), 1, WELL)
        step, floor, tallest = (WIDTH - 2 * MARGIN) / 7, top + WEEK - 26, WEEK - 58
        most = max([1, *(day["busy_seconds"] + day["waiting_seconds"] for day in self._week)])
        for place, day in enumerate(self._week):
            x, is_chosen = MARGIN + place * step, day["day"] == chosen
            box, middle = (x + 2, top + 8, step - 4, WEEK - 10), x + step / 2
            choose = partial(self._choose, None if day is self._week[-1] else day["day"])
            if sheet.spot(f"day:{day['day']}", box, choose, self._about(day)) or is_chosen:
                sheet.box(box, 12, CHOSEN if is_chosen else HOVER)
            busy, waiting = (tallest * day[f"{kind}_seconds"] / most for kind in COLOURS)
            if busy + waiting:
                busy = max(3, busy)
                sheet.box((middle - 15, floor - busy, 30, busy), 3, COLOURS["busy"])
                sheet.box(
                    (middle - 15, floor - busy - waiting - 1, 30, waiting), 3, COLOURS["waiting"]
                )
                at = (middle, floor - busy - waiting - 11)
                sheet.text(
                    at, self.words.span(day["busy_seconds"]), 11, colour=MUTED, align="centre"
                )
            else:
                sheet.box((middle - 15, floor - 2, 30, 2), 1, SILHOUETTE)
            name = self.words(WEEKDAYS).split()[date.fromisoformat(day["day"]).weekday()]
            sheet.text(
                (middle, floor + 13), name, 12, "bold", INK if is_chosen else MUTED, align="centre"
            )

    def _about(self, totals: Json) -> str:
        busy, waiting = (self.words.span(totals[f"{kind}_seconds"]) for kind in COLOURS)
        return self.words(ABOUT, busy=busy, waiting=waiting, n=totals["turns"])

    def _date(self, text: str) -> str:
        day, words = date.fromisoformat(text), self.words
        weekday = words(WEEKDAYS).split()[day.weekday()]
        month = words(MONTHS).split()[day.month - 1]
        return words(DATE, weekday=weekday, month=month, day=day.day)

    def _choose(self, day: str | None) -> None:
        self._day, self._page = day, 0
        self._ask()

    def _keep_current(self, _: NewState) -> None:
        is_due = self.model.loop.now() - self._asked_at >= RELOAD_SECONDS
        if self.wanted and self._day is None and is_due:
            self._ask()

    def _ask(self) -> None:
        self._asked_at, hub = self.model.loop.now(), self.model.hub
        day = {"day": self._day} if self._day else {}
        take = partial(self._take, self._day)
        if not hub.send("get_day_report", take, self._refused, timeline=True, **day):
            self.dismiss()

    def _take(self, day: str | None, report: Json) -> None:
        if self.wanted and day == self._day:
            self._report, self._loads = report, self._loads + 1
            self._week = self._week if day else report["week"]

    def _refused(self, result: Json) -> None:
        self.dismiss()
        self.model.hub.explain_refusal(result)


def _hours(projects: list[Json]) -> tuple[int, int]:
    """Return the first and last hour of a range that covers all spans, at least four hours long."""
    spans = [span for project in projects for span in project.get("spans", ())]
    first = int(min((span[0] for span in spans), default=9 * HOUR) // HOUR)
    last = max(int(-(-max((span[1] for span in spans), default=0) // HOUR)), min(24, first + 4))
    return min(first, last - 4), last
