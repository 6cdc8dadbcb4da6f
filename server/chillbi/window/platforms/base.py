"""What the window asks of a desktop, with the answers that plain Tk can give."""

import tkinter as tk
from collections.abc import Sequence
from typing import Literal

from PIL import Image

from chillbi.sprites.palette import INK
from chillbi.window.geometry import Rect

# floating: frameless, and never focused. dialog: can be typed in. managed: an ordinary window.
Role = Literal["floating", "dialog", "managed"]


class Platform:
    can_shape = True
    shapes_well = True  # if not, the card is the default

    def __init__(self, window_class: str) -> None:
        self.root = tk.Tk(className=window_class)
        self.root.withdraw()

    def scale(self) -> float:
        return 1.0

    def screens(self) -> list[Rect]:
        """Each monitor's usable area, the main one first."""
        return [Rect(0, 0, self.root.winfo_screenwidth(), self.root.winfo_screenheight())]

    def prepare(
        self, top: tk.Toplevel, canvas: tk.Canvas, role: Role, shaped: bool, on_top: bool
    ) -> None:
        """Set up a window that has not been shown yet."""
        raise NotImplementedError

    def adopt(self, top: tk.Toplevel, role: Role) -> int:
        """Finish the set-up once the system's own window exists, and return its handle."""
        return top.winfo_id()

    def encode(self, image: Image.Image, shaped: bool) -> tuple[bytes, bytes | None]:
        """Data for a Tk photo, and the outline to `cut` if the platform needs one."""
        return as_ppm(on_ink(image)), None

    def cut(self, handle: int, canvas: tk.Canvas, outline: bytes, size: tuple[int, int]) -> None:
        raise NotImplementedError

    def raise_window(self, pids: Sequence[int], window_id: int | None, title: str) -> bool:
        """Bring forward that window, or else one of the first of these processes to have any."""
        raise NotImplementedError

    def release_memory(self) -> None:
        """Hand freed memory back to the system, where it does not go back by itself."""


def on_ink(image: Image.Image) -> Image.Image:
    """Tk shows opaque pictures far more cheaply, and every outer edge is ink anyway."""
    flat = Image.new("RGB", image.size, INK)
    flat.paste(image, mask=image)
    return flat


def as_ppm(image: Image.Image) -> bytes:
    """Every Tk reads this, while `ImageTk` fails on those that are linked statically."""
    return b"P6 %d %d 255\n" % image.size + image.tobytes()


def best_window(windows: Sequence[tuple[int, int, str]], pids: Sequence[int], title: str) -> int:
    """Of (handle, pid, title): the nearest process's, and of those one with that title. Or 0."""
    ranked = [
        (pids.index(pid), title.lower() not in name.lower(), order, handle)
        for order, (handle, pid, name) in enumerate(windows)
        if pid in pids
    ]
    return min(ranked)[-1] if ranked else 0
