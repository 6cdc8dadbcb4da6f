"""Every session, in a dialog that the keyboard can use."""

from chillbi.sprites.palette import MUTED
from chillbi.window.kit.dialog import HEADER, Dialog
from chillbi.window.kit.session_list import WIDTH, SessionList
from chillbi.window.model.sessions import in_list_order
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet
from chillbi.wire.messages import ShowSessions

MARGIN, PER_PAGE = 14, 8

NONE = Phrase("No agent is running.", "실행 중인 에이전트가 없어요.")


class SessionsPanel(Dialog):
    name = "sessions"
    title, icon = Phrase("Sessions", "세션"), "sessions"
    order, shortcut, on_toolbar = 44, "ctrl+s", True
    suits_presenting = True

    def setup(self) -> None:
        self._list = SessionList(self, PER_PAGE)
        self.model.sessions_asked.listen(self.toggle)
        self.model.hub.on(ShowSessions, self._summon)
        self.model.withholding.began.listen(self._end_summons)

    def closed(self) -> None:
        self._list.reset()
        self._end_summons()

    def scroll(self, pages: int) -> None:
        self._list.scroll(pages)

    def press(self, key: str) -> bool:
        """Open and close the chosen row with the arrows. Enter goes to its card, if it has one."""
        kind, _, session_id = (self.hovered or "").partition(":")
        if kind == "session" and key == "enter":
            return self.model.give_keys_to_card(session_id)
        is_handled = kind == "session" and key in ("left", "right")
        if is_handled:
            self._list.set_open(session_id, key == "right")
        return is_handled

    def facts(self) -> object:
        self._list.holds_order = self.hovered is not None and not self.wants_chosen
        return self._list.facts() if self.wanted else None

    def draw(self) -> Sheet:
        top, is_empty = HEADER + 22, not self.model.view.agents.sessions
        sheet = self.framed(WIDTH + 2 * MARGIN, top + self._list.lay_out() + MARGIN)
        summary = self.words(NONE) if is_empty else self._list.summary()
        sheet.text((MARGIN + 8, HEADER + 7), summary, 13, colour=MUTED, limit=WIDTH - 16)
        self._list.draw(sheet, MARGIN, top)
        return sheet

    def _summon(self, _: ShowSessions) -> None:
        """Open with the most urgent session chosen, even where the pet had stepped aside."""
        self._list.reset()
        self.open()
        self.model.is_summoned = True
        if sessions := in_list_order(self.model.view.agents):
            self.wants_chosen = f"session:{sessions[0].id}"

    def _end_summons(self) -> None:
        if self.model.is_summoned:
            self.model.is_summoned = False
            self.model.changed()
