"""Lists and raises top-level windows on Windows, and the consoles that they show."""

import ctypes
import sys
from ctypes import byref, wintypes

from chillbi.terminals.window_list import ListedWindow, WindowList, WindowManager

assert sys.platform == "win32"

_GW_OWNER, _SW_RESTORE = 4, 9
# A shell that Windows Terminal took over as the default terminal does not descend from it. The
# shell has a window of this class, whose owner is the terminal's window.
_PSEUDO_CONSOLE = "PseudoConsoleWindow"

_user32 = ctypes.WinDLL("user32")
_user32.GetWindow.restype = _user32.GetForegroundWindow.restype = wintypes.HWND
_EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)


class Win32Manager(WindowManager):
    def list_windows(self) -> WindowList:
        found: list[ListedWindow] = []

        def add(handle: int, _: int) -> bool:
            owner = _user32.GetWindow(wintypes.HWND(handle), _GW_OWNER)
            is_console = _text(_user32.GetClassNameW, handle) == _PSEUDO_CONSOLE
            shown = owner if is_console else None if owner else handle
            is_visible = shown and _user32.IsWindowVisible(wintypes.HWND(shown))
            if is_visible and (title := _text(_user32.GetWindowTextW, shown)):
                found.append(ListedWindow(str(shown), _creator(handle)[1], title))
            return True

        _user32.EnumWindows(_EachWindow(add), wintypes.LPARAM(0))
        front = _user32.GetForegroundWindow()
        return WindowList(found, str(front) if front else None)

    def activate(self, handle: str) -> bool:
        window = wintypes.HWND(int(handle))
        if _user32.IsIconic(window):
            _user32.ShowWindow(window, _SW_RESTORE)
        if _user32.SetForegroundWindow(window):
            return True
        # Only the program that got the last input may raise a window. `chillbi next` got none, so
        # it joins the input queue of the window in front.
        ours = ctypes.WinDLL("kernel32").GetCurrentThreadId()
        theirs = _creator(_user32.GetForegroundWindow())[0]
        if _user32.AttachThreadInput(ours, theirs, True):
            _user32.SetForegroundWindow(window)
            _user32.AttachThreadInput(ours, theirs, False)
        return False


def _creator(handle: int | None) -> tuple[int, int]:
    """Return the ids of the thread and the process that made a window."""
    pid = wintypes.DWORD()
    return _user32.GetWindowThreadProcessId(wintypes.HWND(handle), byref(pid)), pid.value


def _text(read: "ctypes._NamedFuncPointer", handle: int | None) -> str:
    text = ctypes.create_unicode_buffer(512)
    read(wintypes.HWND(handle), text, len(text))
    return text.value
