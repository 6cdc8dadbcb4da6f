"""Every session, in a dialog that the keyboard can use."""

from chillbi.sprites.palette import MUTED
from chillbi.window.kit.dialog import HEADER, Dialog
from chillbi.window.kit.rows import SessionList
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet

WIDTH, MARGIN, PER_PAGE = 460, 14, 10

NONE = Phrase("No agent is running.", "실행 중인 에이전트가 없어요.")


class SessionsPanel(Dialog):
    name = "sessions"
    title, icon = Phrase("Sessions", "세션"), "badge_thinking"
    order, shortcut = 44, "ctrl+s"

    def setup(self) -> None:
        self._list = SessionList(self.model, PER_PAGE)
        self.model.sessions_asked.listen(self.toggle)

    def closed(self) -> None:
        self._list.reset()

    def scroll(self, pages: int) -> None:
        self._list.scroll(pages)

    def facts(self) -> object:
        self._list.holds_order = self.hovered is not None
        return self._list.facts() if self.wanted else None

    def draw(self) -> Sheet:
        top, is_empty = HEADER + 22, not self.model.view.agents.sessions
        sheet = self.framed(WIDTH, top + self._list.height + MARGIN)
        summary = self.words(NONE) if is_empty else self._list.summary()
        sheet.text((MARGIN + 8, HEADER + 7), summary, 13, colour=MUTED, limit=WIDTH - 44)
        self._list.draw(sheet, MARGIN, top, WIDTH - 2 * MARGIN)
        return sheet
