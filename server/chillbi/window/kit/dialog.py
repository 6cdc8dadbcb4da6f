"""The larger panels: dialogs, which the user opens, and popups, which open by themselves."""

from typing import ClassVar

from chillbi.window.geometry import Rect
from chillbi.window.kit.panel import Panel
from chillbi.window.model.commands import CommandEntry
from chillbi.window.model.layout import SCREEN_MARGIN, Layout
from chillbi.window.model.model import Model
from chillbi.window.model.words import Phrase
from chillbi.window.paint.sheet import Sheet

HEADER = 56


class Dialog(Panel):
    """A panel that a command opens, closing any other. Its `facts` must be None unless `wanted`."""

    kind = "dialog"
    title: ClassVar[Phrase]
    icon: ClassVar[str]
    order: ClassVar[int] = 50  # in the menu: Pull is 30, and Quiet mode 60
    shortcut: ClassVar[str] = ""
    on_toolbar: ClassVar[bool] = False

    def __init__(self, model: Model, layout: Layout) -> None:
        self.wanted = False
        self._corner: tuple[int, int] | None = None
        super().__init__(model, layout)
        look = (self.order, self.name, self.icon, self.title)
        model.commands.add(CommandEntry(*look, self.toggle, self.shortcut, self.on_toolbar))
        model.dialog_opened.listen(lambda name: None if name == self.name else self.dismiss())

    @property
    def is_over_full_screen(self) -> bool:
        if self._corner is None:
            return super().is_over_full_screen
        # It may have been dragged to another monitor than the pet's, or onto two.
        width, height = map(self.layout.pixels, self._size)
        return self.model.withholding.applies_to(Rect(*self._corner, width, height))

    def opened(self) -> None:
        """React to the user's opening of the dialog."""

    def closed(self) -> None:
        """Release what only an open dialog needs."""

    def toggle(self) -> None:
        self.model.voice.play("click", important=True)
        if self.wanted and not self.is_withheld:
            self.dismiss()
        else:
            self.open()

    def open(self) -> None:
        """Show the dialog and give it the keyboard. Only the user's own request may cause this."""
        self.model.dialog_opened(self.name)
        self.wanted = self.wants_keyboard = self.is_asked_for = True
        self.opened()

    def dismiss(self) -> None:
        if self.wanted:
            self.wanted, self._corner = False, None
            self.closed()

    def framed(self, width: float, height: float) -> Sheet:
        """Return a sheet with the background, the title and the close button already drawn."""
        sheet = self.sheet(width, height)
        sheet.plate(24)
        sheet.icon(self.icon, (34, 31), 28)
        sheet.text((57, 31), self.words(self.title), 21, "bold")
        sheet.icon_button("close", "close", (width - 32, 31), 18, self.dismiss)
        return sheet

    def place(self, width: int, height: int) -> Rect:
        if self._corner is None:
            self._corner = self.layout.aside(width, height, self.model.taken.get("signs"))[:2]
        rect = Rect(*self._corner, width, height)
        return rect.kept_in(
            self.layout.screen_at(*rect.centre).grown(-self.layout.pixels(SCREEN_MARGIN))
        )

    def drag_to(self, x: int, y: int) -> None:
        self._corner = x, y


class Popup(Panel):
    """A panel that opens by itself, over the open dialog or else beside the pet."""

    kind = "popup"

    def place(self, width: int, height: int) -> Rect:
        if dialog := self.model.taken.get("dialog"):
            x, y = dialog.centre
            rect = Rect(x - width // 2, y - height // 2, width, height)
            return self.off_the_pet(rect.kept_in(self.layout.screen_at(x, y)))
        return super().place(width, height)
