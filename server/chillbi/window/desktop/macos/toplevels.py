"""Makes Tk's top-levels on macOS so that Tk always has one to send mouse events to.

Tk drops every mouse event while it has no target. It has none at the start, after any top-level is
destroyed, and in Tk 9 after the last one that can have the keyboard is withdrawn.
"""

import tkinter as tk
from collections import defaultdict
from contextlib import suppress

from chillbi.window.desktop.keyboard import WINDOW_CLASS


class ReusedToplevel(tk.Toplevel):
    def __init__(self, root: tk.Tk, spares: list["ReusedToplevel"]) -> None:
        super().__init__(root, class_=WINDOW_CLASS)
        self._spares = spares
        self.withdraw()

    def destroy(self) -> None:
        """Empty and withdraw the window, and keep it as a spare."""
        self.withdraw()
        for child in self.winfo_children():
            child.destroy()
        for event in self.bind():
            self.unbind(event)
        self.protocol("WM_DELETE_WINDOW", "")
        tk.Misc.destroy(self)  # this only deletes the Tcl commands that were registered on it
        self["cursor"] = ""
        self.geometry("1x1")  # a withdrawn window keeps its pixels
        self._spares.append(self)


class Toplevels:
    def __init__(self, root: tk.Tk) -> None:
        self._root = root
        self._spares: defaultdict[str, list[ReusedToplevel]] = defaultdict(list)

    def frameless(self, alpha: str) -> tk.Toplevel:
        """Return a top-level that never has the keyboard, for a surface with this `Alpha`."""
        if spares := self._spares[alpha]:
            return spares.pop()
        # This precedes `resizable`, at which Tk 9 makes the NSWindow, by default with a title bar.
        top = ReusedToplevel(self._root, spares)
        top.overrideredirect(True)
        _set_style(top, "help", "noActivates")  # the style of Tk's tooltips
        return top

    def managed(self) -> tk.Toplevel:
        spares = self._spares["managed"]
        return spares.pop() if spares else ReusedToplevel(self._root, spares)

    def invisible(self) -> tk.Toplevel:
        """Return a top-level that takes no clicks. Its unseen title bar lets it have the keys."""
        if spares := self._spares["invisible"]:
            return spares.pop()
        top = ReusedToplevel(self._root, spares)
        _set_style(top, "document", "canJoinAllSpaces doesNotCycle ignoreClicks noShadow")
        top.attributes("-alpha", 0, "-topmost", True)
        return top

    def open_default_target(self) -> tk.Toplevel:
        """Open an invisible top-level that becomes Tk's target whenever no other one is."""
        top = self.invisible()
        top.title("Chillbi mouse")
        top.protocol("WM_DELETE_WINDOW", lambda: None)
        top.geometry("1x1+0+0")
        top.update_idletasks()
        top.state("normal")
        top.update_idletasks()
        top.focus_force()  # this does not activate the program: see `keep_tk_from_activating`
        return top


def _set_style(top: tk.Toplevel, window_class: str, attributes: str) -> None:
    with suppress(tk.TclError):
        top.tk.call("tk::unsupported::MacWindowStyle", "style", top, window_class, attributes)
