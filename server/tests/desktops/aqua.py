"""The real window with its macOS desktop, on a model of how Tk on a Mac delivers mouse events.

The model follows Tk 9.0, which loses more than 8.6 does: `tkProcessMouseEvent` in
tkMacOSXMouseEvent.c, `TkMacOSXAssignNewKeyWindow` and `TkpChangeFocus` in tkMacOSXWm.c, and
`windowActivation` in tkMacOSXWindowEvent.c. The windows are X11 Tk's, and AppKit is a stand-in.
"""

import os
import sys
import tkinter as tk

from chillbi.window import __main__ as window_main
from chillbi.window.app import App
from chillbi.window.desktop.macos import appkit, objc, verdict
from chillbi.window.desktop.macos.desktop import MacDesktop
from chillbi.window.geometry import Rect
from tests.window import probe

WIDTH, HEIGHT = 1360, 740
TERMINAL_PID, BUTTON_1 = 1, 0x100


class Window:
    """An NSWindow. `path` names its Tk top-level, if it has one."""

    def __init__(self, path=None, is_panel=False):
        self.path, self.is_panel = path, is_panel
        self.settings = {}  # the last argument of each `set...:` message

    @property
    def rect(self):
        if self.path is None:
            x, y, width, height = (
                getattr(self.settings["setFrame:display:"], name)
                for name in ("x", "y", "width", "height")
            )
            return Rect(x, HEIGHT - y - height, width, height)
        asked = ("rootx", "rooty", "width", "height")
        return Rect(*(mac.tcl("winfo", name, self.path) for name in asked))

    @property
    def can_be_key(self):
        return self.path and not mac.tcl("wm", "overrideredirect", self.path)

    def holds(self, at):
        return not self.rect.distance_to(*at)


class Mac:
    def __init__(self):
        self.tcl = None
        self.tk_windows = {}
        self.on_screen = []  # the last to be ordered front comes first
        self.pointer, self.is_down, self.is_active = (0, 0), False, False
        self.key = self.event_target = self.drag_target = self.pressed = self.clicked = None
        self.ignores_drags = self.switched_spaces = False

    # Tk's rule for an event's target.

    def left_down(self):
        self.is_down, self.clicked = True, self.window_at(self.pointer)
        self.is_active = self.clicked is not None
        if self.clicked is None:
            return
        if self.clicked is not self.key:
            first = next(window for window in self.ordered() if window.holds(self.pointer))
            self.event_target = first if first.path else self.event_target
        self.pressed = self.event_target
        self.deliver(self.event_target, "<ButtonPress-1>")

    def move(self, x, y):
        self.pointer = x, y
        if not (self.is_down and self.clicked):
            return
        if self.drag_target is None and not self.clicked.holds(self.pointer):
            self.ignores_drags = True
        if not self.ignores_drags:
            self.drag_target = self.drag_target or self.event_target
            self.deliver(self.drag_target and self.pressed, "<Motion>", "-state", BUTTON_1)

    def left_up(self):
        if self.event_target and not self.ignores_drags:
            self.deliver(self.pressed, "<ButtonRelease-1>", "-state", BUTTON_1)
        self.is_down = self.ignores_drags = False
        self.drag_target = self.pressed = None

    def right_click(self):
        if self.window_at(self.pointer):
            self.deliver(self.event_target, "<ButtonPress-3>")

    def assign_new_key_window(self):
        self.event_target = None
        self.key = next((window for window in self.ordered() if window.can_be_key), None)
        if self.is_active:
            self.event_target = self.key

    def follow_tk(self, command, _):
        match command.split():
            case ["toplevel", path, *_]:
                self.tk_windows[path] = Window(path)
            case ["wm", "state", path, "normal"]:
                self.tk_windows[path].settings.clear()  # mapping resets the window's attributes
                self.order_front(self.tk_windows[path])
            case ["raise", path]:
                self.order_front(self.tk_windows[path])
            case ["focus", "-force", path]:
                self.key = self.event_target = self.tk_windows[
                    str(self.tcl("winfo", "toplevel", path))
                ]
                spaces = self.key.settings.get("setCollectionBehavior:", 0)
                self.switched_spaces |= self.is_active and spaces & 0x101 != 0x101
            case ["wm", "withdraw", path] if path in self.tk_windows:
                self.order_out(window := self.tk_windows[path])
                if window is self.key and self.is_active:
                    self.assign_new_key_window()
            case ["destroy", path] if path in self.tk_windows:
                self.order_out(self.tk_windows.pop(path))
                self.assign_new_key_window()

    def deliver(self, window, event, *options):
        if window and window.path in self.tk_windows:
            x, y = self.pointer
            children = [Window(str(each)) for each in self.tcl("winfo", "children", window.path)]
            widget = next((child for child in children if child.holds(self.pointer)), window)
            self.tcl("event", "generate", widget.path, event, "-rootx", x, "-rooty", y, *options)

    # The window server and AppKit.

    def stack(self):
        return sorted(self.on_screen, key=lambda window: -window.settings.get("setLevel:", 0))

    def ordered(self):
        """Return `[NSApp orderedWindows]`, which leaves panels out."""
        return [window for window in self.stack() if not window.is_panel]

    def window_at(self, at, below=None):
        stack = self.stack()
        for window in stack[stack.index(below) + 1 :] if below else stack:
            if window.holds(at) and not window.settings.get("setIgnoresMouseEvents:"):
                return window
        return None

    def order_front(self, window):
        self.order_out(window)
        self.on_screen.insert(0, window)

    def order_out(self, window):
        self.on_screen = [other for other in self.on_screen if other is not window]

    def send(self, receiver, name, *arguments, returns=None):
        match receiver, name:
            case "NSWindow" | "NSPanel", "alloc":
                return Window(is_panel=receiver == "NSPanel")
            case Window(), "title":
                return self.tcl("wm", "title", receiver.path)
            case Window(), "orderFrontRegardless":
                self.order_front(receiver)
            case Window(), "orderOut:" | "close":
                self.order_out(receiver)
            case Window(), "windowNumber":
                return id(receiver)
            case Window(), _ if name.startswith("set"):
                receiver.settings[name] = arguments[0]
            case Window(), "frame":
                x, y, width, height = receiver.rect
                return objc.NSRect(x, HEIGHT - y - height, width, height)
            case _, "frame" | "visibleFrame":
                return objc.NSRect(0, 0, WIDTH, HEIGHT)
            case _, "screens":
                return ["screen"]
            case _, "windows":
                return list(self.tk_windows.values())
            case _, "orderedWindows":
                return self.ordered()
            case _, "windowWithWindowNumber:":
                return self.numbered(arguments[0])
            case _, "windowNumberAtPoint:belowWindowWithWindowNumber:":
                at = arguments[0].x, HEIGHT - arguments[0].y
                return (
                    id(found) if (found := self.window_at(at, self.numbered(arguments[1]))) else 0
                )
            case _, "pressedMouseButtons":
                return int(self.is_down)
            case _, "isActive":
                return self.is_active
            case _, "processIdentifier":
                return os.getpid() if self.is_active else TERMINAL_PID
            case _, "activateWithOptions:":
                self.is_active = False
            case _, "currentSystemPresentationOptions":
                return 0
        return receiver

    def numbered(self, number):
        return next((window for window in self.on_screen if id(window) == number), None)


mac = Mac()


class FollowedTk(tk.Tk):
    def __init__(self, **options):
        super().__init__(**options)
        mac.tcl = self.tk.call
        follow = self.register(mac.follow_tk)
        for command in ("toplevel", "wm", "raise", "focus", "destroy"):
            self.tk.call("trace", "add", "execution", command, "enter", follow)

    def winfo_pointerxy(self):
        return mac.pointer


def install():
    """Put the model in the place of AppKit, and let it follow the next Tk that starts."""
    tk.Tk = FollowedTk
    objc.send = appkit.send = mac.send
    appkit.items, objc.text, appkit.responds = list, str, lambda *_: True
    objc.keep_tk_from_activating = list
    objc.activate = lambda _: setattr(mac, "is_active", True)
    verdict.decide = lambda _: verdict.TrialResult(True)


def answer(app, action, describe=probe.answer):
    """Do what the user's hand does, as a method of `Mac` and its arguments, and then describe."""
    if action:
        getattr(mac, action[0])(*action[1:])
    describe(app, None)


def describe(app, really_describe=App.describe):
    facts = {"is_active": mac.is_active, "switched_spaces": mac.switched_spaces}
    return really_describe(app) | facts | {"toplevels": len(mac.tk_windows)}


if __name__ == "__main__":
    install()
    window_main.open_desktop = MacDesktop
    probe.answer, App.start, App.describe = answer, probe.start, describe
    os._exit(window_main.main(sys.argv[1:]))
