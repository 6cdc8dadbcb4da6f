"""Keeping text from others: while presenting, and over a full-screen window until a hover."""

from collections.abc import Callable
from math import dist

from chillbi.window.desktop.protocol import ScreenPoint
from chillbi.window.desktop.timers import Timer
from chillbi.window.geometry import Rect
from chillbi.window.model.context import WindowContext
from chillbi.window.model.full_screens import FullScreens
from chillbi.window.model.hover import DWELL_SECONDS
from chillbi.window.model.signals import Signal
from chillbi.window.model.speech import REPLY

NUDGE = 8  # pixels; a pointer that moves less than this is resting
LINGER_SECONDS = 1  # long enough to cross from the pet to a panel
STILL_SECONDS = 15  # a pointer that rests this long has been left there


class Withholding:
    """Only a pointer that moves on the pet, and then stops there, shows the text.

    Entering is not enough, since a pet that appears under a resting pointer is entered too.
    """

    def __init__(
        self, context: WindowContext, full_screens: FullScreens, pet_screen: Callable[[], Rect]
    ) -> None:
        self._context, self._full_screens, self._pet_screen = context, full_screens, pet_screen
        self.began: Signal[[]] = Signal()  # for each new window that text must be kept off
        self.applies_to_pet = False  # a full-screen window keeps text off the pet's monitor
        self._windows: set[tuple[Rect, str]] = set()  # the monitor and the handle of each
        self._under: object = None  # the pet or the panel that the pointer is on
        self._rested_at: ScreenPoint | None = None
        self._dwell = Timer(context.loop, self._lift)
        self._lifted = Timer(context.loop, context.changed)  # text shows while this runs
        self._linger = Timer(context.loop, self._resume)

    @property
    def is_pointed_at(self) -> bool:
        """Whether the user has just moved the pointer onto the pet."""
        return self._dwell.running or self._lifted.running

    def applies_to(self, area: Rect) -> bool:
        return not self._lifted.running and any(
            monitor.overlap(area) for monitor, _ in self._windows
        )

    def update(self) -> None:
        """Set `text_is_withheld`."""
        windows = {(each.monitor, each.handle) for each in self._full_screens.non_terminals}
        is_new, self._windows = bool(windows - self._windows), windows
        if is_new or not windows or self._context.pet_is_hidden:
            self._lifted.cancel()
            self.ignore_pointer()
        if is_new:
            self.began()
        context = self._context
        self.applies_to_pet = self.applies_to(self._pet_screen())
        context.text_is_withheld = context.is_presenting or self.applies_to_pet
        if context.is_presenting:  # it can last for hours, after which the news would be stale
            context.voice.drop_unimportant()
            context.voice.withdraw(REPLY)

    def note_pointer(self, part: object, at: ScreenPoint, *, is_pet: bool = False) -> None:
        """Follow the pointer on the pet, or on a panel, where it only keeps the text shown."""
        self._under = part
        self._linger.cancel()
        if self._rested_at is None:
            self._rested_at = at
        elif dist(at, self._rested_at) >= NUDGE:
            self._rested_at = at
            self.note_use()
            if is_pet and self._context.text_is_withheld:
                self._dwell.start(DWELL_SECONDS)

    def note_use(self) -> None:
        """Keep the text for longer, if it shows."""
        if self._lifted.running:
            self._lifted.start(STILL_SECONDS)

    def leave(self, part: object) -> None:
        if part is self._under:
            self._under = None
            self.ignore_pointer()
            if self._lifted.running:
                self._linger.start(LINGER_SECONDS)

    def ignore_pointer(self) -> None:
        """Forget how the pointer has moved so far, so that it does not bring up the text."""
        self._rested_at = None
        self._dwell.cancel()

    def _lift(self) -> None:
        self._lifted.start(STILL_SECONDS)
        self._context.changed()

    def _resume(self) -> None:
        self._lifted.cancel()
        self._context.changed()
