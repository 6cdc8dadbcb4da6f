"""The context menu. It takes the keyboard focus, and closes when it loses it."""

from collections.abc import Sequence
from functools import partial

from chillbi.sprites.palette import HOVER
from chillbi.window.desktop.protocol import Action
from chillbi.window.desktop.timers import Timer
from chillbi.window.geometry import Rect
from chillbi.window.kit.panel import Panel
from chillbi.window.model.context import Command
from chillbi.window.paint.sheet import Sheet

ROW, MARGIN = 32, 8
ABANDONED_SECONDS = 30  # it closes after this, since a click on the desktop may not move focus


class MenuPanel(Panel):
    name = "menu"
    kind = "menu"
    suits_presenting = True

    def setup(self) -> None:
        self._items: Sequence[Command] = ()
        self._at = (0, 0)
        self._abandoned = Timer(self.model.loop, self.dismiss)
        self.model.menu_asked.listen(self._offer)

    def _offer(self, items: Sequence[Command], at: tuple[int, int]) -> None:
        self._items, self._at, self.wants_new_surface = items, at, True
        self.wants_keyboard = self.is_asked_for = bool(items)
        self.model.changed()

    def dismiss(self) -> None:
        self._items = ()
        self.model.changed()

    def facts(self) -> object:
        return self._items or None

    def draw(self) -> Sheet:
        self._abandoned.start(ABANDONED_SECONDS)  # each move from one row to another redraws
        width = min(340, max(self.measure(item.label, 14, "bold") for item in self._items)) + 70
        sheet = self.sheet(width, 2 * MARGIN + ROW * len(self._items))
        sheet.plate(18)
        for row, (key, icon, label, action) in enumerate(self._items):
            y = MARGIN + ROW * row
            box = (MARGIN, y, width - 2 * MARGIN, ROW)
            if sheet.spot(key, box, partial(self._choose, action)):
                sheet.box(box, 11, HOVER)
            sheet.icon(icon, (27, y + ROW / 2), 22)
            sheet.text((46, y + ROW / 2), label, 14, "bold", limit=width - 62)
        return sheet

    def place(self, width: int, height: int) -> Rect:
        (x, y), screen = self._at, self.layout.room
        x = x + 2 if x + width + 2 <= screen.right else x - width - 2
        y = y + 2 if y + height + 2 <= screen.bottom else y - height - 2
        return Rect(x, y, width, height).kept_in(screen)

    def hidden(self) -> None:
        self._abandoned.cancel()
        if self.is_withheld:  # or it would open again by itself
            self._items = ()

    def _choose(self, action: Action) -> None:
        self.dismiss()
        action()
