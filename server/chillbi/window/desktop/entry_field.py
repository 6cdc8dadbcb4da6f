"""Implements `TextField` with an invisible Tk entry, which supports input methods."""

import tkinter as tk
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

from chillbi.window.desktop.inputs import Taps
from chillbi.window.desktop.keyboard import IDLE_KEY
from chillbi.window.desktop.protocol import Action, FieldState, ScreenPoint


class EntryField:
    def __init__(
        self,
        top: tk.Toplevel,
        text: str,
        limit: int,
        on_edit: Action,
        on_finish: Callable[[str | None], object],
        on_idle_key: Action,
        to_window: Callable[[ScreenPoint], ScreenPoint],
    ) -> None:
        """Start editing. `to_window` converts a point on the surface to one relative to `top`."""
        self._top = top
        self._to_window = to_window
        self._last = FieldState("", 0, 0, 0)
        self.is_closed = self._was_too_long = False
        entry = self._entry = tk.Entry(top, borderwidth=0, highlightthickness=0, insertofftime=0)
        entry.configure(exportselection=False)
        entry.insert(0, text[:limit])
        entry.selection_range(0, "end")

        # The commands are registered on the top-level, since Tcl may call them after `close`.
        edited = top.register(lambda: self.is_closed or on_edit())

        def allows(proposed: str) -> bool:
            top.tk.call("after", 0, f"if {{[winfo exists {entry}]}} {edited}")
            self._was_too_long = len(proposed) > limit
            return not self._was_too_long

        entry.configure(validate="key", validatecommand=(top.register(allows), "%P"))
        # The top-level's tag is left out, so that typed keys do not also reach the surface.
        entry.bindtags((str(entry), "Entry", "AfterEntry"))
        entry.bind_class("AfterEntry", "<KeyPress>", edited)
        entry.bind("<<PrevChar>>", lambda _: self._skip_half_emoji(-1))
        entry.bind("<<NextChar>>", lambda _: self._skip_half_emoji(1))
        entry.bind("<<Paste>>", lambda _: self._clear_selection())  # X11's Tk would keep it
        entry.bind(f"<{IDLE_KEY}>", top.register(on_idle_key))
        taps = Taps(entry)

        def finish() -> None:
            if not self.is_closed:
                on_finish(entry.get().strip())

        def finish_before_next_key() -> int:
            taps.finish()
            return int(self.is_closed)

        submit = top.register(lambda at: taps.press(at, finish))
        # "break", because the entry may be gone by the time that its other tags would run.
        for key in ("<Return>", "<KP_Enter>"):
            entry.bind(key, f"{submit} %t; break")
        pass_on = f"catch {{event generate {top} <KeyPress> -keysym %K -state %s}}; break"
        enter_first = f"if {{[{top.register(finish_before_next_key)}]}} {{{pass_on}}}"
        entry.bind("<KeyPress>", enter_first)
        entry.bind("<Escape>", f"{enter_first}; {top.register(lambda: on_finish(None))}; break")
        entry.place(x=0, y=0, width=1, height=1)
        entry.update_idletasks()  # Tk gives no keys to an entry that is not mapped yet
        entry.focus_set()

    def state(self) -> FieldState:
        if not self.is_closed:
            entry = self._entry
            ends = ("sel.first", "sel.last") if entry.selection_present() else ("insert", "insert")
            boundaries = self._boundaries()
            caret, start, end = (bisect_left(boundaries, entry.index(m)) for m in ("insert", *ends))
            self._last = FieldState(entry.get(), caret, start, end, self._was_too_long)
        return self._last

    def place_caret(self, at: ScreenPoint) -> None:
        if not self.is_closed:
            x, y = self._to_window(at)
            self._entry.place(x=x, y=y)

    def close(self) -> None:
        if not self.is_closed:
            self.state()
            self.is_closed = True
            self._top.focus_set()
            self._entry.destroy()

    def _boundaries(self) -> list[int]:
        """Return Tk's index for each gap between characters: Tk 8.6 counts an emoji as two."""
        entry = self._entry
        lengths = (int(entry.tk.call("string", "length", character)) for character in entry.get())
        return list(accumulate(lengths, initial=0))

    def _skip_half_emoji(self, way: int) -> None:
        """Move the caret one extra step if the arrow key would leave it inside an emoji."""
        if (target := self._entry.index("insert") + way) not in self._boundaries():
            self._entry.icursor(target)

    def _clear_selection(self) -> None:
        if self._entry.selection_present():
            self._entry.delete("sel.first", "sel.last")
