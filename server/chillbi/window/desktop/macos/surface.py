"""Implements surfaces on macOS, as a clear AppKit window over a Tk window or as Tk's alone."""

import io
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PIL import Image

from chillbi.sprites.edges import hard_alpha, one_bit
from chillbi.window.desktop.keyboard import KeyWindow
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.macos import appkit
from chillbi.window.desktop.macos.pointer import PointerRouter
from chillbi.window.desktop.macos.program import MacProgram
from chillbi.window.desktop.photo import PhotoSurface
from chillbi.window.desktop.protocol import Input, InputKind, ScreenPoint
from chillbi.window.desktop.tk_surface import Picture, SurfaceSpec, TkSurface
from chillbi.window.geometry import Rect

INPUT_ALPHA = 0.01  # at 0 the system would pass every click on


class MacSurface(TkSurface):
    def __init__(
        self, desktop: TkLoop, spec: SurfaceSpec, program: MacProgram, router: PointerRouter
    ) -> None:
        self._program, self._router = program, router
        self._passes_clicks = False
        self.tk_window: appkit.AppKitWindow | None = None
        super().__init__(desktop, spec)

    @property
    def level(self) -> int:
        return appkit.UTILITY_LEVEL if self.spec.on_top else appkit.NORMAL_LEVEL

    def lift(self) -> None:
        if self.is_shown:
            self.top.lift()
            self._router.put_on_top(self)

    def is_solid_at(self, point: ScreenPoint) -> bool:
        if self.spec.role == "tooltip" or not self.picture or self.rect.distance_to(*point):
            return False
        x, y, bits = point[0] - self.rect.x, point[1] - self.rect.y, self.picture.outline
        return not bits or bool(bits[y * -(-self.rect.width // 8) + x // 8] & 0x80 >> x % 8)

    def is_covered_at(self, point: ScreenPoint) -> bool:
        """Return whether another program's window hides this surface at a point."""
        if self.spec.on_top or (application := self._program.application) is None:
            return False
        number = application.window_hit_at(point)
        return bool(number) and not application.owns_window(number)

    def let_clicks_through(self, through: bool) -> None:
        through = through or self.spec.role == "tooltip"
        if self.tk_window and through != self._passes_clicks:
            self._passes_clicks = through
            self.tk_window.let_clicks_through(through)

    def report(self, kind: InputKind, point: ScreenPoint, steps: int = 0) -> None:
        if kind == "enter":
            self._program.last_other_pid()  # record it before a click activates this program
        super().report(kind, point, steps)

    def _make_top(self, **options: Any) -> tk.Toplevel:
        toplevels = self._program.toplevels
        is_managed = self.spec.role == "managed"
        return toplevels.managed() if is_managed else toplevels.frameless(self.spec.alpha)

    def _bind_pointer(self) -> None:
        """Bind nothing, since the `PointerRouter` calls `report`."""

    def _appear(self) -> None:
        super()._appear()
        self.top.update_idletasks()
        # The rest comes after mapping the window, which makes Tk reset it all.
        self._place(self.rect)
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
        self._router.forget(self)
        super()._disappear()

    def _destroy(self) -> None:
        if self.tk_window:
            self.tk_window.release()
        super()._destroy()

    def _make_key_window(self) -> KeyWindow:
        return MacKeyWindow(self.desktop.root, self.send, self._program)


class PlainSurface(MacSurface, PhotoSurface):
    """Shows an opaque rectangle, or for "mask" uses Tk's transparency, which can leave trails."""

    def __init__(
        self, desktop: TkLoop, spec: SurfaceSpec, program: MacProgram, router: PointerRouter
    ) -> None:
        super().__init__(desktop, spec, program, router)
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
        self, desktop: TkLoop, spec: SurfaceSpec, program: MacProgram, router: PointerRouter
    ) -> None:
        super().__init__(desktop, spec, program, router)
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
    def __init__(self, root: tk.Tk, send: Callable[[Input], object], program: MacProgram) -> None:
        self._program = program
        super().__init__(root, send)
        program.key_windows.append(self)

    def take(self) -> None:
        self.show()
        self._program.show_on_every_space(self.top)
        self._program.activate()
        self.focus()
        self._check_focus()  # a reused top-level may still have Tk's focus, and get no event

    def close(self) -> None:
        self._program.key_windows.remove(self)
        super().close()
        self._program.pass_keyboard_back()

    def _make_top(self, root: tk.Tk) -> tk.Toplevel:
        return self._program.toplevels.invisible()
