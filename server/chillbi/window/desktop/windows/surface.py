"""Implements surfaces on Windows as layered windows, and their key windows."""

import ctypes
import tkinter as tk
from collections.abc import Callable
from ctypes import byref, wintypes
from functools import partial

from PIL import Image

from chillbi.sprites.edges import hard_alpha
from chillbi.window.desktop.keyboard import KeyWindow
from chillbi.window.desktop.loop import TkLoop
from chillbi.window.desktop.protocol import Input
from chillbi.window.desktop.tk_surface import Picture, SurfaceSpec, TkSurface
from chillbi.window.desktop.windows import win32
from chillbi.window.desktop.windows.win32 import gdi32, user32
from chillbi.window.geometry import Rect

_FLOATING = win32.EX_LAYERED | win32.EX_TOOLWINDOW | win32.EX_NOACTIVATE
_SW_HIDE, _SW_SHOWNOACTIVATE, _ULW_ALPHA = 0, 4, 2
_ONLY_MOVE = 0x1 | 0x4 | 0x10  # SWP_NOSIZE, SWP_NOZORDER and SWP_NOACTIVATE
_PER_PIXEL_ALPHA = (ctypes.c_ubyte * 4)(0, 0, 255, 1)


class _BitmapInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("width", wintypes.LONG),
        ("height", wintypes.LONG),
        ("planes", wintypes.WORD),
        ("bits", wintypes.WORD),
        ("rest", wintypes.DWORD * 7),
    )


def handle_of(top: tk.Wm) -> int:
    """Return the Win32 window around a top-level, which exists once Tk has been idle."""
    return int(top.frame(), 16)


def _paint(window: int, pixels: bytes, rect: Rect) -> None:
    """Move, resize and fill a layered window in one step. `pixels` is premultiplied BGRA."""
    context, memory = gdi32.CreateCompatibleDC(None), ctypes.c_void_p()
    info = _BitmapInfo(40, rect.width, -rect.height, 1, 32)  # a negative height: top row first
    bitmap = gdi32.CreateDIBSection(context, byref(info), 0, byref(memory), None, 0)
    try:
        if not bitmap:
            raise win32.on_windows.WinError()
        gdi32.SelectObject(context, bitmap)
        ctypes.memmove(memory, pixels, len(pixels))
        place = byref(wintypes.POINT(*rect[:2])), byref(wintypes.SIZE(*rect[2:]))
        source = context, byref(wintypes.POINT())
        if not user32.UpdateLayeredWindow(
            window, None, *place, *source, 0, _PER_PIXEL_ALPHA, _ULW_ALPHA
        ):
            raise win32.on_windows.WinError()
    finally:
        gdi32.DeleteDC(context)
        gdi32.DeleteObject(bitmap)


class Foreground:
    """Gives the keyboard back to the program that the user was in."""

    def __init__(self, loop: TkLoop, front: int | None) -> None:
        self._loop = loop
        self._last = front

    def last_other_window(self) -> int | None:
        """Record and return the last window of another program that was in front."""
        self._last = win32.other_program_in_front() or self._last
        return self._last

    def pass_back(self, holder: int, previous: int | None = None) -> None:
        if user32.GetForegroundWindow() == holder:
            for window in (previous, self._last):
                if window and window != holder and user32.IsWindowVisible(window):
                    self._loop.call_inside(partial(user32.SetForegroundWindow, window))
                    return


class LayeredSurface(TkSurface):
    """Uses two windows, because a layered one takes clicks even on a faint shadow.

    Tk's window has the picture's outline, too faint to see, and takes the input. It owns the window
    with the picture, which therefore stays just above it, and which the pointer passes through.
    """

    def __init__(self, desktop: TkLoop, spec: SurfaceSpec, foreground: Foreground) -> None:
        super().__init__(desktop, spec)
        self._foreground = foreground
        self._input = self._display = 0
        self.top.overrideredirect(True)
        # Never -alpha or -transparentcolor: UpdateLayeredWindow fails after them.
        self.top.attributes("-topmost", spec.on_top)
        self.top.bind("<FocusIn>", lambda _: self._refuse_focus())

    def _refuse_focus(self) -> None:
        """Pass the focus on, since some clicks give it to the surface despite EX_NOACTIVATE."""
        if self.spec.role in ("menu", "dialog") and user32.GetForegroundWindow() == self._input:
            self._key_window().take()
        else:
            self._foreground.pass_back(self._input)

    def _encode(self, image: Image.Image) -> Picture:
        pixels = image.convert("RGBa").tobytes("raw", "BGRa")
        return Picture(image.size, pixels, hard_alpha(image, "1").tobytes())

    def _present(self, picture: Picture, rect: Rect) -> None:
        if rect != self.rect:
            super()._place(rect)
        self.desktop.call_inside(partial(self._paint_both, picture, rect))

    def _paint_both(self, picture: Picture, rect: Rect) -> None:
        if not self._input:
            self._input = handle_of(self.top)
            passive = win32.EX_TRANSPARENT if self.spec.role == "tooltip" else 0
            win32.add_extended_style(self._input, _FLOATING | passive)
            above = win32.EX_TOPMOST if self.spec.on_top else 0
            self._display = win32.create_window(
                _FLOATING | win32.EX_TRANSPARENT | above, self._input
            )
        _paint(self._display, picture.pixels, rect)
        before = self.picture
        if not before or (before.size, before.outline) != (picture.size, picture.outline):
            faint = Image.new("RGBA", picture.size)
            outline = Image.frombytes("1", picture.size, picture.outline)
            faint.paste((0, 0, 0, 1), mask=outline)
            _paint(self._input, faint.tobytes(), rect)

    def _place(self, rect: Rect) -> None:
        super()._place(rect)
        move = partial(user32.SetWindowPos, self._display, None, *rect[:2], 0, 0, _ONLY_MOVE)
        self.desktop.call_inside(move)

    def _appear(self) -> None:
        super()._appear()
        self.desktop.call_inside(partial(user32.ShowWindow, self._display, _SW_SHOWNOACTIVATE))
        self.top.lift()

    def _disappear(self) -> None:
        self.desktop.call_inside(partial(user32.ShowWindow, self._display, _SW_HIDE))
        super()._disappear()

    def _make_key_window(self) -> KeyWindow:
        return WindowsKeyWindow(self.desktop.root, self.send, self._foreground)


class WindowsKeyWindow(KeyWindow):
    def __init__(
        self, root: tk.Tk, send: Callable[[Input], object], foreground: Foreground
    ) -> None:
        super().__init__(root, send)
        self._foreground = foreground
        self._previous: int | None = None
        self.top.overrideredirect(True)
        self.top.attributes("-alpha", 0)

    def take(self) -> None:
        # The previous window may be one of ours, as when a menu opens over a dialog.
        front = win32.other_program_in_front()
        self._previous = front or self._previous or user32.GetForegroundWindow()
        super().take()

    def close(self) -> None:
        self._foreground.pass_back(handle_of(self.top), self._previous)
        super().close()
