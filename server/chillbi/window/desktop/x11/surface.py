"""Implements surfaces and key windows on X11. A picture is a window's background pixmap."""

import os
import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PIL import Image

from chillbi.sprites.edges import hard_alpha, on_ink, one_bit
from chillbi.system.xlib import ALL_DESKTOPS, FROM_PAGER
from chillbi.window.desktop.keyboard import IDLE_KEY, WINDOW_CLASS, KeyWindow
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import Input, Texture
from chillbi.window.desktop.tk_surface import Picture, SurfaceSpec, TkSurface
from chillbi.window.desktop.x11.display import BOUNDING, INPUT, XDisplay
from chillbi.window.geometry import Rect

NUDGE_SECONDS = 0.3
_NO_DECORATIONS = (2, 0, 0, 0, 0)


def window_manager(display: XDisplay) -> str | None:
    """Return the window manager's name in lower case, or None if none is running."""
    for window in display.numbers(display.root, "_NET_SUPPORTING_WM_CHECK"):
        if display.numbers(window, "_NET_SUPPORTING_WM_CHECK"):
            return display.text(window, "_NET_WM_NAME").lower()
    return None


def forgets_shapes(manager: str | None) -> bool:
    """Return whether this is mutter on Wayland, which drops an unchanged input shape each frame.

    There, one corner pixel of the shape is flipped for every frame.
    """
    return manager in ("mutter", "gnome shell") and bool(os.environ.get("WAYLAND_DISPLAY"))


def _is_tiling(manager: str | None) -> bool:
    """Return whether this is Sway or Hyprland, which place and focus each new managed window."""
    return manager is not None and manager.startswith(("wlroots", "hyprland"))


def _wrapper(display: XDisplay, top: tk.Toplevel) -> int:
    """Return the window that Tk wraps around a top-level, which the window manager sees."""
    top.update_idletasks()
    top.winfo_pointerxy()  # a round trip, after which our connection sees Tk's new window
    return display.parent(top.winfo_id())


class _Uploaded(NamedTuple):
    pixmap: int
    region: int  # the outline as an XFixes region, or 0
    visible: Rect  # outside this the picture is clear


def _free(display: XDisplay, uploaded: _Uploaded) -> None:
    display.free_pixmap(uploaded.pixmap)
    if uploaded.region:
        display.free_region(uploaded.region)


class X11Surface(TkSurface):
    """The picture is on a child of Tk's window, so that no frame wakes Tk with an Expose event."""

    def __init__(self, desktop: TkLoop, spec: SurfaceSpec, display: XDisplay, depth: int) -> None:
        visual = {"visual": "truecolor 32", "colormap": "new"} if depth == 32 else {}
        super().__init__(desktop, spec, background="", **visual)  # Tk paints nothing
        self._display, self._depth = display, depth
        self._wrapper = self._canvas = 0
        manager = window_manager(display)
        self._forgets_shape = spec.alpha == "full" and forgets_shapes(manager)
        self._corner_bit = 0
        self._outline = b""
        self._needs_nudge = manager == "kwin" and bool(os.environ.get("WAYLAND_DISPLAY"))
        self._has_appeared = self._has_background = False
        self._is_managed = spec.role == "managed" or not (spec.on_top or _is_tiling(manager))
        if not self._is_managed:
            self.top.overrideredirect(True)
            self.top.attributes("-type", "utility")  # Sway would give a "dock" the keyboard
        elif spec.role != "managed":  # only a managed window can go behind others
            # KWin hides a splash window when it is clicked.
            self.top.attributes("-type", "utility" if manager == "kwin" else "splash")
        self.top.focusmodel("active")  # the window manager leaves the focus where it is
        self.top.attributes("-topmost", spec.on_top)

    def replace(self, texture: Texture) -> None:
        assert isinstance(texture, Picture)
        if (before := self.picture) is None:
            return
        pixmap, _, area = texture.pixels
        if self.spec.alpha == "full":  # a compositor keeps the pixels
            area = area.union(before.pixels.visible)
        else:  # the next frame repaints all, which is soon enough for an uncovered part
            self._set_background(0)
        if self.spec.alpha == "mask" or self._forgets_shape:  # it costs a compositor a round trip
            self._shape(texture)
        self._display.copy(pixmap, self._canvas, self._depth, area)
        self._display.flush()
        self.picture = texture

    def hide(self) -> None:
        # The surface goes before the key window does. Otherwise Tk may claim the loose focus for
        # the surface under the pointer, and then reset it after the user's window has got it back.
        if self.is_shown:
            self.is_shown = False
            self._disappear()
            self._give_keyboard_back()

    def repeat_frame(self) -> None:
        if self.picture and self.is_shown:
            self.replace(self.picture)

    def _encode(self, image: Image.Image) -> Picture:
        if self.spec.alpha == "full":
            pixels = image.convert("RGBa").tobytes("raw", "BGRa")
        elif self.spec.alpha == "mask":
            pixels = one_bit(image).tobytes("raw", "BGRA")
        else:
            pixels = on_ink(image).convert("RGBA").tobytes("raw", "BGRA")
        outline = b"" if self.spec.alpha == "none" else hard_alpha(image, "1").tobytes("raw", "1;R")
        display, whole = self._display, (0, 0, *image.size)
        left, top, right, bottom = (self.spec.alpha == "full" and image.getbbox()) or whole
        keeps_region = outline and self.spec.role != "tooltip" and not self._forgets_shape
        uploaded = _Uploaded(
            display.create_pixmap(pixels, image.size, self._depth),
            display.create_region(outline, image.size) if keeps_region else 0,
            Rect(left, top, right - left, bottom - top),
        )
        on_drop = partial(self.desktop.free_later, partial(_free, display, uploaded))
        return Picture(image.size, uploaded, outline, on_drop)

    def _present(self, picture: Picture, rect: Rect) -> None:
        display, before = self._display, self.picture
        if before is None:
            self._place(rect)
            self._set_up_windows()
            display.map(self._canvas)
        pixmap, _, visible = picture.pixels
        resized = before is None or before.size != picture.size
        if resized:  # Tk enlarges the wrapper a moment before the window inside it
            display.set_background(self._wrapper, pixmap)
        changed = (
            visible.union(before.pixels.visible)
            if before and not resized
            else Rect(0, 0, *picture.size)
        )
        reshape = resized or self._forgets_shape or self._outline != picture.outline
        self._paint(picture, changed, reshape=reshape)
        if resized:
            display.sync()
        else:
            display.flush()
        if rect != self.rect:
            self._place(rect)

    def _paint(self, picture: Picture, area: Rect, *, reshape: bool) -> None:
        display, pixmap = self._display, picture.pixels.pixmap
        # The background is unset meanwhile: filling what a new shape uncovers from it is slow.
        is_cut = self.spec.alpha == "mask"
        self._set_background(0 if is_cut else pixmap)
        if reshape:
            self._shape(picture)
        display.copy(pixmap, self._canvas, self._depth, area)
        if is_cut:
            self._set_background(pixmap)

    def _set_background(self, pixmap: int) -> None:
        if pixmap or self._has_background:
            self._display.set_background(self._canvas, pixmap)
            self._has_background = bool(pixmap)

    def _shape(self, picture: Picture) -> None:
        """Shape the wrapper. Shaping the inner window would look right, but swallow clicks."""
        display = self._display
        bits = self._outline = picture.outline
        if region := picture.pixels.region:
            kind = BOUNDING if self.spec.alpha == "mask" else INPUT
            display.shape_as_region(self._wrapper, kind, region)
        elif self.spec.alpha == "mask":
            display.shape(self._wrapper, BOUNDING, bits, picture.size)
        elif self.spec.alpha == "full":
            if self.spec.role == "tooltip":
                bits = bytes(len(bits))
            if self._forgets_shape:
                self._corner_bit ^= 1
                bits = bytes([bits[0] ^ self._corner_bit]) + bits[1:]
            display.shape(self._wrapper, INPUT, bits, picture.size)
            if self._forgets_shape:
                display.sync()  # so that mutter hears of the shape before the frame

    def _set_up_windows(self) -> None:
        display = self._display
        wrapper = self._wrapper = _wrapper(display, self.top)
        self._canvas = display.create_child(self.top.winfo_id())
        display.set_numbers(wrapper, "_NET_WM_USER_TIME", [0])  # no focus on being shown
        if self.spec.role != "managed":
            display.set_numbers(wrapper, "_MOTIF_WM_HINTS", _NO_DECORATIONS, "_MOTIF_WM_HINTS")
            # picom's sample settings give no square shadow or blur to a window that has this.
            display.set_numbers(wrapper, "_GTK_FRAME_EXTENTS", [0] * 4)
        if self.spec.role == "tooltip":
            display.shape(wrapper, INPUT, b"\0", (1, 1))

    def _appear(self) -> None:
        if self._is_managed:  # set each time, because withdrawing a window clears it
            self._display.set_numbers(self._wrapper, "_NET_WM_DESKTOP", [ALL_DESKTOPS])
            self._display.sync()
        else:
            self.top.lift()
        super()._appear()
        if self._has_appeared and self._needs_nudge:
            self.desktop.call_later(NUDGE_SECONDS, self._nudge)
        self._has_appeared = True

    def _nudge(self) -> None:
        """Show a second window for a moment: over a still screen, KWin paints no lone one."""
        if self.is_shown:
            pixel = tk.Toplevel(self.desktop.root, class_=WINDOW_CLASS)
            pixel.overrideredirect(True)
            pixel.geometry("1x1+{}+{}".format(*self.rect.centre))
            self.desktop.call_later(NUDGE_SECONDS, pixel.destroy)

    def _make_key_window(self) -> KeyWindow:
        return X11KeyWindow(self.desktop.root, self.send, self._display)


class X11KeyWindow(KeyWindow):
    def __init__(self, root: tk.Tk, send: Callable[[Input], object], display: XDisplay) -> None:
        super().__init__(root, send)
        self._display = display
        self._manager = window_manager(display)
        self._previous = 0
        if _is_tiling(self._manager):
            self.top.overrideredirect(True)
            self.top.attributes("-type", "dialog")
        else:
            self.top.attributes("-type", "splash")  # no frame, and not in the task bar

    def take(self) -> None:
        display = self._display
        wrapper = _wrapper(display, self.top)
        self.top.attributes("-alpha", 0)
        self._previous = display.focus()
        if _is_tiling(self._manager):
            self.top.withdraw()  # it gets the keyboard only when it appears
        display.set_numbers(wrapper, "_NET_WM_DESKTOP", [ALL_DESKTOPS])
        display.shape(wrapper, INPUT, b"\0", (1, 1))
        display.sync()
        super().take()
        # On Wayland only the compositor can take the keyboard from a native window.
        display.ask_window_manager(wrapper, "_NET_ACTIVE_WINDOW", FROM_PAGER)

    def end_composing(self) -> bool:
        # Tk cannot reset an input method, but any key that is no letter ends a syllable.
        if self.has_focus:
            self._display.send_key(_wrapper(self._display, self.top), IDLE_KEY)
        return self.has_focus

    def close(self) -> None:
        if self.has_focus and self._manager is None:
            self._display.set_focus(self._previous)
            self._display.sync()
        super().close()
