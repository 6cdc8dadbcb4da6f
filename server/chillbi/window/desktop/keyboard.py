"""Receives the keys for a menu or a dialog.

A frameless window that places and stacks itself cannot have the keyboard on Wayland or macOS, and a
layered one on Windows shows no entry. So the keys go to a second, invisible window of one pixel,
which is made when the keyboard is first taken.
"""

import tkinter as tk
from collections.abc import Callable

from chillbi.window.desktop.inputs import bind_keys
from chillbi.window.desktop.protocol import Input, ScreenPoint

WINDOW_CLASS = "Chillbi"
IDLE_KEY = "F12"  # it types nothing, and no panel uses it


class KeyWindow:
    """A subclass sets `top` up for its system before `take` first shows it."""

    def __init__(self, root: tk.Tk, send: Callable[[Input], object]) -> None:
        self._send = send
        self.has_focus = False
        self.at = (0, 0)
        top = self.top = self._make_top(root)
        top.withdraw()
        top.title("Chillbi keyboard")
        top.resizable(False, False)
        top.protocol("WM_DELETE_WINDOW", lambda: send(Input("close")))
        # The check waits a turn of the loop, since the focus may only be moving to the entry.
        name = top.register(self._check_focus)
        check = f"after 0 {{if {{[llength [info commands {name}]]}} {name}}}"
        top.bind("<FocusIn>", check)
        top.bind("<FocusOut>", check)
        bind_keys(top, send)

    def place(self, at: ScreenPoint) -> None:
        self.at = at
        self.top.geometry(f"1x1+{at[0]}+{at[1]}")

    def take(self) -> None:
        self.show()
        self.focus()

    def show(self) -> None:
        self.top.update_idletasks()
        self.top.state("normal")
        self.top.update_idletasks()

    def focus(self) -> None:
        (self.top.focus_lastfor() or self.top).focus_force()

    def end_composing(self) -> bool:
        """Have the input method hand over the syllable that it is composing.

        Return True if that takes time. The text field then gets `IDLE_KEY` after the syllable.
        """
        return False

    def close(self) -> None:
        """Close the window, so that the system returns the keyboard to its previous owner."""
        self.top.destroy()

    def _make_top(self, root: tk.Tk) -> tk.Toplevel:
        return tk.Toplevel(root, class_=WINDOW_CLASS)

    def _check_focus(self) -> None:
        focus = str(self.top.tk.call("focus"))
        had, self.has_focus = self.has_focus, f"{focus}.".startswith(f"{self.top}.")
        if had and not self.has_focus:
            self._send(Input("blur"))
