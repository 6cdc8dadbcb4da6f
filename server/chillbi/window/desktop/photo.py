"""Implements an opaque surface in plain Tk, for where the system offers nothing better."""

import tkinter as tk
from functools import partial

from PIL import Image

from chillbi.sprites.edges import on_ink
from chillbi.sprites.palette import INK
from chillbi.window.desktop.tk_surface import Picture, TkSurface
from chillbi.window.geometry import Rect


class PhotoSurface(TkSurface):
    def _make_widget(self) -> tk.Misc:
        # A label would load Tk's fonts, which nothing here uses.
        self.canvas = tk.Canvas(self.top, highlightthickness=0, borderwidth=0, background=INK)
        self.canvas.place(x=0, y=0, relwidth=1, relheight=1)
        self._item = self.canvas.create_image(0, 0, anchor="nw")
        return self.canvas

    def _encode(self, image: Image.Image) -> Picture:
        # A `PhotoImage` would call Tcl from whichever thread happens to collect it.
        call, data = self.top.tk.call, self._photo_data(image.reduce(self.density))
        name = str(call("image", "create", "photo", "-data", data))
        free = partial(call, "image", "delete", name)
        return Picture(image.size, name, on_drop=partial(self.desktop.free_later, free))

    def _photo_data(self, image: Image.Image) -> bytes:
        """Encode as PPM, which every Tk reads. `ImageTk` fails on a statically linked Tk."""
        return b"P6 %d %d 255\n" % image.size + on_ink(image).tobytes()

    def _present(self, picture: Picture, rect: Rect) -> None:
        self.canvas.tk.call(self.canvas, "itemconfigure", self._item, "-image", picture.pixels)
        if rect != self.rect:
            self._place(rect)
