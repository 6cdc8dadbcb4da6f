"""Implements `Surface` as a Tk top-level. Each system's subclass puts the pixels on it."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

from PIL import Image

from chillbi.window.desktop.entry_field import EntryField
from chillbi.window.desktop.inputs import bind_keys, bind_pointer
from chillbi.window.desktop.keyboard import WINDOW_CLASS, KeyWindow
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import (
    Action,
    Alpha,
    Input,
    InputKind,
    Role,
    ScreenPoint,
    TextField,
    Texture,
)
from chillbi.window.desktop.timers import Timer
from chillbi.window.geometry import Rect

SETTLE_SECONDS = 0.03  # for a window manager to finish one move
COMPOSING_SECONDS = 0.5  # the longest that a click waits for an input method


class SurfaceSpec(NamedTuple):
    role: Role
    on_input: Callable[[Input], object]
    title: str
    on_top: bool
    alpha: Alpha


class Picture:
    """This implements `Texture`. `pixels` and `outline` are in the form that a surface needs."""

    def __init__(
        self,
        size: tuple[int, int],
        pixels: Any,
        outline: bytes = b"",
        on_drop: Action | None = None,
    ) -> None:
        self.size, self.pixels, self.outline, self._on_drop = size, pixels, outline, on_drop
        self.cost = 4 * size[0] * size[1] + len(outline)

    def __del__(self) -> None:
        if self._on_drop:
            self._on_drop()


class TkSurface:
    def __init__(self, desktop: TkLoop, spec: SurfaceSpec, **options: Any) -> None:
        self.desktop, self.spec, self.density = desktop, spec, desktop.density
        self.rect = Rect(0, 0, 0, 0)
        self.picture: Picture | None = None
        self.is_shown = self._closed = False
        self._cursor = "arrow"
        self._hidden_by: set[str] = set()
        self._keys: KeyWindow | None = None
        self._field: EntryField | None = None
        self._delayed: list[Input] = []  # a press that waits for the input method, and what follows
        self._composing = Timer(desktop, self._send_delayed)
        self._frame = (0, 0)  # the picture's offset inside the window manager's frame
        self._settled = Timer(desktop, self._follow_window_manager)
        top = self.top = self._make_top(**options)
        top.withdraw()
        top.title(spec.title)
        top.resizable(False, False)
        top.protocol("WM_DELETE_WINDOW", lambda: self.send(Input("close")))
        self.widget = self._make_widget()
        self._bind_pointer()
        note = top.register(self._note_hidden)
        self.widget.bind("<Visibility>", f"{note} covered %s")
        top.bind("<Map>", f"{note} unmapped no")
        top.bind("<Unmap>", f"{note} unmapped yes")
        if spec.role == "managed":
            bind_keys(top, self.send)
            top.bind("<Configure>", top.register(lambda: self._settled.start(SETTLE_SECONDS)))

    def upload(self, image: Image.Image) -> Picture:
        self.desktop.free_dropped()
        if 0 in image.size:
            raise ValueError("A picture must be at least one pixel wide and high.")
        return self._encode(image if image.mode == "RGBA" else image.convert("RGBA"))

    def show(self, texture: Texture, at: ScreenPoint) -> None:
        assert isinstance(texture, Picture)
        if self._closed:
            return
        if texture is self.picture:
            self.move(at)
        else:
            self._present(texture, Rect(*at, *texture.size))
            self.picture = texture
        if not self.is_shown:
            self.is_shown = True
            self._appear()

    def replace(self, texture: Texture) -> None:
        self.show(texture, (self.rect.x, self.rect.y))

    def move(self, at: ScreenPoint) -> None:
        if self.picture and not self._closed and at != self.rect[:2]:
            self._place(Rect(*at, *self.picture.size))

    def hide(self) -> None:
        if self.is_shown:
            self.is_shown = False
            self._give_keyboard_back()
            self._disappear()

    def lift(self) -> None:
        if self.is_shown:
            self.top.lift()

    def set_cursor(self, cursor: Literal["arrow", "hand"]) -> None:
        if cursor != self._cursor and not self._closed:
            self._cursor = cursor
            self._apply_cursor("hand2" if cursor == "hand" else "")

    def take_keyboard(self) -> None:
        if not self.is_shown or (self._keys and self._keys.has_focus):
            return
        if self.spec.role == "managed":
            self.top.focus_force()
        elif self.spec.role in ("menu", "dialog"):
            self._key_window().take()

    def edit(
        self, text: str, limit: int, on_edit: Action, on_finish: Callable[[str | None], object]
    ) -> TextField:
        def to_window(at: ScreenPoint) -> ScreenPoint:
            x, y = self._in_units((self.rect.x + at[0], self.rect.y + at[1]))
            return x - keys.at[0], y - keys.at[1]

        if self._field:
            self._field.close()
        self.take_keyboard()
        keys = self._key_window()
        # The panel is first given time to redraw, since the new text may enable a button.
        resume = partial(self._composing.start, SETTLE_SECONDS)
        self._field = EntryField(keys.top, text, limit, on_edit, on_finish, resume, to_window)
        return self._field

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.hide()
            self._give_keyboard_back()
            self._settled.cancel()
            self._composing.cancel()
            self._destroy()
            self.picture = None

    def send(self, event: Input) -> None:
        if not self._closed:
            self.desktop.run_guarded(lambda: self.spec.on_input(event))

    def report(self, kind: InputKind, point: ScreenPoint, steps: int = 0) -> None:
        """Send a pointer event that happened at a point on the screen."""
        if kind == "press" and self.spec.role == "dialog":
            self.take_keyboard()
        at = point[0] - self.rect.x, point[1] - self.rect.y
        event = Input(kind, at, point, steps=steps)
        is_typing = self._field is not None and not self._field.is_closed
        if self._delayed:
            self._delayed.append(event)
        elif kind == "press" and is_typing and self._key_window().end_composing():
            self._delayed = [event]
            self._composing.start(COMPOSING_SECONDS)
        else:
            self.send(event)

    # A subclass provides or overrides the methods below.

    def _encode(self, image: Image.Image) -> Picture:
        raise NotImplementedError

    def _present(self, picture: Picture, rect: Rect) -> None:
        """Show a new picture, and set `rect`. `self.picture` is still the old one."""
        raise NotImplementedError

    def _make_top(self, **options: Any) -> tk.Toplevel:
        return tk.Toplevel(self.desktop.root, class_=WINDOW_CLASS, **options)

    def _bind_pointer(self) -> None:
        if self.spec.role != "tooltip":
            bind_pointer(self.widget, self._on_pointer)

    def _make_widget(self) -> tk.Misc:
        """Return the widget that receives pointer events."""
        return self.top

    def _make_key_window(self) -> KeyWindow:
        return KeyWindow(self.desktop.root, self.send)

    def _place(self, rect: Rect) -> None:
        self.rect = rect
        x, y = self._in_units(rect[:2])
        width, height = (-(-length // self.density) for length in rect[2:])
        self.top.geometry(f"{width}x{height}+{x - self._frame[0]}+{y - self._frame[1]}")
        self.top.update_idletasks()

    def _appear(self) -> None:
        self.top.state("normal")  # `deiconify` would take the focus on Windows

    def _disappear(self) -> None:
        self.top.withdraw()

    def _apply_cursor(self, name: str) -> None:
        self.widget["cursor"] = name

    def _destroy(self) -> None:
        self.top.destroy()

    def _in_units(self, point: ScreenPoint) -> ScreenPoint:
        return point[0] // self.density, point[1] // self.density

    def _key_window(self) -> KeyWindow:
        if self._keys is None:
            self._keys = self._make_key_window()
            self._keys.place(self._in_units(self.rect.centre))
        return self._keys

    def _give_keyboard_back(self) -> None:
        field, keys, self._field, self._keys = self._field, self._keys, None, None
        if field:
            field.close()
        if keys:
            keys.close()

    def _send_delayed(self) -> None:
        events, self._delayed = self._delayed, []
        for event in events:
            self.send(event)

    def _on_pointer(self, kind: InputKind, at: ScreenPoint, steps: int) -> None:
        self.report(kind, (at[0] * self.density, at[1] * self.density), steps)

    def _note_hidden(self, cause: str, how: str) -> None:
        was_hidden = bool(self._hidden_by)
        if cause == "unmapped":  # Tk is asked, since the event may predate a `hide` and `show`
            hidden = self.is_shown and not self.top.winfo_ismapped()
        else:
            hidden = how == "VisibilityFullyObscured"
        (self._hidden_by.add if hidden else self._hidden_by.discard)(cause)
        if bool(self._hidden_by) != was_hidden:
            self.send(Input("visible" if was_hidden else "hidden"))

    def _follow_window_manager(self) -> None:
        if not self.top.winfo_viewable():
            return
        x, y = self.top.winfo_rootx(), self.top.winfo_rooty()
        _, left, top = self.top.geometry().split("+")
        if (frame := (x - int(left), y - int(top))) != self._frame:
            self._frame = frame  # a title bar was just added, and pushed the picture aside
            self._place(self.rect)
            self._settled.start(SETTLE_SECONDS)
        elif (x, y) != self._in_units(self.rect[:2]):
            self.rect = self.rect._replace(x=x * self.density, y=y * self.density)
            self.send(Input("moved"))
