"""Hover events for macOS, where Tk sends them only to the window that has the keyboard."""

import tkinter as tk

from chillbi.window.loop import Timer

NEAR_MS, AWAY_MS = 50, 250


class PointerWatch:
    """Looks where the pointer is, and sends the Enter, Motion and Leave events that Tk did not."""

    def __init__(self, root: tk.Tk) -> None:
        self._root = root
        self._entered: set[str] = set()
        self._at = (0, 0)
        # A click brings a real Enter, which no Leave follows.
        root.bind_all("<Enter>", lambda event: self._entered.add(str(event.widget)))
        root.bind_all("<Leave>", lambda event: self._entered.discard(str(event.widget)))
        self._timer = Timer(root, self._look)
        self._timer.start(AWAY_MS)

    def _look(self) -> None:
        before, self._at = self._at, self._root.winfo_pointerxy()
        under = str(self._root.tk.call("winfo", "containing", *self._at))
        self._timer.start(NEAR_MS if under else AWAY_MS)
        for widget in self._entered - {under}:
            self._entered.discard(widget)
            self._send(widget, "<Leave>")
        if under and under not in self._entered:
            self._send(under, "<Enter>")
        elif under and self._at != before:
            self._send(under, "<Motion>")

    def _send(self, widget: str, event: str) -> None:
        call, (x, y) = self._root.tk.call, self._at
        if int(call("winfo", "exists", widget)):
            left, top = (int(call("winfo", edge, widget)) for edge in ("rootx", "rooty"))
            call("event", "generate", widget, event, "-x", x - left, "-y", y - top)
