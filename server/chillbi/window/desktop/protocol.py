"""What the window asks of a desktop. Importing this loads no Tk, ctypes or Pillow.

Lengths and places are in the pixels of the pictures, on every system. Times are in seconds.
Everything is called on the loop's thread, and calls back on it, unless it says otherwise.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from chillbi.window.geometry import Rect

if TYPE_CHECKING:
    from PIL.Image import Image

ScreenPoint = tuple[int, int]
Action = Callable[[], object]
Cancel = Callable[[], None]  # harmless when it is too late, or repeated

# full: every level of alpha shows. mask: a pixel shows or does not, so draw no shadow.
# none: a surface is an opaque rectangle, so fill the corners.
Alpha = Literal["full", "mask", "none"]
WindowStyle = Literal["shaped", "card", "managed"]

Role = Literal[
    "floating",  # has no frame, and never has the keyboard: the pet, a bubble, a badge
    "tooltip",  # the same, and the pointer passes through all of it
    "menu",  # has no frame, and can take the keyboard
    "dialog",  # the same, and also gets the keyboard when it is clicked
    "managed",  # an ordinary window with a title bar; always opaque
]

InputKind = Literal[
    "enter",
    "leave",
    "motion",  # with the main button up
    "press",  # of the main button
    "drag",  # motion with the main button down, outside the surface too
    "release",
    "context",  # a click that asks for a menu
    "scroll",  # see `steps`; a touchpad sends many for one swipe
    "key",  # see `key`
    "blur",  # the keyboard has gone to another window
    "close",  # the window manager asks for that
    "moved",  # by its title bar: read `Surface.rect`
    "hidden",  # minimised, wholly covered or on another virtual desktop: stop animating
    "visible",  # the end of "hidden"
]

DesktopChange = Literal[
    "screens",  # a monitor, its usable area or its scale: read `screens` and `scale_at` again
    "alpha",  # `alpha` or `style`: close every surface, and open and draw it again
    "focus",  # another window is the active one, or `full_screen` has changed
    "quit",  # the system asks the program to end
]


class Input(NamedTuple):
    kind: InputKind
    at: ScreenPoint = (0, 0)  # the pointer, from the picture's top left corner
    on_screen: ScreenPoint = (0, 0)
    # "escape", "enter", "space", "tab", "shift+tab", "up", "down", "left", "right", "home", "end",
    # "page_up", "page_down", or a lower-case character. Control and Command both give "ctrl+q".
    key: str = ""
    steps: int = 0  # 1 scrolls down, -1 up


class Texture(Protocol):
    """A picture that its surface can show at almost no cost. Dropping it frees it."""

    @property
    def size(self) -> tuple[int, int]: ...

    @property
    def cost(self) -> int:
        """The bytes that it holds, in this process or in the display server."""


class FieldState(NamedTuple):
    """Places are indexes into `text`. With no selection, both of its ends are the caret."""

    text: str
    caret: int
    selection_start: int
    selection_end: int


class TextField(Protocol):
    """Edits one line, with input methods and the clipboard. The caller draws it."""

    def state(self) -> FieldState: ...

    def place_caret(self, at: ScreenPoint) -> None:
        """Say where the caret is drawn on the surface: an input method opens its list there."""

    def close(self) -> None:
        """The keys go to the surface again. Closing the surface closes its field too."""


class Surface(Protocol):
    """One window that shows one picture. It is not on the screen before its first `show`.

    Only pixels that are at least half opaque take the pointer, so a shadow does not.
    """

    # If so, that thread must have finished before the next `show` or `close`.
    can_replace_from_a_thread: bool

    @property
    def rect(self) -> Rect:
        """Where the picture is."""

    def upload(self, image: Image) -> Texture:
        """Take an RGBA picture with straight alpha. What `Desktop.alpha` needs is done here."""

    def show(self, texture: Texture, at: ScreenPoint) -> None:
        """Show it with its top left corner there. Only what differs from last time costs anything.

        Uploading and showing a new picture for every frame is fast enough for 30 a second.
        """

    def replace(self, texture: Texture) -> None:
        """A loop's next frame, of the same size. Clicks may follow an earlier outline."""

    def move(self, at: ScreenPoint) -> None:
        """Never redraws."""

    def hide(self) -> None:
        """Leave the screen until the next `show`. Textures stay valid."""

    def lift(self) -> None:
        """Go above the other surfaces. A surface that has just appeared is above them already."""

    def set_cursor(self, cursor: Literal["arrow", "hand"]) -> None: ...

    def take_keyboard(self) -> None:
        """Call it after `show`, and only for what the user has just opened.

        `hide` and `close` give the keyboard back. Floating surfaces and tooltips ignore this.
        """

    def edit(
        self, text: str, limit: int, on_edit: Action, on_finish: Callable[[str | None], object]
    ) -> TextField:
        """Take the keys for a field, with `text` selected. For dialogs only.

        `on_edit` follows each change of its state. `on_finish` gets the stripped text on Enter
        and None on Escape; the field stays open until it is closed.
        """

    def close(self) -> None:
        """No input follows, not even "leave". It may be called from this surface's `on_input`."""


class Loop(Protocol):
    """An exception in an action is logged, and the loop goes on."""

    def now(self) -> float:
        """The monotonic clock that `call_later` follows."""

    def call_later(self, seconds: float, action: Action) -> Cancel: ...

    def post(self, action: Action) -> None:
        """From any thread, also before `run`: have it done on the loop's thread, in order."""

    def check_clock(self) -> None:
        """From any thread, often: free timers that wait because the wall clock was set back.

        It wakes the loop only if the clock was set. `post` does this too.
        """

    def run(self) -> None:
        """Until `quit`."""

    def quit(self) -> None: ...


class Desktop(Loop, Protocol):
    @property
    def alpha(self) -> Alpha:
        """What a surface that is opened from here on can show. A card can have round corners."""

    @property
    def style(self) -> WindowStyle:
        """The wanted style, or the card where "auto" or "shaped" cannot float."""

    @property
    def density(self) -> int:
        """Pixels to each of the system's own units: 2 on macOS, else 1. Store places in units."""

    def set_style(self, wanted: str) -> None:
        """Apply the `style` setting. The caller reopens every surface; no change is announced."""

    def open(
        self,
        role: Role,
        on_input: Callable[[Input], object],
        *,
        title: str = "Chillbi",
        on_top: bool = True,
    ) -> Surface:
        """All surfaces stay together when the user switches virtual desktops."""

    def screens(self) -> Sequence[Rect]:
        """Each monitor's usable area, the main one first. Never empty, and cheap to ask."""

    def screen_at(self, point: ScreenPoint) -> Rect:
        """The one of `screens` that is nearest."""

    def scale_at(self, point: ScreenPoint | None = None) -> float:
        """Pixels for each unit of layout on the nearest monitor, or the main one.

        `CHILLBI_SCALE` overrides it.
        """

    def full_screen(self) -> Rect | None:
        """The whole monitor that another program's active window fills. Cheap to ask."""

    def pointer(self) -> ScreenPoint:
        """One round trip. On Wayland it is stale while the pointer is over a native window."""

    def watch(self, on_change: Callable[[DesktopChange], object]) -> None:
        """Add a listener. Each change reaches it within 2 s."""

    def flush(self) -> None:
        """Put what has been shown on the screen at once. Needed only before `run`."""

    def release_memory(self) -> None:
        """Free dropped textures, and hand freed memory back to the system."""
