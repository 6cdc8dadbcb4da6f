"""X11, and Wayland by way of XWayland."""

import ctypes
import os
import re
import tkinter as tk
from collections.abc import Sequence
from contextlib import suppress

from PIL import Image

from chillbi.sprites.edges import hard_alpha
from chillbi.window.geometry import Rect
from chillbi.window.platforms.base import Platform, Role, best_window
from chillbi.window.platforms.xlib import Display

_M_ARENA_MAX = -8


class X11(Platform):
    def __init__(self, window_class: str) -> None:
        super().__init__(window_class)
        self._display: Display | None = None
        with suppress(OSError):
            self._display = Display()
        self.can_shape = self._display is not None
        # Sway and Hyprland ignore shapes.
        self.shapes_well = self.can_shape and not os.environ.get("WAYLAND_DISPLAY")
        self._libc = ctypes.CDLL(None)
        with suppress(AttributeError):  # glibc would give each thread a heap that never shrinks
            self._libc.mallopt(_M_ARENA_MAX, 1)

    def scale(self) -> float:
        resources = self._display.resources() if self._display else ""
        if dpi := re.search(r"^Xft\.dpi:\s*(\d+)", resources, re.MULTILINE):
            return int(dpi[1]) / 96
        return {"2": 2.0, "3": 3.0}.get(os.environ.get("GDK_SCALE", ""), 1.0)

    def screens(self) -> list[Rect]:
        if self._display is None:
            return super().screens()
        monitors = self._display.monitors() or super().screens()
        area = self._display.numbers(self._display.root, "_NET_WORKAREA")[:4]
        if len(area) < 4:
            return monitors
        return [monitor.overlap(Rect(*area)) or monitor for monitor in monitors]

    def prepare(
        self, top: tk.Toplevel, canvas: tk.Canvas, role: Role, shaped: bool, on_top: bool
    ) -> None:
        if role == "floating" and on_top:
            top.overrideredirect(True)
            top.attributes("-type", "dock")
        elif role != "managed":  # only a managed window can be typed in, or go behind others
            top.attributes("-type", "splash")
        if role != "dialog":
            top.focusmodel("active")  # the window manager leaves the focus where it is
        top.attributes("-topmost", on_top)

    def adopt(self, top: tk.Toplevel, role: Role) -> int:
        if self._display is None:
            return top.winfo_id()
        top.winfo_pointerxy()  # a round trip, after which our connection sees Tk's new window
        # Tk wraps each top-level. Shaping the inner window looks right, but swallows clicks.
        wrapper = self._display.parent(top.winfo_id())
        self._display.set_number(wrapper, "_NET_WM_USER_TIME", 0)  # no focus on being shown
        return wrapper

    def encode(self, image: Image.Image, shaped: bool) -> tuple[bytes, bytes | None]:
        data, _ = super().encode(image, shaped)
        return data, hard_alpha(image, "1").tobytes("raw", "1;R") if shaped else None

    def cut(self, handle: int, canvas: tk.Canvas, outline: bytes, size: tuple[int, int]) -> None:
        if self._display:
            # A new shape exposes the whole window, which would flash its background colour.
            self._display.stop_clearing(canvas.winfo_id())
            self._display.shape(handle, outline, size)

    def raise_window(self, pids: Sequence[int], window_id: int | None, title: str) -> bool:
        if (display := self._display) is None:
            return False
        clients = display.numbers(display.root, "_NET_CLIENT_LIST")
        while window_id and window_id not in clients:  # some terminals name an inner window
            window_id = display.parent(window_id)
        windows = [
            (window, pid, display.text(window, "_NET_WM_NAME") or display.text(window, "WM_NAME"))
            for window in reversed(clients)
            for pid in display.numbers(window, "_NET_WM_PID")
        ]
        if window := window_id or best_window(windows, pids, title):
            display.activate(window)
        return bool(window)

    def release_memory(self) -> None:
        with suppress(AttributeError):
            self._libc.malloc_trim(0)
