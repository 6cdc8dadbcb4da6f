"""Windows: one colour is see-through, and clicks on it reach the window below."""

import ctypes
import os
import sys
import tkinter as tk
from collections.abc import Sequence
from contextlib import suppress
from ctypes import byref, wintypes

from PIL import Image

from chillbi.sprites.edges import hard_alpha
from chillbi.window.geometry import Rect
from chillbi.window.platforms.base import Platform, Role, as_ppm, best_window, on_ink

assert sys.platform == "win32"

KEY_COLOUR = "#010203"  # nearly black, so that a stray edge of it does not show
_GA_ROOT, _GW_OWNER, _GWL_EXSTYLE, _SW_RESTORE = 2, 4, -20, 9
_WS_EX_TOOLWINDOW, _WS_EX_NOACTIVATE = 0x80, 0x08000000
_SYSTEM_DPI_AWARE, _PRIMARY_MONITOR = 1, 1

_user32 = ctypes.WinDLL("user32")
_user32.GetAncestor.restype = _user32.GetWindow.restype = wintypes.HWND
_user32.GetForegroundWindow.restype = wintypes.HWND
_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
_EachMonitor = ctypes.WINFUNCTYPE(
    wintypes.BOOL, wintypes.HMONITOR, wintypes.HDC, wintypes.LPRECT, wintypes.LPARAM
)


class _MonitorInfo(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("whole", wintypes.RECT),
        ("work", wintypes.RECT),
        ("flags", wintypes.DWORD),
    )


def _process_of(handle: int) -> int:
    pid = wintypes.DWORD()
    _user32.GetWindowThreadProcessId(wintypes.HWND(handle), byref(pid))
    return pid.value


class Windows(Platform):
    def __init__(self, window_class: str) -> None:
        with suppress(OSError, AttributeError):  # before Tk starts, or Windows blurs the pet
            ctypes.WinDLL("shcore").SetProcessDpiAwareness(_SYSTEM_DPI_AWARE)
        super().__init__(window_class)
        self._users_window: int | None = None  # the last one of another program to have the focus

    def scale(self) -> float:
        return round(self.root.winfo_fpixels("1i") / 96, 2)

    def screens(self) -> list[Rect]:
        found: list[Rect] = []

        def note(monitor: int, *_: object) -> bool:
            info = _MonitorInfo(ctypes.sizeof(_MonitorInfo))
            if _user32.GetMonitorInfoW(wintypes.HMONITOR(monitor), byref(info)):
                work = info.work
                area = Rect(work.left, work.top, work.right - work.left, work.bottom - work.top)
                found.insert(0 if info.flags & _PRIMARY_MONITOR else len(found), area)
            return True

        _user32.EnumDisplayMonitors(None, None, _EachMonitor(note), wintypes.LPARAM(0))
        return found or super().screens()

    def prepare(
        self, top: tk.Toplevel, canvas: tk.Canvas, role: Role, shaped: bool, on_top: bool
    ) -> None:
        top.overrideredirect(role != "managed")
        top.attributes("-topmost", on_top)
        if shaped:
            top.configure(background=KEY_COLOUR)
            canvas.configure(background=KEY_COLOUR)
            top.attributes("-transparentcolor", KEY_COLOUR)

    def adopt(self, top: tk.Toplevel, role: Role) -> int:
        handle: int = _user32.GetAncestor(wintypes.HWND(top.winfo_id()), _GA_ROOT)
        if role == "floating":
            style = _user32.GetWindowLongW(wintypes.HWND(handle), _GWL_EXSTYLE)
            style |= _WS_EX_NOACTIVATE | _WS_EX_TOOLWINDOW
            _user32.SetWindowLongW(wintypes.HWND(handle), _GWL_EXSTYLE, style)
            # That style stops clicks from giving it the focus, but not everything else.
            top.bind("<FocusIn>", lambda _: self._pass_focus_back(handle), add=True)
        elif role == "dialog":
            top.bind("<Destroy>", lambda _: self._pass_focus_back(handle), add=True)
        top.bind("<Motion>", lambda _: self._note_focus(), add=True)
        self._note_focus()
        return handle

    def _note_focus(self) -> None:
        if (front := _user32.GetForegroundWindow()) and _process_of(front) != os.getpid():
            self._users_window = front

    def _pass_focus_back(self, holder: int) -> None:
        if self._users_window and _user32.GetForegroundWindow() == holder:
            _user32.SetForegroundWindow(wintypes.HWND(self._users_window))

    def encode(self, image: Image.Image, shaped: bool) -> tuple[bytes, bytes | None]:
        if not shaped:
            return super().encode(image, shaped)
        keyed = Image.new("RGB", image.size, KEY_COLOUR)
        keyed.paste(on_ink(image), mask=hard_alpha(image, "1"))
        return as_ppm(keyed), None

    def raise_window(self, pids: Sequence[int], window_id: int | None, title: str) -> bool:
        windows: list[tuple[int, int, str]] = []

        def note(handle: int, _: int) -> bool:
            window, name = wintypes.HWND(handle), (ctypes.c_wchar * 256)()
            if _user32.IsWindowVisible(window) and not _user32.GetWindow(window, _GW_OWNER):
                pid = _process_of(handle)
                if pid in pids and _user32.GetWindowTextW(window, name, len(name)):
                    windows.append((handle, pid, name.value))
            return True

        _user32.EnumWindows(_EachWindow(note), wintypes.LPARAM(0))
        if not (best := best_window(windows, pids, title)):
            return False
        if _user32.IsIconic(wintypes.HWND(best)):
            _user32.ShowWindow(wintypes.HWND(best), _SW_RESTORE)
        # Allowed, because the click that asked for it was this process's input.
        return bool(_user32.SetForegroundWindow(wintypes.HWND(best)))
