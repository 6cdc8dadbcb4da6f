"""Offering the card once: a line in the bubble, and after a click on it, a panel that explains."""

from contextlib import suppress

from chillbi.sprites.palette import INK
from chillbi.window.desktop.timers import Timer
from chillbi.window.kit.balloon import Balloon
from chillbi.window.model.prefs import Setting
from chillbi.window.model.sessions import waiting
from chillbi.window.model.settings import QUIET
from chillbi.window.model.speech import Speech
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet
from chillbi.window.panels.permission.pending import ANSWER_PERMISSIONS
from chillbi.wire.messages import Answerable, NewState

WAIT_SECONDS = 2  # whoever answers sooner is at the terminal, and would not see the offer
SHOWN_SECONDS = 30
GUARD_SECONDS = 1
WIDTH, MARGIN, LINE = 380, 20, 19

WAS_OFFERED = Setting("answering_offered", False)

INVITATION = Phrase("Click to answer from here", "여기서 답하려면 눌러요")
TITLE = Phrase("Answer agents from here?", "여기서 에이전트에게 답할까요?")
ABOUT = Phrase(
    "From the next request on, a card appears beside me with the whole command, question or plan, "
    "and you answer on it. Anyone who sees your screen can read it.",
    "다음 요청부터 명령, 질문, 계획의 전체 내용이 제 옆의 카드에 뜨고, 거기서 바로 답할 수 있어요. "
    "화면을 보는 사람은 누구나 그 내용을 읽을 수 있어요.",
)
LATER = Phrase("You can change this in Settings.", "설정에서 언제든 바꿀 수 있어요.")
TURN_ON = Phrase("Turn on", "켜기")
NO_THANKS = Phrase("No thanks", "안 켤래요")


class OfferPanel(Balloon):
    name = "offer"
    kind = "question"

    def setup(self) -> None:
        self._is_open = self._is_armed = False
        self._guard = Timer(self.model.loop, self._arm)
        self._wait = Timer(self.model.loop, self.model.changed)
        self._answerable: set[str] = set()  # the sessions whose request the card could have shown
        self.model.hub.on(Answerable, lambda message: self._answerable.add(message.session))
        self.model.hub.on(NewState, self._forget_answered)
        self.model.refresh.listen(self._invite)

    @property
    def is_docked(self) -> bool:
        return False  # it is wider than the pet's card

    def facts(self) -> object:
        if not self._is_open or self.model.prefs[ANSWER_PERMISSIONS]:
            self._is_open = False
            return None
        self.model.asked_about = None
        return [self._is_armed]

    def shown(self) -> None:
        if not self._is_armed and not self._guard.running:
            self._guard.start(GUARD_SECONDS)

    def hidden(self) -> None:
        self._is_armed = False
        self._guard.cancel()

    def dismiss(self) -> None:
        self._is_open = False

    def draw(self) -> Sheet:
        words = self.words
        lines = [*self.wrap(words(ABOUT), 13, "regular", WIDTH - 2 * MARGIN, 6), words(LATER)]
        sheet, y = self.balloon(WIDTH, 112 + LINE * len(lines))
        sheet.text((MARGIN, y + 28), words(TITLE), 16, "bold")
        for row, line in enumerate(lines):
            sheet.text((MARGIN, y + 57 + row * LINE), line, 13, colour=INK)
        y, right = y + 62 + LINE * len(lines), WIDTH - MARGIN
        decline, accept = (self.dismiss, self._accept) if self._is_armed else (None, None)
        sheet.button("decline", (right - 228, y, 110, 32), words(NO_THANKS), decline)
        sheet.button("accept", (right - 110, y, 110, 32), words(TURN_ON), accept, main=True)
        return sheet

    def _forget_answered(self, _: NewState) -> None:
        self._answerable &= {session.id for session in waiting(self.model.view.agents)}

    def _invite(self) -> None:
        model, prefs = self.model, self.model.prefs
        if prefs[WAS_OFFERED] or prefs[ANSWER_PERMISSIONS] or prefs[QUIET]:
            return
        sessions = [s for s in waiting(model.view.agents) if s.id in self._answerable]
        if not sessions or not model.can_show_text or model.voice.speech:
            return
        if (left := WAIT_SECONDS - max(map(model.hub.seconds_of, sessions))) > 0:
            self._wait.start(left + 0.01)
            return
        with suppress(OSError):  # then it is offered again by the next window
            prefs.save(WAS_OFFERED, True)
        text = self.words(INVITATION)
        model.voice.say(Speech(text, topic="offer", on_click=self._open, seconds=SHOWN_SECONDS))

    def _open(self) -> None:
        self._is_open = self.wants_keyboard = True

    def _arm(self) -> None:
        self._is_armed = True
        self.model.changed()

    def _accept(self) -> None:
        self.model.change(ANSWER_PERMISSIONS, True)
