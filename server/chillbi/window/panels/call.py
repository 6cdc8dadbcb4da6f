"""The balloon that lists the sessions that need the user, until each has been answered."""

from chillbi.sprites.palette import HOVER, INK, MUTED
from chillbi.window.desktop.timers import Timer
from chillbi.window.kit.balloon import Balloon
from chillbi.window.kit.rows import CALLING, ROW, draw_row
from chillbi.window.model.sessions import waiting
from chillbi.window.model.settings import QUIET
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet
from chillbi.wire.snapshot import SessionRow

MAX_ROWS = 3
MARGIN, HEADING, FOOTER = 8, 24, 26

NEEDED = Phrase("You're needed!", "확인이 필요해요!")
FIRST_MINUTE = Phrase("< 1 min", "1분 미만")
MORE = Phrase("{n} more waiting", "{n}개 더 기다려요")


class CallPanel(Balloon):
    name = "call"
    kind = "call"
    stays = True

    def setup(self) -> None:
        self._next_minute = Timer(self.model.loop, self.model.changed)
        self._line: tuple[object, str] | None = None  # kept while the same character speaks

    def facts(self) -> object:
        sessions = self._sessions()
        if not sessions or self.model.prefs[QUIET]:
            return None
        speaker = self.model.view.gacha.active_character_id, self.words.language
        if self._line is None or self._line[0] != speaker:
            self._line = speaker, self.model.line("needs_you", [NEEDED])
        rows = [(s._replace(seconds=0), self._age(s)) for s in sessions[:MAX_ROWS]]
        return rows, len(sessions), self._line

    def shown(self) -> None:
        waits = map(self.model.hub.seconds_of, self._sessions()[:MAX_ROWS])
        self._next_minute.start(min(60 - wait % 60 for wait in waits) + 0.01)

    def hidden(self) -> None:
        self._next_minute.cancel()
        if not self._sessions():
            self._line = None

    def draw(self) -> Sheet:
        sessions, width = self._sessions(), self.max_width
        shown, more = sessions[:MAX_ROWS], len(sessions[MAX_ROWS:])
        height = 2 * MARGIN + HEADING + ROW * len(shown) + FOOTER * bool(more)
        sheet, y = self.balloon(width, height, CALLING)
        line, inner = self._line[1] if self._line else "", width - 2 * MARGIN
        sheet.text((MARGIN + 10, y + MARGIN + 12), line, 13, colour=MUTED, limit=inner - 20)
        y += MARGIN + HEADING
        for session in shown:
            draw_row(sheet, self.model, session, (MARGIN, y, inner, ROW), self._age(session))
            y += ROW
        if more:
            if sheet.spot("more", box := (MARGIN, y, inner, FOOTER), self.model.sessions_asked):
                sheet.box(box, 12, HOVER)
            centre = (width / 2, y + FOOTER / 2)
            sheet.text(centre, self.words(MORE, n=more), 13, "bold", INK, align="centre")
        return sheet

    def _sessions(self) -> list[SessionRow]:
        asked = self.model.asked_about if "question" in self.model.taken else None
        return [s for s in waiting(self.model.view.agents) if s.id != asked]

    def _age(self, session: SessionRow) -> str:
        """Format the wait in whole minutes, so that an hour of it costs only 60 redraws."""
        seconds = self.model.hub.seconds_of(session)
        return self.words(FIRST_MINUTE) if seconds < 60 else self.words.duration(seconds)
