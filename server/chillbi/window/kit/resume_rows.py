"""The list's rows for the sessions that were open before a reboot."""

from collections.abc import Sequence
from functools import partial

from chillbi.sprites.palette import HOVER, INK, MUTED, WELL
from chillbi.window.model.model import Model
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet, SheetBox
from chillbi.wire.messages import Resumable

HEADING, ROW = 30, 28

BEFORE_REBOOT = Phrase("Open before the restart", "재부팅 전에 열려 있던 세션")
HINT = Phrase("Click to copy its resume command", "누르면 이어서 하는 명령을 복사해요")
COPIED = Phrase("Copied. Paste it in a terminal.", "복사했어요. 터미널에 붙여 넣으세요.")
FORGET = Phrase("Remove from the list", "목록에서 지우기")


class ResumeRows:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.copied: str | None = None  # the session whose command was copied last

    @staticmethod
    def height(rows: Sequence[Resumable]) -> float:
        return HEADING + ROW * len(rows) if rows else 0

    def draw(self, sheet: Sheet, rows: Sequence[Resumable], box: SheetBox, left: float) -> None:
        """Draw the rows under a heading, with their text `left` from the edge of the box."""
        (x, y, width, _), words = box, self._model.words
        right = x + width - 32
        sheet.box((x + 8, y + 2, width - 16, 2), 1, WELL)
        sheet.text((x + left, y + 19), words(BEFORE_REBOOT), 12, "bold", MUTED)
        sheet.text((right, y + 19), words(HINT), 12, colour=MUTED, align="right")
        y += HEADING
        for row in rows:
            area, middle = (x, y + 1, width, ROW - 2), y + ROW / 2
            if sheet.spot(f"resume:{row.session}", area, partial(self._copy, row)):
                sheet.box(area, 12, HOVER)
            is_copied = row.session == self.copied
            sheet.icon("check" if is_copied else "badge_idle", (x + left - 26, middle), 20)
            note, colour = (words(COPIED), INK) if is_copied else (row.agent_name, MUTED)
            used = sheet.text((right, middle), note, 12, colour=colour, align="right")
            room = right - used - 12 - x - left
            sheet.text((x + left, middle), row.label, 14, "bold", MUTED, limit=room, keep_end=True)
            forget = partial(self._model.terminals.dismiss, row.session)
            at = (x + width - 16, middle)
            sheet.icon_button(f"forget:{row.session}", "close", at, 11, forget, words(FORGET))
            y += ROW

    def _copy(self, row: Resumable) -> None:
        self._model.copy(row.command)
        self.copied = row.session
