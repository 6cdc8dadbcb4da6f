"""Declares the Win32 functions that the desktop calls."""

import ctypes
import os
from ctypes import byref, c_int, c_ssize_t, c_void_p, wintypes
from ctypes.wintypes import BOOL, DWORD, LPARAM, LPCWSTR, UINT, WPARAM
from typing import Any

on_windows: Any = ctypes  # untyped, for the names that ctypes has only on Windows

GWL_STYLE, GWL_EXSTYLE = -16, -20
EX_TOPMOST, EX_TRANSPARENT, EX_TOOLWINDOW = 0x8, 0x20, 0x80
EX_LAYERED, EX_NOACTIVATE = 0x80000, 0x08000000
_POPUP = 0x80000000

# These are our own instances, since prototypes on `ctypes.windll` are shared with other libraries.
user32, gdi32 = on_windows.WinDLL("user32"), on_windows.WinDLL("gdi32")
P = c_void_p
WindowProcedure = on_windows.WINFUNCTYPE(c_ssize_t, P, UINT, WPARAM, LPARAM)
EventProcedure = on_windows.WINFUNCTYPE(
    None, P, DWORD, P, wintypes.LONG, wintypes.LONG, DWORD, DWORD
)
EachWindow = on_windows.WINFUNCTYPE(BOOL, P, LPARAM)
EachMonitor = on_windows.WINFUNCTYPE(BOOL, P, P, P, LPARAM)

_PROTOTYPES: tuple[tuple[Any, ...], ...] = (
    (user32.CreateWindowExW, P, DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, P, P, P, P),
    (user32.DefWindowProcW, c_ssize_t, P, UINT, WPARAM, LPARAM),
    (user32.DestroyWindow, BOOL, P),
    (user32.EnumDisplayMonitors, BOOL, P, P, EachMonitor, LPARAM),
    (user32.EnumWindows, BOOL, EachWindow, LPARAM),
    (user32.GetClassNameW, c_int, P, P, c_int),
    (user32.GetForegroundWindow, P),
    (user32.GetMonitorInfoW, BOOL, P, P),
    (user32.GetWindowLongW, DWORD, P, c_int),
    (user32.GetWindowRect, BOOL, P, P),
    (user32.GetWindowTextLengthW, c_int, P),
    (user32.GetWindowThreadProcessId, DWORD, P, P),
    (user32.IsWindowVisible, BOOL, P),
    (user32.PostMessageW, BOOL, P, UINT, WPARAM, LPARAM),
    (user32.SetForegroundWindow, BOOL, P),
    (user32.SetWindowLongW, DWORD, P, c_int, DWORD),
    (user32.SetWindowPos, BOOL, P, P, *[c_int] * 4, UINT),
    (user32.SetWinEventHook, P, DWORD, DWORD, P, EventProcedure, DWORD, DWORD, DWORD),
    (user32.ShowWindow, BOOL, P, c_int),
    (user32.UnhookWinEvent, BOOL, P),
    (user32.UpdateLayeredWindow, BOOL, P, P, P, P, P, P, DWORD, P, DWORD),
    (gdi32.CreateCompatibleDC, P, P),
    (gdi32.CreateDIBSection, P, P, P, UINT, P, P, DWORD),
    (gdi32.DeleteDC, BOOL, P),
    (gdi32.DeleteObject, BOOL, P),
    (gdi32.SelectObject, P, P, P),
)
for _function, _result, *_arguments in _PROTOTYPES:
    _function.restype, _function.argtypes = _result, _arguments


def create_window(extended_style: int, owner: int | None = None) -> int:
    """Make an empty, hidden window with no frame."""
    window: int | None = user32.CreateWindowExW(
        extended_style, "STATIC", None, _POPUP, 0, 0, 0, 0, owner, None, None, None
    )
    if not window:
        raise on_windows.WinError()
    return window


def add_extended_style(window: int, style: int) -> None:
    user32.SetWindowLongW(window, GWL_EXSTYLE, user32.GetWindowLongW(window, GWL_EXSTYLE) | style)


def process_of(window: int) -> int:
    pid = DWORD()
    user32.GetWindowThreadProcessId(window, byref(pid))
    return pid.value


def other_program_in_front() -> int | None:
    front: int | None = user32.GetForegroundWindow()
    return front if front and process_of(front) != os.getpid() else None
