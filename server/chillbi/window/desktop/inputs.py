"""Translates Tk's events into `Input`."""

import sys
import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from chillbi.window.desktop.protocol import Action, Input, InputKind, ScreenPoint

_POINTER: dict[str, InputKind] = {
    "<Enter>": "enter",
    "<Leave>": "leave",
    "<Motion>": "motion",
    "<ButtonPress-1>": "press",
    "<B1-Motion>": "drag",
    "<ButtonRelease-1>": "release",
    "<Button-3>": "context",
    "<Button-2>": "context",  # this and the next are for macOS
    "<Control-Button-1>": "context",
}
_KEYS = {
    **{name: name.lower() for name in ("Escape", "Tab", "Up", "Down", "Left", "Right")},
    **{"Home": "home", "End": "end", "Prior": "page_up", "Next": "page_down"},
    **{"Return": "enter", "KP_Enter": "enter", "ISO_Left_Tab": "tab"},
    **{"space": "space", "comma": ","},
}
_PRESSING = ("Return", "KP_Enter", "space")
_REPEAT_FOLLOWS = 20  # milliseconds within which a press follows the release that a repeat sends
_SHIFT = 0x1
_CONTROL = 0x4 | (0x8 if sys.platform == "darwin" else 0)  # elsewhere 0x8 is Alt or Num Lock


def bind_pointer(
    widget: tk.Misc,
    send: Callable[[InputKind, ScreenPoint, int], object],
    *,
    everywhere: bool = False,
) -> None:
    """Call `send` with each event's kind, screen position in Tk's units, and scroll steps.

    With `everywhere`, the events of all the program's widgets count.
    """

    def point(kind: InputKind, x: str, y: str) -> None:
        send(kind, (int(x), int(y)), 0)

    def scroll(up: str, x: str, y: str) -> None:
        if int(up):
            send("scroll", (int(x), int(y)), -1 if int(up) > 0 else 1)

    bind = widget.bind_all if everywhere else widget.bind
    # Tcl scripts are bound, because tkinter's event object converts 19 fields for each motion.
    on_point, on_scroll = widget.register(point), widget.register(scroll)
    for event, kind in _POINTER.items():
        bind(event, f"{on_point} {kind} %X %Y")
    bind("<MouseWheel>", f"{on_scroll} %D %X %Y")
    bind("<Shift-MouseWheel>", "break")  # this is how Tk reports a sideways swipe
    if tk.TkVersion < 8.7:  # from 8.7 on, these are the mouse's side buttons
        bind("<Button-4>", f"{on_scroll} 1 %X %Y")
        bind("<Button-5>", f"{on_scroll} -1 %X %Y")
    with suppress(tk.TclError):  # from Tk 9 on, a touchpad has an event of its own
        up = "[lindex [tk::PreciseScrollDeltas %D] 1]"
        bind("<TouchpadScroll>", f"{on_scroll} {up} %X %Y")


class Taps:
    """Runs the action of Enter or Space when the key is released, and none if it has repeated.

    The action may hand the keyboard to a terminal, where a key that was still down would repeat
    and could accept a prompt.
    """

    def __init__(self, widget: tk.Misc) -> None:
        self._root: tk.Misc = widget.nametowidget(".")  # its timers outlast the widget
        self._action: Action | None = None
        self._is_down = False
        self._released_at = ""
        top = widget.winfo_toplevel()
        for key in _PRESSING:
            widget.bind(f"<KeyRelease-{key}>", f"{top.register(self._release)} %t")
        widget.bind("<FocusOut>", f"+{top.register(self._leave)}")

    def press(self, milliseconds: str, action: Action) -> None:
        # X11 sends a release with each repeat, at the same time. Windows sends none.
        if self._is_down or milliseconds == self._released_at:
            self._action = None
        else:
            self.finish()
            self._action = action
        self._is_down = True

    def finish(self) -> None:
        """Run the waiting action now, so that it comes before another key's."""
        action, self._action = self._action, None
        if action:
            action()

    def _release(self, milliseconds: str) -> None:
        self._is_down, self._released_at = False, milliseconds
        self._root.after(_REPEAT_FOLLOWS, self._finish_unless_down)

    def _finish_unless_down(self) -> None:
        if not self._is_down:
            self.finish()

    def _leave(self) -> None:
        if self._is_down:  # its release will go to another window
            self._is_down, self._action = False, None


def bind_keys(top: tk.Toplevel, send: Callable[[Input], object]) -> None:
    """Call `send` with each key. Enter and Space are sent as `Taps` describes."""
    taps = Taps(top)

    def press(symbol: str, character: str, modifiers: str, milliseconds: str) -> None:
        event = Input("key", key=key_name(symbol, character, int(modifiers)))
        if symbol in _PRESSING:
            taps.press(milliseconds, partial(send, event))
        elif event.key:
            taps.finish()
            send(event)

    top.bind("<KeyPress>", f"{top.register(press)} %K %A %s %t")


def key_name(symbol: str, character: str, modifiers: int) -> str:
    """Return the name that `Input.key` has for a key, or "" if it has none."""
    key = _KEYS.get(symbol) or (symbol if len(symbol) == 1 else character).lower()
    if symbol not in _KEYS and not (len(key) == 1 and key.isprintable()):
        return ""
    if key == "tab" and modifiers & _SHIFT:
        key = "shift+tab"
    return f"ctrl+{key}" if modifiers & _CONTROL else key
