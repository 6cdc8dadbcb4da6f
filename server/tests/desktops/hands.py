"""Real mouse and keyboard events on this machine's own desktop, in the system's units."""

import ctypes
import sys

from tests.desktops.driver import xdotool


class X11Hands:
    def move(self, x, y):
        xdotool("mousemove", x, y)

    def button(self, which, is_down):
        xdotool("mousedown" if is_down else "mouseup", {"left": 1, "right": 3}[which])

    def key(self, name):
        xdotool("key", name)


class WindowsHands:
    def __init__(self):
        from tests.windows import desktop

        ctypes.WinDLL("shcore").SetProcessDpiAwareness(2)  # to count pixels as the pet does
        self._desktop, self.move = desktop, desktop.move

    def button(self, which, is_down):
        down = {"left": self._desktop.LEFT, "right": self._desktop.RIGHT}[which]
        self._desktop.button(down if is_down else 2 * down)

    def key(self, name):
        self._desktop.chord({"End": 0x23, "Return": self._desktop.ENTER}[name])


class CGPoint(ctypes.Structure):
    _fields_ = (("x", ctypes.c_double), ("y", ctypes.c_double))


class MacHands:
    """It posts Quartz events, for which the terminal needs the Accessibility permission."""

    LEFT_DOWN, RIGHT_DOWN, MOVED, LEFT_DRAGGED = 1, 3, 5, 6  # a button goes up with the next number
    CLICK_COUNT = 1

    def __init__(self):
        name = "ApplicationServices"
        quartz = self._quartz = ctypes.CDLL(f"/System/Library/Frameworks/{name}.framework/{name}")
        quartz.CGEventCreateMouseEvent.restype = ctypes.c_void_p
        quartz.CGEventCreateKeyboardEvent.restype = ctypes.c_void_p
        quartz.AXIsProcessTrusted.restype = ctypes.c_bool
        assert quartz.AXIsProcessTrusted(), "allow this program under Privacy, Accessibility"
        self._at, self._is_held = CGPoint(), False

    def move(self, x, y):
        self._at = CGPoint(x, y)
        self._post(self._mouse_event(self.LEFT_DRAGGED if self._is_held else self.MOVED, 0))

    def button(self, which, is_down):
        self._is_held = is_down and which == "left"
        down = self.LEFT_DOWN if which == "left" else self.RIGHT_DOWN
        event = self._mouse_event(down if is_down else down + 1, int(which == "right"))
        self._quartz.CGEventSetIntegerValueField(event, self.CLICK_COUNT, ctypes.c_int64(1))
        self._post(event)

    def key(self, name):
        code = {"End": 0x77, "Return": 0x24}[name]
        for is_down in (1, 0):
            self._post(
                ctypes.c_void_p(self._quartz.CGEventCreateKeyboardEvent(None, code, is_down))
            )

    def _mouse_event(self, kind, button):
        return ctypes.c_void_p(self._quartz.CGEventCreateMouseEvent(None, kind, self._at, button))

    def _post(self, event):
        self._quartz.CGEventPost(0, event)  # 0 is where the hardware's events enter
        self._quartz.CFRelease(event)


def hands_for_this_system():
    return {"darwin": MacHands, "win32": WindowsHands}.get(sys.platform, X11Hands)()
