"""Implements surfaces on macOS, as a clear AppKit window over a Tk window or as Tk's alone."""

import io
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PIL import Image

from chillbi.sprites.edges import hard_alpha, one_bit
from chillbi.window.desktop.keyboard import KeyWindow
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.macos import appkit
from chillbi.window.desktop.macos.hover import HoverPoller
from chillbi.window.desktop.macos.program import MacProgram
from chillbi.window.desktop.photo import PhotoSurface
from chillbi.window.desktop.protocol import Input, InputKind, ScreenPoint
from chillbi.window.desktop.tk_surface import Picture, SurfaceSpec, TkSurface
from chillbi.window.geometry import Rect

INPUT_ALPHA = 0.01  # at 0 the system would pass every click on


class MacSurface(TkSurface):
    def __init__(
        self, desktop: TkLoop, spec: SurfaceSpec, program: MacProgram, hover: HoverPoller
    ) -> None:
        super().__init__(desktop, spec)
        self._program, self._hover = program, hover
        self.is_pressed = self._passes_clicks = False
        self.tk_window: appkit.AppKitWindow | None = None
        if spec.role != "managed":
            with suppress(tk.TclError):  # this is the style of Tk's tooltips, which get no keys
                style = ("style", self.top, "help", "noActivates")
                self.top.tk.call("tk::unsupported::MacWindowStyle", *style)
            self.top.overrideredirect(True)

    @property
    def level(self) -> int:
        return appkit.UTILITY_LEVEL if self.spec.on_top else appkit.NORMAL_LEVEL

    def lift(self) -> None:
        if self.is_shown:
            self.top.lift()
            self._hover.put_on_top(self)

    def is_solid_at(self, point: ScreenPoint) -> bool:
        if self.spec.role == "tooltip" or not self.picture or self.rect.distance_to(*point):
            return False
        x, y, bits = point[0] - self.rect.x, point[1] - self.rect.y, self.picture.outline
        return not bits or bool(bits[y * -(-self.rect.width // 8) + x // 8] & 0x80 >> x % 8)

    def let_clicks_through(self, through: bool) -> None:
        through = through or self.spec.role == "tooltip"
        if self.tk_window and through != self._passes_clicks:
            self._passes_clicks = through
            self.tk_window.let_clicks_through(through)

    def report(self, kind: InputKind, point: ScreenPoint) -> None:
        if kind == "enter":
            self._program.last_other_pid()  # record it before a click activates this program
        self.send(Input(kind, (point[0] - self.rect.x, point[1] - self.rect.y), point))

    def _appear(self) -> None:
        super()._appear()
        self.top.update_idletasks()
        # The rest comes after mapping the window, which makes Tk reset it all.
        self.top.attributes("-topmost", self.spec.on_top)
        self.tk_window = self.tk_window or self._program.window_of(self.top)
        if self.tk_window and self.spec.role == "managed":
            self.tk_window.join_every_space()
        elif self.tk_window:
            self.tk_window.float_at(self.level)
        self._passes_clicks = False
        self.let_clicks_through(False)
        self.lift()

    def _disappear(self) -> None:
        self.is_pressed = False
        self._hover.forget(self)
        super()._disappear()

    def _destroy(self) -> None:
        if self.tk_window:
            self.tk_window.release()
        super()._destroy()

    def _make_key_window(self) -> KeyWindow:
        return MacKeyWindow(self.desktop.root, self.send, self._program)

    def _on_pointer(self, kind: InputKind, at: ScreenPoint, steps: int) -> None:
        if kind in ("press", "release"):
            self.is_pressed = kind == "press"
        if kind in ("enter", "leave", "motion"):
            self._hover.poll()
        else:
            super()._on_pointer(kind, at, steps)
        if kind in ("release", "context"):
            self._program.pass_keyboard_back()


class PlainSurface(MacSurface, PhotoSurface):
    """Shows an opaque rectangle, or for "mask" uses Tk's transparency, which can leave trails."""

    def __init__(
        self, desktop: TkLoop, spec: SurfaceSpec, program: MacProgram, hover: HoverPoller
    ) -> None:
        super().__init__(desktop, spec, program, hover)
        if spec.alpha == "mask":
            with suppress(tk.TclError):
                self.top.attributes("-transparent", True)
                self.top["background"] = self.canvas["background"] = "systemTransparent"

    def _photo_data(self, image: Image.Image) -> bytes:
        if self.spec.alpha != "mask":
            return super()._photo_data(image)
        png = io.BytesIO()
        one_bit(image).save(png, "PNG", compress_level=0)
        return png.getvalue()


class ClearSurface(MacSurface):
    """An AppKit window shows the picture. A Tk window, too faint to see, takes the input."""

    def __init__(
        self, desktop: TkLoop, spec: SurfaceSpec, program: MacProgram, hover: HoverPoller
    ) -> None:
        super().__init__(desktop, spec, program, hover)
        self.top["background"] = "#808080"  # the faintest over both dark and light
        self.clear_window = appkit.ClearWindow(self.level)

    def lift(self) -> None:
        super().lift()
        if self.is_shown:
            self.clear_window.bring_to_front()

    def _encode(self, image: Image.Image) -> Picture:
        with self._program.appkit_errors():
            native = appkit.make_image(image)
        on_drop = partial(self.desktop.free_later, partial(appkit.release_image, native))
        return Picture(image.size, native, hard_alpha(image, "1").tobytes(), on_drop)

    def _present(self, picture: Picture, rect: Rect) -> None:
        with self._program.appkit_errors():
            self.clear_window.set_image(picture.pixels)
        if rect != self.rect:
            self._place(rect)

    def _place(self, rect: Rect) -> None:
        self.clear_window.place(rect)
        super()._place(rect)

    def _appear(self) -> None:
        self.top.attributes("-alpha", INPUT_ALPHA)
        super()._appear()

    def _disappear(self) -> None:
        self.clear_window.hide()
        super()._disappear()

    def _destroy(self) -> None:
        self.clear_window.release()
        super()._destroy()


class MacKeyWindow(KeyWindow):
    """It keeps a title bar, or it could not have the keyboard, and is wholly transparent."""

    def __init__(self, root: tk.Tk, send: Callable[[Input], object], program: MacProgram) -> None:
        super().__init__(root, send)
        self._program = program
        self.top.attributes("-alpha", 0)
        program.key_windows.append(self)

    def take(self) -> None:
        self._program.activate()
        super().take()

    def close(self) -> None:
        self._program.key_windows.remove(self)
        super().close()
        self._program.pass_keyboard_back()
