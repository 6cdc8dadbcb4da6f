"""One top-level window that shows one picture."""

import tkinter as tk

from chillbi.sprites.palette import INK
from chillbi.window.desk import WINDOW_CLASS, Desk, Picture
from chillbi.window.geometry import Rect
from chillbi.window.platforms.base import Role


class Surface:
    def __init__(self, desk: Desk, title: str, role: Role, *, on_top: bool = True) -> None:
        self._platform = desk.platform
        self.top = tk.Toplevel(desk.root, class_=WINDOW_CLASS, background=INK)
        self.top.withdraw()
        self.top.title(title)
        self.top.resizable(False, False)
        # A label would load Tk's fonts, which nothing here uses.
        self.canvas = tk.Canvas(self.top, highlightthickness=0, borderwidth=0, background=INK)
        self.canvas.place(x=0, y=0, relwidth=1, relheight=1)
        self._item = self.canvas.create_image(0, 0, anchor="nw")
        self._platform.prepare(self.top, self.canvas, role, desk.shaped, on_top)
        self._role = role
        self._handle: int | None = None
        self._picture: Picture | None = None
        self.rect = Rect(0, 0, 0, 0)

    def show(self, picture: Picture, x: int, y: int) -> None:
        """Do only what differs from last time: each step costs the display server something."""
        before, self._picture = self._picture, picture
        self.place(Rect(x, y, *picture.size))
        if picture is before:
            return
        self.canvas.tk.call(self.canvas, "itemconfigure", self._item, "-image", picture.photo)
        if self._handle is None:
            self.top.update_idletasks()
            self._handle = self._platform.adopt(self.top, self._role)
        if picture.outline is not None and (before is None or picture.outline != before.outline):
            self._platform.cut(self._handle, self.canvas, picture.outline, picture.size)
            self.top.update_idletasks()  # or the old picture would linger in the new shape
        if before is None:
            self.top.state("normal")  # `deiconify` would take the focus on Windows

    def place(self, rect: Rect) -> None:
        if rect != self.rect:
            self.rect = rect
            self.top.geometry(f"{rect.width}x{rect.height}+{rect.x}+{rect.y}")

    def destroy(self) -> None:
        self.top.destroy()
        self._picture = None
